#include "document/history.h"

#include "base/cells.h"
#include "base/growth.h"

#include <string.h>

static size_t text_bytes(const char *text) {
    const size_t allocation_overhead = 24;
    return text == NULL ? 0 : strlen(text) + allocation_overhead;
}

static size_t settings_bytes(const fp_level *level) {
    size_t bytes = sizeof *level + text_bytes(level->extra);
    for (size_t i = 0; i < level->terrain_count; i++) {
        bytes += text_bytes(level->terrains[i].name) + text_bytes(level->terrains[i].extra);
    }
    for (size_t i = 0; i < level->unit_count; i++) {
        const fp_level_unit *unit = &level->units[i];
        bytes += sizeof *unit + text_bytes(unit->name) + text_bytes(unit->extra);
    }
    for (size_t i = 0; i < level->route_count; i++) {
        const fp_route *route = &level->routes[i];
        bytes += sizeof *route + text_bytes(route->name) + text_bytes(route->extra);
    }
    return bytes;
}

void edit_measure(edit *step) {
    step->bytes = sizeof *step + step->run_capacity * sizeof *step->runs +
                  (step->settings != NULL ? settings_bytes(step->settings) : 0) +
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
