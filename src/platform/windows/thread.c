#include "thread.h"

#include "windows/wide.h"

#include <math.h>
#include <platform/clock.h>
#include <process.h>
#include <stdlib.h>

enum { STACK_SIZE = 8 << 20 };

/* In seconds. A later deadline, such as INFINITY, would not fit a DWORD of milliseconds. */
static const double LONGEST_WAIT = 3600;

struct fp_thread {
    void (*run)(void *context);
    void *context;
    HANDLE handle;
};

static unsigned WINAPI enter(void *context) {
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
    const uintptr_t handle =
        _beginthreadex(NULL, STACK_SIZE, enter, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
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
