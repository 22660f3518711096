/* A page gets threads only from a server that sends special headers, so here there are none. */
#include "thread.h"

#include <errno.h>
#include <stddef.h>

fp_thread *fp_thread_start(void (*run)(void *context), void *context) {
    (void)run;
    (void)context;
    errno = ENOTSUP;
    return NULL;
}

bool fp_thread_wait(fp_thread *thread, double deadline) {
    (void)thread;
    (void)deadline;
    return true;
}

void fp_thread_destroy(fp_thread *thread) {
    (void)thread;
}
