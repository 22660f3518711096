# The npm package. Its sources are copied to package/, beside those that are generated, and npm
# builds and packs it there. cmake/ports/build-js has installed its tools.
set(package ${PROJECT_BINARY_DIR}/package)
set(generate Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate.py)
file(GLOB sources CONFIGURE_DEPENDS src/*.ts)

set(exports ${package}/src/exports.json)
add_custom_command(OUTPUT ${exports}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${package}/src
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/src ${package}/src
  COMMAND ${generate} api ${api} ${CMAKE_CURRENT_SOURCE_DIR}/src ${package}/src
  DEPENDS generate.py footpath-api ${api} ${sources} VERBATIM)

# The package may take 200,000 bytes, so only the files in which a query spends its time are compiled
# for speed. Of the rest, those for groups are made smallest.
set(engine ${PROJECT_SOURCE_DIR}/src/engine)
target_compile_options(footpath-internals PRIVATE -Os -DFP_SMALL_CODE=1 -fno-slp-vectorize
  -mbulk-memory -mnontrapping-fptoint -msign-ext)
set(hot moves/jumps.c moves/scan.c prepare/goal_bound.c search/estimate.c search/expand.c
  search/goal.c search/jump.c search/path.c search/search.c)
list(TRANSFORM hot PREPEND ${engine}/)
file(GLOB cold ${engine}/crowd/*.c ${engine}/traffic/*.c)
set_property(SOURCE ${hot} TARGET_DIRECTORY footpath-internals APPEND
  PROPERTY COMPILE_OPTIONS -O2 -include ${CMAKE_CURRENT_SOURCE_DIR}/intrinsics.h)
set_property(SOURCE ${cold} TARGET_DIRECTORY footpath-internals APPEND PROPERTY COMPILE_OPTIONS -Oz)

add_executable(footpath-wasm heap.c)
footpath_strict(footpath-wasm)
target_link_libraries(footpath-wasm PRIVATE footpath)
target_link_options(footpath-wasm PRIVATE --no-entry -sEXPORTED_FUNCTIONS=@${exports} -sWASM_BIGINT
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sMAXIMUM_MEMORY=2047MB -sTOTAL_STACK=1MB)
set_target_properties(footpath-wasm PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports})
target_sources(footpath-wasm PRIVATE ${exports})

set(tarball ${PROJECT_BINARY_DIR}/footpath-${PROJECT_VERSION}.tgz)
set(copied package.json tsconfig.json README.md ${PROJECT_SOURCE_DIR}/LICENSE)
add_custom_command(OUTPUT ${tarball}
  COMMAND ${generate} code $<TARGET_FILE:footpath-wasm> ${package}/src/code.ts
  COMMAND ${CMAKE_COMMAND} -E copy ${copied} ${package}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${package}/dist
  COMMAND ${CMAKE_COMMAND} -E chdir ${package} npm run --silent build
  COMMAND ${CMAKE_COMMAND} -E chdir ${package} npm pkg set version=${PROJECT_VERSION}
  COMMAND ${CMAKE_COMMAND} -E chdir ${package} npm pkg delete scripts devDependencies
  COMMAND ${CMAKE_COMMAND} -E chdir ${package} npm pack --silent --pack-destination ..
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS footpath-wasm ${copied} VERBATIM)
add_custom_target(footpath-js ALL DEPENDS ${tarball})
