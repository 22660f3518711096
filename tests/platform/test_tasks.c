/* The same jobs in both modes. The sanitizer builds watch the changes of stack. */
#include "testing.h"

#include <platform/process.h>
#include <platform/tasks.h>
#include <string.h>

static const fp_task_mode MODES[] = {FP_TASK_THREAD, FP_TASK_SLICED};

typedef struct counter {
    size_t done, wanted;
    bool ended;
} counter;

static void count(fp_task *task, void *data) {
    counter *job = data;
    while (job->done < job->wanted &&
           fp_task_progress(task, (double)job->done / (double)job->wanted)) {
        job->done++;
    }
    job->ended = true;
}

static void a_job_runs_to_its_end(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(MODES); i++) {
        counter job = {.wanted = 4};
        fp_task *task = fp_task_start(MODES[i], count, &job);
        assert_true(fp_task_wait(task, INFINITY));
        assert_true(fp_task_wait(task, 0));
        assert_int_equal(job.done, 4);
        assert_close(fp_task_share(task), 0.75);
        assert_false(fp_task_is_cancelled(task));
        fp_task_destroy(task);
    }
    fp_task_destroy(NULL);
}

static void a_wait_ends_at_its_deadline_and_a_cancel_ends_the_job(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(MODES); i++) {
        counter job = {.wanted = SIZE_MAX};
        fp_task *task = fp_task_start(MODES[i], count, &job);
        const double deadline = fp_clock_seconds() + 0.02;
        assert_false(fp_task_wait(task, deadline));
        assert_true(fp_clock_seconds() >= deadline);
        fp_task_cancel(task);
        assert_true(fp_task_wait(task, INFINITY));
        assert_true(job.ended && fp_task_is_cancelled(task));
        fp_task_destroy(task);
    }
}

static void destroying_lets_a_job_clean_up_even_before_it_began(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT(MODES); i++) {
        counter job = {.wanted = SIZE_MAX};
        fp_task *task = fp_task_start(MODES[i / 2], count, &job);
        if (i % 2 == 1) {
            assert_false(fp_task_wait(task, 0));
        }
        fp_task_destroy(task);
        assert_true(job.ended);
    }
}

static void sliced_jobs_run_only_when_waited_for(void **state) {
    (void)state;
    counter jobs[] = {{.wanted = 100}, {.wanted = 100}};
    fp_task *tasks[] = {fp_task_start(FP_TASK_SLICED, count, &jobs[0]),
                        fp_task_start(FP_TASK_SLICED, count, &jobs[1])};
    for (size_t slice = 0; slice < 200; slice++) {
        assert_false(fp_task_wait(tasks[slice % 2], 0));
        assert_int_equal(jobs[slice % 2].done, slice / 2);
    }
    for (size_t i = 0; i < COUNT(tasks); i++) {
        assert_true(fp_task_wait(tasks[i], 0));
        fp_task_destroy(tasks[i]);
    }
}

/* Libraries such as libpng leave a function by longjmp. */
static void use_the_stack(fp_task *task, void *data) {
    char large[1 << 20];
    memset(large, 'x', sizeof large);
    jmp_buf place;
    if (setjmp(place) == 0) {
        fp_task_progress(task, -1);
        longjmp(place, 1);
    }
    fp_task_progress(task, 7);
    *(bool *)data = memcmp(large, large + 1, sizeof large - 1) == 0;
}

static void a_job_keeps_a_large_stack_across_pauses(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(MODES); i++) {
        bool intact = false;
        fp_task *task = fp_task_start(MODES[i], use_the_stack, &intact);
        while (!fp_task_wait(task, 0)) {
            assert_true(fp_task_share(task) >= 0);
        }
        assert_true(intact);
        assert_close(fp_task_share(task), 1);
        fp_task_destroy(task);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_runs_to_its_end),
        cmocka_unit_test(a_wait_ends_at_its_deadline_and_a_cancel_ends_the_job),
        cmocka_unit_test(destroying_lets_a_job_clean_up_even_before_it_began),
        cmocka_unit_test(sliced_jobs_run_only_when_waited_for),
        cmocka_unit_test(a_job_keeps_a_large_stack_across_pauses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
