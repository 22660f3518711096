foreach(name small large)
  footpath_test(explain_${name} SOURCES test_${name}.c LIBRARIES random-worlds)
endforeach()
