/* The version of these headers, and of the library that is linked. */
#ifndef FOOTPATH_VERSION_H
#define FOOTPATH_VERSION_H

#include <footpath/export.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FP_VERSION_MAJOR 0
#define FP_VERSION_MINOR 3
#define FP_VERSION_PATCH 0

/* The same as text, with dots between. */
#define FP_VERSION_STRING                                                                          \
    FP_TEXT_OF(FP_VERSION_MAJOR) "." FP_TEXT_OF(FP_VERSION_MINOR) "." FP_TEXT_OF(FP_VERSION_PATCH)
#define FP_TEXT_OF(macro) FP_QUOTED(macro)
#define FP_QUOTED(text) #text

/* One number that orders versions: #if FP_VERSION >= FP_MAKE_VERSION(0, 1, 0) */
#define FP_MAKE_VERSION(major, minor, patch) ((major)*1000000 + (minor)*1000 + (patch))
#define FP_VERSION FP_MAKE_VERSION(FP_VERSION_MAJOR, FP_VERSION_MINOR, FP_VERSION_PATCH)

/* The FP_VERSION that the library was built with. A shared one may be newer than the headers. */
FP_API int32_t fp_version(void);

#ifdef __cplusplus
}
#endif

#endif
