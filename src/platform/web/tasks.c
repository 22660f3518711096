/* What tasks run on in a browser. */
#include "system.h"

#include <emscripten/fiber.h>
#include <errno.h>
#include <stddef.h>
#include <stdlib.h>

/* A page gets threads only from a server that sends special headers, so here there are none. */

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

/* Fibers on Emscripten's Asyncify. WebAssembly cannot switch stacks, so a switch copies the locals
 * of every running function to a buffer, and the switch back restores them. */

enum { STACK_SIZE = 2 << 20, LOCALS_SIZE = 256 << 10 };

struct fp_fiber {
    /* First, so that an overflow does not reach the other fields. */
    _Alignas(16) char stack[STACK_SIZE];
    char own_locals[LOCALS_SIZE], caller_locals[LOCALS_SIZE];
    emscripten_fiber_t own, caller;
    void (*run)(void *context);
    void *context;
    bool ended;
};

static void enter(void *argument) {
    fp_fiber *fiber = argument;
    fiber->run(fiber->context);
    fiber->ended = true;
    fp_fiber_yield(fiber);
}

fp_fiber *fp_fiber_create(void (*run)(void *context), void *context) {
    fp_fiber *fiber = aligned_alloc(_Alignof(fp_fiber), sizeof *fiber);
    if (fiber != NULL) {
        fiber->run = run;
        fiber->context = context;
        fiber->ended = false;
        emscripten_fiber_init(&fiber->own, enter, fiber, fiber->stack, STACK_SIZE,
                              fiber->own_locals, LOCALS_SIZE);
    }
    return fiber;
}

bool fp_fiber_resume(fp_fiber *fiber) {
    if (!fiber->ended) {
        emscripten_fiber_init_from_current_context(&fiber->caller, fiber->caller_locals,
                                                   LOCALS_SIZE);
        emscripten_fiber_swap(&fiber->caller, &fiber->own);
    }
    return fiber->ended;
}

void fp_fiber_yield(fp_fiber *fiber) {
    emscripten_fiber_swap(&fiber->own, &fiber->caller);
}

void fp_fiber_destroy(fp_fiber *fiber) {
    free(fiber);
}
