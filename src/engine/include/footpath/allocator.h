/* Where the engine gets its memory, for a program that does not want malloc. */
#ifndef FOOTPATH_ALLOCATOR_H
#define FOOTPATH_ALLOCATOR_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Set both functions, or neither for malloc and free. An object copies the allocator that it is
 * created with, so only `context` must outlive it. The functions are called on whichever thread
 * calls the engine. */
typedef struct fp_allocator {
    /* Returns `size` bytes, never 0, aligned as malloc's are; or NULL, which the engine reports as
     * out of memory. */
    void *(*allocate)(void *context, size_t size);
    /* `block` is never NULL. */
    void (*deallocate)(void *context, void *block);
    void *context;
} fp_allocator;

#ifdef __cplusplus
}
#endif

#endif
