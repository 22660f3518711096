/* Comes before each hot file of the engine, to give two intrinsics a better WebAssembly. */
#include <emmintrin.h>

/* Emscripten 3.1.6 makes a comparison and a selection of it. */
#define _mm_max_ps(first, second) ((__m128)wasm_f32x4_pmax((v128_t)(second), (v128_t)(first)))

/* WebAssembly has no prefetch, but the processor runs on past a load that nothing waits for. The
 * engine asks only for addresses inside its arrays. */
#define __builtin_prefetch(address) ((void)*(const volatile char *)(address))
