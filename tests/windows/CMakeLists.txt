footpath_test(windows_files SOURCES test_files.c LIBRARIES footpath-scratch)
target_link_options(test_windows_files PRIVATE LINKER:--wrap=__imp_GetFileInformationByHandle)

add_test(NAME windows_visual_studio COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/visual_studio/check
         ${CMAKE_CURRENT_BINARY_DIR}/visual_studio ${FOOTPATH_LIBRARIES})

set(FOOTPATH_LINUX_BUILD "" CACHE PATH "A build for Linux, whose results the tests compare")
if(FOOTPATH_LINUX_BUILD)
  add_test(NAME windows_same_as_linux COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same_as_linux.sh
           ${FOOTPATH_LINUX_BUILD}/footpath-cli $<TARGET_FILE:footpath-cli>)
endif()

if(FOOTPATH_EDITOR)
  footpath_test(windows_window SOURCES test_window.c LIBRARIES footpath-user footpath-window)
  add_test(NAME windows_zip COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/zip.sh
           ${footpath_BINARY_DIR}/footpath-${PROJECT_VERSION}-windows.zip)
  # It signs the user out, which would end any other test.
  set_tests_properties(windows_zip PROPERTIES TIMEOUT 600 RUN_SERIAL ON)
endif()
