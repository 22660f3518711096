/* Comes before each hot file of the engine. */
#include <emmintrin.h>

/* One instruction, of which Emscripten 3.1.6 makes a comparison and a selection. */
#define _mm_max_ps(first, second) ((__m128)wasm_f32x4_pmax((v128_t)(second), (v128_t)(first)))
