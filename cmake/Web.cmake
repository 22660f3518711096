# As emcc's -msse2 does: Emscripten's headers turn those vector instructions into WebAssembly's.
add_compile_definitions(__SSE__=1 __SSE2__=1)
if(FOOTPATH_BINDING)
  return()
endif()

# How every program is linked for WebAssembly. Asyncify, on which fibers stand, slows each function
# that might lead to a yield, and takes any call through a pointer for one. Neither an allocator
# nor a search yields, and saying so leaves the search's loops alone.
add_link_options(-sASYNCIFY -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=64MB
  -sASYNCIFY_REMOVE=fp_allocate,fp_allocate_zeroed,fp_reallocate,fp_deallocate,fp_jump_from)

# Only tests/web runs it, in a browser, to compare its answers and its speed with the native one's.
if(FOOTPATH_LEVELS)
  cmake_language(DEFER CALL target_link_options footpath-cli PRIVATE -sMODULARIZE -sSINGLE_FILE
    -sEXPORT_NAME=createCli -sENVIRONMENT=web -sEXIT_RUNTIME -sEXPORTED_RUNTIME_METHODS=FS)
endif()
