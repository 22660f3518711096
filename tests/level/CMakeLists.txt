foreach(name check edit summary words)
  footpath_test(level_${name} SOURCES test_${name}.c LIBRARIES footpath-scratch)
endforeach()
set_tests_properties(level_words PROPERTIES
  FIXTURES_REQUIRED comma_locale ENVIRONMENT LOCPATH=${PROJECT_BINARY_DIR}/tests/formats)
