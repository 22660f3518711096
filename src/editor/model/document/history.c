#include "document/history.h"

#include "base/cells.h"
#include "base/growth.h"

#include <level/copy.h>
#include <string.h>

void edit_measure(edit *step) {
    step->bytes = sizeof *step + step->run_capacity * sizeof *step->runs +
                  (step->settings != NULL ? fp_level_settings_bytes(step->settings) : 0) +
                  (step->map != NULL ? map_area(step->map) : 0);
}

void edit_free(edit *step) {
    free(step->runs);
    fp_level_destroy(step->settings);
    fp_map_destroy(step->map);
    *step = (edit){0};
}

static void trim_runs(edit *step) {
    cell_run *runs =
        step->run_count > 0 ? realloc(step->runs, step->run_count * sizeof *runs) : NULL;
    if (runs != NULL) {
        step->runs = runs;
        step->run_capacity = step->run_count;
    }
}

static void forget_from(history *steps, size_t first) {
    while (steps->count > first) {
        edit_free(&steps->edits[--steps->count]);
    }
}

static void keep_to_budget(history *steps) {
    size_t first = steps->count - 1;
    size_t bytes = steps->edits[first].bytes;
    while (first > 0 && (bytes += steps->edits[first - 1].bytes) <= (size_t)HISTORY_BUDGET_MIB
                                                                        << 20) {
        first--;
    }
    for (size_t i = 0; i < first; i++) {
        steps->dropped_id = steps->edits[i].id;
        edit_free(&steps->edits[i]);
    }
    steps->applied = steps->count -= first;
    memmove(steps->edits, &steps->edits[first], steps->count * sizeof *steps->edits);
}

bool history_add(history *steps, edit *step) {
    edit *edits = grown(steps->edits, &steps->capacity, steps->applied + 1, sizeof *edits);
    if (edits == NULL) {
        return false;
    }
    steps->edits = edits;
    forget_from(steps, steps->applied);
    trim_runs(step);
    edit_measure(step);
    edits[steps->count++] = *step;
    *step = (edit){0};
    keep_to_budget(steps);
    return true;
}

void history_free(history *steps) {
    forget_from(steps, 0);
    free(steps->edits);
    *steps = (history){0};
}

uint64_t history_current_id(const history *steps) {
    return steps->applied == 0 ? steps->dropped_id : steps->edits[steps->applied - 1].id;
}

void history_forget_undone(history *steps) {
    forget_from(steps, steps->applied);
}
