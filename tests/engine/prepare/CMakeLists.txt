foreach(name answers edits guidance life)
  footpath_test(prepare_${name} SOURCES test_${name}.c LIBRARIES game-worlds)
endforeach()
