# Lets the tests that are written for POSIX run on Windows. Each sees posix/posix.h first.
add_library(footpath-posix STATIC ${CMAKE_CURRENT_LIST_DIR}/posix/posix.c)
target_include_directories(footpath-posix PUBLIC ${CMAKE_CURRENT_LIST_DIR}/posix)
target_compile_options(footpath-posix INTERFACE "SHELL:-include posix.h")
target_link_libraries(footpath-posix PRIVATE footpath-platform)
link_libraries(footpath-posix)

# Beside the editor, whose fonts they need.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${footpath_BINARY_DIR})
