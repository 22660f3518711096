set(names tasks text)
if(NOT WIN32)
  list(APPEND names files folders)
endif()

foreach(name IN LISTS names)
  footpath_test(platform_${name} SOURCES test_${name}.c LIBRARIES footpath-scratch)
  set_tests_properties(platform_${name} PROPERTIES TIMEOUT 60)
endforeach()
