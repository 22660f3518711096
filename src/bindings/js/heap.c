/* The one thing that the package asks of the C library beyond malloc and free. */
#include <malloc.h>
#include <stddef.h>

size_t heap_in_use(void);

size_t heap_in_use(void) {
    /* NOLINTNEXTLINE(clang-diagnostic-deprecated-declarations): Emscripten has no mallinfo2. */
    return (size_t)mallinfo().uordblks;
}
