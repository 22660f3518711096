#include "fiber.h"

#include "windows/wide.h"

#include <errno.h>
#include <stdlib.h>

/* Only the pages in use take memory. */
enum { STACK_SIZE = 8 << 20 };

struct fp_fiber {
    void (*run)(void *context);
    void *context;
    void *own, *caller;
    bool ended;
};

/* A fiber that returned would end its thread. */
static void WINAPI enter(void *context) {
    fp_fiber *fiber = context;
    fiber->run(fiber->context);
    fiber->ended = true;
    fp_fiber_yield(fiber);
}

fp_fiber *fp_fiber_create(void (*run)(void *context), void *context) {
    fp_fiber *fiber = malloc(sizeof *fiber);
    if (fiber == NULL) {
        return NULL;
    }
    *fiber = (fp_fiber){.run = run, .context = context};
    /* Only a fiber can switch to another, so the thread becomes one, for good. */
    if (IsThreadAFiber() || ConvertThreadToFiberEx(NULL, FIBER_FLAG_FLOAT_SWITCH) != NULL) {
        fiber->own = CreateFiberEx(0, STACK_SIZE, FIBER_FLAG_FLOAT_SWITCH, enter, fiber);
    }
    if (fiber->own == NULL) {
        free(fiber);
        errno = ENOMEM;
        return NULL;
    }
    return fiber;
}

/* GCC 12 takes the address within the thread's block, which GetCurrentFiber reads, for a null one.
 */
#pragma GCC diagnostic ignored "-Warray-bounds"

bool fp_fiber_resume(fp_fiber *fiber) {
    if (!fiber->ended) {
        fiber->caller = GetCurrentFiber();
        SwitchToFiber(fiber->own);
    }
    return fiber->ended;
}

void fp_fiber_yield(fp_fiber *fiber) {
    SwitchToFiber(fiber->caller);
}

void fp_fiber_destroy(fp_fiber *fiber) {
    DeleteFiber(fiber->own);
    free(fiber);
}
