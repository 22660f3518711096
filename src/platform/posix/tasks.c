/* What tasks run on: POSIX threads, and fibers on ucontext. A sanitizer must be told of each change
 * of stack, or it reports errors that are not there. */
#include "system.h"

#include <errno.h>
#include <math.h>
#include <platform/process.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <ucontext.h>

/* A later deadline, such as INFINITY, might not fit a time_t. */
static const double LONGEST_WAIT = 3600;

struct fp_thread {
    void (*run)(void *context);
    void *context;
    pthread_t handle;
    pthread_mutex_t mutex;
    pthread_cond_t ending;
    bool ended;
};

static void *enter_thread(void *context) {
    fp_thread *thread = context;
    thread->run(thread->context);
    pthread_mutex_lock(&thread->mutex);
    thread->ended = true;
    pthread_cond_signal(&thread->ending);
    pthread_mutex_unlock(&thread->mutex);
    return NULL;
}

/* Its deadlines are on the clock of fp_clock_seconds. */
static int init_condition(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    int error = pthread_condattr_init(&attributes);
    if (error == 0) {
        pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
        error = pthread_cond_init(condition, &attributes);
        pthread_condattr_destroy(&attributes);
    }
    return error;
}

fp_thread *fp_thread_start(void (*run)(void *context), void *context) {
    fp_thread *thread = malloc(sizeof *thread);
    if (thread == NULL) {
        return NULL;
    }
    *thread = (fp_thread){.run = run, .context = context, .mutex = PTHREAD_MUTEX_INITIALIZER};
    int error = init_condition(&thread->ending);
    if (error == 0) {
        error = pthread_create(&thread->handle, NULL, enter_thread, thread);
        if (error == 0) {
            return thread;
        }
        pthread_cond_destroy(&thread->ending);
    }
    free(thread);
    errno = error;
    return NULL;
}

bool fp_thread_wait(fp_thread *thread, double deadline) {
    pthread_mutex_lock(&thread->mutex);
    while (!thread->ended && fp_clock_seconds() < deadline) {
        double seconds = 0;
        const double fraction = modf(fmin(deadline, fp_clock_seconds() + LONGEST_WAIT), &seconds);
        const struct timespec until = {(time_t)seconds, (long)(fraction * 1e9)};
        pthread_cond_timedwait(&thread->ending, &thread->mutex, &until);
    }
    const bool ended = thread->ended;
    pthread_mutex_unlock(&thread->mutex);
    return ended;
}

void fp_thread_destroy(fp_thread *thread) {
    pthread_join(thread->handle, NULL);
    pthread_cond_destroy(&thread->ending);
    pthread_mutex_destroy(&thread->mutex);
    free(thread);
}

#ifdef __has_feature
#define HAS_FEATURE(name) __has_feature(name)
#else
#define HAS_FEATURE(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || HAS_FEATURE(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define UNDER_ASAN(call) call
#else
#define UNDER_ASAN(call) (void)0
#endif

#if defined(__SANITIZE_THREAD__) || HAS_FEATURE(thread_sanitizer)
#include <sanitizer/tsan_interface.h>
#define UNDER_TSAN(call) call
#else
#define UNDER_TSAN(call) (void)0
#endif

/* As large as a thread's; only the pages in use take memory. An overflow faults in the guard. */
enum { STACK_SIZE = 8 << 20, GUARD_SIZE = 1 << 20 };

/* Where the fiber or its caller left off. The other fields are for the sanitizers. */
typedef struct side {
    ucontext_t registers;
    const void *stack;
    size_t stack_size;
    void *fake_stack, *tsan_fiber;
} side;

struct fp_fiber {
    void (*run)(void *context);
    void *context;
    void *mapping;
    side own, caller;
    bool ended;
};

/* makecontext passes only ints. */
typedef union fiber_address {
    fp_fiber *fiber;
    int halves[2];
} fiber_address;

/* Returns when the other side switches back. Not swapcontext, of which AddressSanitizer warns. */
static void switch_sides(side *from, side *to, bool for_good) {
    (void)for_good;
    volatile bool is_back = false;
    getcontext(&from->registers);
    if (!is_back) {
        is_back = true;
        UNDER_ASAN(__sanitizer_start_switch_fiber(for_good ? NULL : &from->fake_stack, to->stack,
                                                  to->stack_size));
        UNDER_TSAN(from->tsan_fiber = __tsan_get_current_fiber());
        const ucontext_t *registers = &to->registers;
        UNDER_TSAN(__tsan_switch_to_fiber(to->tsan_fiber, 0));
        setcontext(registers);
    }
    UNDER_ASAN(__sanitizer_finish_switch_fiber(from->fake_stack, &to->stack, &to->stack_size));
}

static void enter_fiber(int first_half, int second_half) {
    fp_fiber *fiber = (fiber_address){.halves = {first_half, second_half}}.fiber;
    UNDER_ASAN(
        __sanitizer_finish_switch_fiber(NULL, &fiber->caller.stack, &fiber->caller.stack_size));
    fiber->run(fiber->context);
    fiber->ended = true;
    switch_sides(&fiber->own, &fiber->caller, true);
}

static void point_at_entry(fp_fiber *fiber) {
    fiber_address address = {.halves = {0, 0}};
    address.fiber = fiber;
    ucontext_t *registers = &fiber->own.registers;
    getcontext(registers);
    registers->uc_stack = (stack_t){.ss_sp = fiber->mapping, .ss_size = STACK_SIZE};
    registers->uc_link = NULL;
    makecontext(registers, (void (*)(void))enter_fiber, 2, address.halves[0], address.halves[1]);
}

fp_fiber *fp_fiber_create(void (*run)(void *context), void *context) {
    fp_fiber *fiber = malloc(sizeof *fiber);
    if (fiber == NULL) {
        return NULL;
    }
    void *mapping = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED) {
        free(fiber);
        return NULL;
    }
    mprotect(mapping, GUARD_SIZE, PROT_NONE);
    *fiber = (fp_fiber){.run = run,
                        .context = context,
                        .mapping = mapping,
                        .own = {.stack = mapping, .stack_size = STACK_SIZE}};
    UNDER_TSAN(fiber->own.tsan_fiber = __tsan_create_fiber(0));
    point_at_entry(fiber);
    return fiber;
}

bool fp_fiber_resume(fp_fiber *fiber) {
    if (!fiber->ended) {
        switch_sides(&fiber->caller, &fiber->own, false);
    }
    return fiber->ended;
}

void fp_fiber_yield(fp_fiber *fiber) {
    switch_sides(&fiber->own, &fiber->caller, false);
}

void fp_fiber_destroy(fp_fiber *fiber) {
    UNDER_TSAN(__tsan_destroy_fiber(fiber->own.tsan_fiber));
    UNDER_ASAN(__asan_unpoison_memory_region(fiber->mapping, STACK_SIZE));
    munmap(fiber->mapping, STACK_SIZE);
    free(fiber);
}
