/* The compiler's builtins and attributes, each with a fallback in standard C.
 * FP_PLAIN_C (the CMake option FOOTPATH_PLAIN_C) chooses the fallbacks on any compiler. */
#ifndef PLATFORM_COMPILER_H
#define PLATFORM_COMPILER_H

#include <stdint.h>

/* Checks a call's arguments against its format. Positions count from 1, and `first_argument` is 0
 * for a function that takes a va_list. Put it before the declaration. */
#if defined(__MINGW32__) && !defined(__clang__)
/* There "printf" means Microsoft's old one, but MinGW brings a standard one. */
#define FP_PRINTF(format_index, first_argument)                                                    \
    __attribute__((format(gnu_printf, format_index, first_argument)))
#elif defined(__GNUC__)
#define FP_PRINTF(format_index, first_argument)                                                    \
    __attribute__((format(printf, format_index, first_argument)))
#else
#define FP_PRINTF(format_index, first_argument)
#endif

/* FP_HAS_GNU_C: builtins, attributes and vector_size types. FP_HAS_SSE2: <emmintrin.h>. */
#if defined(__GNUC__) && !defined(FP_PLAIN_C)
#define FP_HAS_GNU_C 1
#else
#define FP_HAS_GNU_C 0
#endif

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(FP_PLAIN_C)
#define FP_HAS_SSE2 1
#else
#define FP_HAS_SSE2 0
#endif

/* FP_MAY_HAVE_AVX2: a function marked FP_AVX2 may use <immintrin.h>, and be called if FP_HAS_AVX2()
 * is true. MinGW's gcc does not align the stack for those vectors. */
#if FP_HAS_GNU_C && defined(__x86_64__) && !defined(_WIN32)
#define FP_MAY_HAVE_AVX2 1
#define FP_AVX2 __attribute__((target("avx2")))
#define FP_HAS_AVX2() __builtin_cpu_supports("avx2")
#else
#define FP_MAY_HAVE_AVX2 0
#endif

/* A compiler that does not say is taken to be little-endian, as all of MSVC's targets are. */
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#define FP_LITTLE_ENDIAN 0
#else
#define FP_LITTLE_ENDIAN 1
#endif

/* A build whose size is limited defines this as 1. It then has fewer copies of the search loop, and
 * a file that it compiles with -Os or -Oz forces nothing inline. */
#ifndef FP_SMALL_CODE
#define FP_SMALL_CODE 0
#endif

/* FP_ALWAYS_INLINE stands for `static inline`. FP_UNROLL goes on the line before a loop. */
#if FP_HAS_GNU_C
#define FP_PRAGMA(text) _Pragma(#text)
#if FP_SMALL_CODE && defined(__OPTIMIZE_SIZE__)
#define FP_ALWAYS_INLINE static inline
#else
#define FP_ALWAYS_INLINE static inline __attribute__((always_inline))
#endif
#define FP_NOINLINE __attribute__((noinline))
#define FP_UNLIKELY(condition) __builtin_expect((condition) != 0, 0)
/* WebAssembly has no prefetch, but the processor runs on past a load that nothing waits for. So the
 * address must be inside an array. A build with assertions loads too, for a sanitizer to check it.
 */
#if defined(__wasm__) || !defined(NDEBUG)
#define FP_PREFETCH(address) ((void)*(const volatile char *)(address))
#else
#define FP_PREFETCH(address) __builtin_prefetch(address)
#endif
#define FP_UNROLL(times) FP_PRAGMA(GCC unroll times)
#else
#ifdef _MSC_VER
#define FP_ALWAYS_INLINE static __forceinline
#define FP_NOINLINE __declspec(noinline)
#else
#define FP_ALWAYS_INLINE static inline
#define FP_NOINLINE
#endif
#define FP_UNLIKELY(condition) (condition)
#define FP_PREFETCH(address) ((void)(address))
#define FP_UNROLL(times)
#endif

static inline uint32_t fp_count_bits(uint64_t bits) {
#if FP_HAS_GNU_C
    return (uint32_t)__builtin_popcountll(bits);
#else
    /* Sums neighbouring bits, then pairs, then nibbles; the product sums the bytes. */
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU;
    return (uint32_t)(bits * 0x0101010101010101U >> 56);
#endif
}

/* `bits` is not 0. */
static inline uint32_t fp_trailing_zeros(uint64_t bits) {
#if FP_HAS_GNU_C
    return (uint32_t)__builtin_ctzll(bits);
#else
    return fp_count_bits(~bits & (bits - 1));
#endif
}

/* `bits` is not 0. */
static inline uint32_t fp_leading_zeros(uint64_t bits) {
#if FP_HAS_GNU_C
    return (uint32_t)__builtin_clzll(bits);
#else
    for (uint32_t shift = 1; shift < 64; shift *= 2) {
        bits |= bits >> shift;
    }
    return fp_count_bits(~bits);
#endif
}

#endif
