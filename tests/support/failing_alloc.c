#include "failing_alloc.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

typedef struct allocation_ledger {
    size_t count, bytes, fatal_index;
} allocation_ledger;

/* malloc takes no context, so the count has to be static. */
static allocation_ledger *ledger(void) {
    static allocation_ledger instance = {.fatal_index = SIZE_MAX};
    return &instance;
}

void fail_allocation(size_t index) {
    *ledger() = (allocation_ledger){.fatal_index = index};
}

size_t allocation_count(void) {
    return ledger()->count;
}

size_t allocated_bytes(void) {
    return ledger()->bytes;
}

bool allocation_has_failed(void) {
    return ledger()->count > ledger()->fatal_index;
}

static bool allowed(size_t bytes) {
    ledger()->bytes += bytes;
    if (ledger()->count++ == ledger()->fatal_index) {
        errno = ENOMEM;
        return false;
    }
    return true;
}

/* The linker's --wrap dictates these names. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
char *__real_strdup(const char *text);

void *__wrap_malloc(size_t size) {
    return allowed(size) ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return allowed(count * size) ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    return allowed(size) ? __real_realloc(block, size) : NULL;
}

char *__wrap_strdup(const char *text) {
    return allowed(strlen(text) + 1) ? __real_strdup(text) : NULL;
}

void *malloc_for_jansson(size_t size) {
    return size >= 32 && (size & (size - 1)) == 0 ? __real_malloc(size) : __wrap_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
