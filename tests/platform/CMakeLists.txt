foreach(name files folders tasks text)
  footpath_test(platform_${name} SOURCES test_${name}.c LIBRARIES footpath-scratch)
  set_tests_properties(platform_${name} PROPERTIES TIMEOUT 60)
endforeach()
