/* Makes one chosen allocation fail. Link it with footpath_failing_alloc. */
#ifndef TESTS_FAILING_ALLOC_H
#define TESTS_FAILING_ALLOC_H

#include <stdbool.h>
#include <stddef.h>

/* Starts counting again; the allocation with this index, from 0, fails. SIZE_MAX fails none. */
void fail_allocation(size_t index);

/* Since the last call of fail_allocation. */
size_t allocation_count(void);
size_t allocated_bytes(void);
bool allocation_has_failed(void);

/* For json_set_alloc_funcs. jansson 2.14 does not survive failing to grow its buffer for a token,
 * so the sizes of that buffer, the powers of two from 32, never fail. */
void *malloc_for_jansson(size_t size);

#endif
