pkg_check_modules(IMAGES REQUIRED IMPORTED_TARGET GLOBAL libpng libgif)

add_library(footpath-input INTERFACE)
target_include_directories(footpath-input INTERFACE input)

add_subdirectory(model)
add_subdirectory(ui)
add_subdirectory(view)
if(EMSCRIPTEN)
  add_subdirectory(window/web)
  return()
endif()

pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)
add_subdirectory(window)

add_executable(footpath-editor main.c options.c)
set_target_properties(footpath-editor PROPERTIES
  OUTPUT_NAME footpath RUNTIME_OUTPUT_DIRECTORY ${footpath_BINARY_DIR})
target_link_libraries(footpath-editor PRIVATE footpath-window)
file(RELATIVE_PATH data_dir ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/footpath)
target_compile_definitions(footpath-editor PRIVATE
  FOOTPATH_DATA_DIR="${data_dir}" FOOTPATH_VERSION="${footpath_VERSION}")
footpath_strict(footpath-editor)

file(MAKE_DIRECTORY ${footpath_BINARY_DIR}/share/footpath)
foreach(folder assets levels)
  file(CREATE_LINK ${footpath_SOURCE_DIR}/${folder} ${footpath_BINARY_DIR}/share/footpath/${folder}
       SYMBOLIC)
endforeach()
