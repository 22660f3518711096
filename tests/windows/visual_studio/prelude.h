/* Read before each file of the engine, when clang stands in for Microsoft's compiler and MinGW's
 * headers for Microsoft's. */
#if !defined(_MSC_VER) || defined(__GNUC__)
#error this is not the dialect of Visual Studio
#endif

/* Clang defines these even so. */
#undef __SSE2__
#undef __BYTE_ORDER__

/* For such a compiler MinGW empties __attribute__, which clang's own headers need, and puts two
 * __declspecs where they may not stand. */
#include <_mingw.h>
#undef __attribute__
#undef __MINGW_ATTRIB_NORETURN
#undef __MINGW_ATTRIB_DEPRECATED
#define __MINGW_ATTRIB_NORETURN
#define __MINGW_ATTRIB_DEPRECATED

/* Microsoft's <stdlib.h> has these. */
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
