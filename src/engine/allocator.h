/* All of the engine's allocations. Each returns NULL when out of memory, or if `count` items of
 * `size` bytes do not fit a size_t. */
#ifndef ENGINE_ALLOCATOR_H
#define ENGINE_ALLOCATOR_H

#include <footpath/allocator.h>
#include <stdbool.h>

/* Copies a caller's allocator, which may be NULL. False if it has only one of its functions. */
bool fp_allocator_adopt(const fp_allocator *given, fp_allocator *kept);

void *fp_allocate(const fp_allocator *allocator, size_t count, size_t size);
void *fp_allocate_zeroed(const fp_allocator *allocator, size_t count, size_t size);

/* Enlarges an array, or makes one from NULL. On failure the array stays as it was. */
void *fp_reallocate(const fp_allocator *allocator, void *block, size_t old_count, size_t count,
                    size_t size);

/* Takes NULL. */
void fp_deallocate(const fp_allocator *allocator, void *block);

#endif
