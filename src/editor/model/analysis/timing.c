#include "analysis/timing.h"

#include "analysis/findings.h"

#include <platform/clock.h>

#include <math.h>

/* The panes take turns, so that a busy moment slows them alike. A time is the quickest run, and is
 * trusted once two more have come close to it. */
enum { LEAST_ROUNDS = 5, MOST_ROUNDS = 100, AGREEING_RUNS = 3 };
static const double agreement = 1.08;
static const double shortest_run = 0.001; /* quicker searches are repeated within a run */
static const double longest_in_all = 5;

typedef struct timed_pane {
    fp_unit *unit;
    fp_search *search;
    fp_preparation *preparation;
    double seconds[MOST_ROUNDS];
} timed_pane;

static fp_error time_run(worker *self, timed_pane *pane, const fp_query *query, double *seconds) {
    const double began = fp_clock_seconds();
    fp_error error = FP_OK;
    double count = 0;
    do {
        error = worker_search(self, pane->search, pane->unit, query);
        *seconds = (fp_clock_seconds() - began) / ++count;
    } while (error == FP_OK && *seconds * count < shortest_run);
    *seconds = error == FP_OK ? *seconds : 0;
    return error;
}

/* 0 if there is none. */
static double trusted_time(const timed_pane *pane, size_t rounds) {
    double least = INFINITY;
    size_t close = 0;
    for (size_t i = 0; i < rounds; i++) {
        least = fmin(least, pane->seconds[i]);
    }
    for (size_t i = 0; i < rounds; i++) {
        close += pane->seconds[i] <= least * agreement;
    }
    return rounds >= LEAST_ROUNDS && close >= AGREEING_RUNS ? least : 0;
}

static void time_panes(worker *self, findings *found, timed_pane panes[MAX_PANES]) {
    const double deadline = fp_clock_seconds() + longest_in_all;
    bool settled = false;
    for (size_t round = 0; round < MOST_ROUNDS && !settled && fp_clock_seconds() < deadline &&
                           worker_progress(self, (double)round / MOST_ROUNDS);
         round++) {
        settled = true;
        for (size_t i = 0; i < found->asked.pane_count; i++) {
            fp_query query = request_query(&found->asked, self->level, i);
            query.preparation = panes[i].preparation;
            const fp_error error = time_run(self, &panes[i], &query, &panes[i].seconds[round]);
            found->seconds[i] = trusted_time(&panes[i], round + 1);
            settled &= error != FP_OK || found->seconds[i] > 0;
        }
    }
}

/* The pane's own belongs to the window's thread. */
static bool prepare(worker *self, timed_pane *pane, int32_t heading) {
    fp_preparation_def def = fp_default_preparation_def();
    def.heading = heading;
    bool going = fp_preparation_create(pane->unit, &def, &pane->preparation) == FP_OK;
    while (going && !fp_preparation_advance(pane->preparation, 1 << 15)) {
        going = worker_progress(self, 0);
    }
    return going && fp_preparation_status(pane->preparation) == FP_PREPARATION_CURRENT;
}

void find_times(worker *self, void *data) {
    findings *found = data;
    timed_pane panes[MAX_PANES] = {0};
    bool ready = true;
    for (size_t i = 0; ready && i < found->asked.pane_count; i++) {
        const fp_unit_def def = fp_level_unit_def(self->level, found->asked.units[i]);
        ready = fp_unit_create(self->level->map, &def, &panes[i].unit) == FP_OK &&
                fp_search_create(&panes[i].search) == FP_OK &&
                (found->asked.preparations[i] == 0 ||
                 prepare(self, &panes[i], self->level->routes[found->asked.route].start.heading));
    }
    if (ready) {
        time_panes(self, found, panes);
    }
    for (size_t i = 0; i < MAX_PANES; i++) {
        fp_search_destroy(panes[i].search);
        fp_preparation_destroy(panes[i].preparation);
        fp_unit_destroy(panes[i].unit);
    }
}
