/* What tasks run on: the threads and fibers of Windows. */
#include "system.h"

#include "windows/wide.h"

#include <errno.h>
#include <math.h>
#include <platform/process.h>
#include <process.h>
#include <stdlib.h>

/* Only the pages in use take memory. */
enum { STACK_SIZE = 8 << 20 };

/* In seconds. A later deadline, such as INFINITY, would not fit a DWORD of milliseconds. */
static const double LONGEST_WAIT = 3600;

struct fp_thread {
    void (*run)(void *context);
    void *context;
    HANDLE handle;
};

static unsigned WINAPI enter_thread(void *context) {
    const fp_thread *thread = context;
    thread->run(thread->context);
    return 0;
}

fp_thread *fp_thread_start(void (*run)(void *context), void *context) {
    fp_thread *thread = malloc(sizeof *thread);
    if (thread == NULL) {
        return NULL;
    }
    *thread = (fp_thread){.run = run, .context = context};
    const uintptr_t handle = _beginthreadex(NULL, STACK_SIZE, enter_thread, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (handle == 0) {
        free(thread);
        return NULL;
    }
    thread->handle = (HANDLE)handle; /* NOLINT(performance-no-int-to-ptr): so it is documented */
    return thread;
}

bool fp_thread_wait(fp_thread *thread, double deadline) {
    do {
        const double seconds = fmin(fmax(deadline - fp_clock_seconds(), 0), LONGEST_WAIT);
        if (WaitForSingleObject(thread->handle, (DWORD)ceil(seconds * 1000)) == WAIT_OBJECT_0) {
            return true;
        }
    } while (fp_clock_seconds() < deadline);
    return false;
}

void fp_thread_destroy(fp_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

struct fp_fiber {
    void (*run)(void *context);
    void *context;
    void *own, *caller;
    bool ended;
};

/* A fiber that returned would end its thread. */
static void WINAPI enter_fiber(void *context) {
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
        fiber->own = CreateFiberEx(0, STACK_SIZE, FIBER_FLAG_FLOAT_SWITCH, enter_fiber, fiber);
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
