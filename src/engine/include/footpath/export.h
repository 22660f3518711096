/* FP_API marks the functions that libfootpath exports, and FP_LEVEL_API those of
 * libfootpath-level. Everything else in a shared library is hidden.
 *
 * A DLL is built with FP_BUILDING_ENGINE or FP_BUILDING_LEVEL. A program defines nothing, whichever
 * kind of library it links: the interface is all functions, which need no dllimport. */
#ifndef FOOTPATH_EXPORT_H
#define FOOTPATH_EXPORT_H

#if defined(__GNUC__) && !defined(_WIN32)
#define FP_VISIBLE __attribute__((visibility("default")))
#else
#define FP_VISIBLE
#endif

#if defined(_WIN32) && defined(FP_BUILDING_ENGINE)
#define FP_API __declspec(dllexport)
#else
#define FP_API FP_VISIBLE
#endif

#if defined(_WIN32) && defined(FP_BUILDING_LEVEL)
#define FP_LEVEL_API __declspec(dllexport)
#else
#define FP_LEVEL_API FP_VISIBLE
#endif

#endif
