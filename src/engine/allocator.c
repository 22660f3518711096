#include "allocator.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool fp_allocator_adopt(const fp_allocator *given, fp_allocator *kept) {
    *kept = given != NULL ? *given : (fp_allocator){0};
    return (kept->allocate == NULL) == (kept->deallocate == NULL);
}

static bool overflows(size_t count, size_t size) {
    assert(count > 0 && size > 0);
    return count > SIZE_MAX / size;
}

void *fp_allocate(const fp_allocator *allocator, size_t count, size_t size) {
    if (overflows(count, size)) {
        return NULL;
    }
    return allocator->allocate == NULL ? malloc(count * size)
                                       : allocator->allocate(allocator->context, count * size);
}

void *fp_allocate_zeroed(const fp_allocator *allocator, size_t count, size_t size) {
    /* calloc leaves a large block's pages untouched, so a short search on a huge map stays quick.
     */
    if (allocator->allocate == NULL) {
        return calloc(count, size);
    }
    void *block = fp_allocate(allocator, count, size);
    return block == NULL ? NULL : memset(block, 0, count * size);
}

void *fp_reallocate(const fp_allocator *allocator, void *block, size_t old_count, size_t count,
                    size_t size) {
    assert(old_count <= count);
    if (allocator->allocate == NULL) {
        return overflows(count, size) ? NULL : realloc(block, count * size);
    }
    void *larger = fp_allocate(allocator, count, size);
    if (larger != NULL && block != NULL) {
        memcpy(larger, block, old_count * size);
        fp_deallocate(allocator, block);
    }
    return larger;
}

void fp_deallocate(const fp_allocator *allocator, void *block) {
    if (allocator->deallocate == NULL) {
        free(block);
    } else if (block != NULL) {
        allocator->deallocate(allocator->context, block);
    }
}
