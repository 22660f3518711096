# One shared library, which the package calls through ctypes. It uses none of Python's own interface,
# so one build serves every version.
add_library(footpath-python MODULE paths.c $<TARGET_OBJECTS:footpath-internals>
  $<TARGET_OBJECTS:footpath-level-core> $<TARGET_OBJECTS:footpath-formats>)
set_target_properties(footpath-python PROPERTIES PREFIX lib OUTPUT_NAME footpath SUFFIX .so)
footpath_library_code(footpath-python FP_BUILDING_ENGINE)
target_link_libraries(footpath-python PRIVATE footpath-formats)
# Python may have loaded another zlib or libpng, which must not take the place of ours.
target_link_options(footpath-python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL,-Bsymbolic>)
add_dependencies(footpath-python footpath-api)

install(TARGETS footpath-python DESTINATION footpath COMPONENT python)
install(FILES ${api} DESTINATION footpath COMPONENT python)
if(own_libraries)
  install(DIRECTORY ${own_libraries}/notices DESTINATION footpath COMPONENT python
          PATTERN GIFLIB.txt EXCLUDE)
endif()
