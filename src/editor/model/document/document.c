#include "document/document.h"

#include "base/cells.h"

#include <formats/source_map.h>
#include <level/edit.h>
#include <level/solve.h>

#include <string.h>

static changes merged(changes a, changes b) {
    return (changes){box_union(a.cells, b.cells), a.settings || b.settings,
                     a.whole_map || b.whole_map};
}

static size_t slot_of(const change_log *log, size_t index) {
    return (log->first + index) % LOG_BATCHES;
}

static void begin_batch(change_log *log) {
    if (log->count == LOG_BATCHES) {
        changes *second = &log->batches[slot_of(log, 1)].changed;
        *second = merged(*second, log->batches[log->first].changed);
        log->first = slot_of(log, 1);
        log->count--;
    }
    log->batches[slot_of(log, log->count++)].changed = (changes){.cells = no_cells()};
    log->batch_is_open = true;
}

void change_log_add(change_log *log, uint64_t revision, changes change) {
    if (!log->batch_is_open) {
        begin_batch(log);
    }
    change_batch *batch = &log->batches[slot_of(log, log->count - 1)];
    *batch = (change_batch){merged(batch->changed, change), revision};
}

void change_log_end_batch(change_log *log) {
    log->batch_is_open = false;
}

changes change_log_since(const change_log *log, uint64_t revision) {
    changes all = {.cells = no_cells()};
    for (size_t i = log->count;
         i-- > 0 && log->batches[slot_of(log, i)].last_revision > revision;) {
        all = merged(all, log->batches[slot_of(log, i)].changed);
    }
    return all;
}

/* Works out the edit's memory. Applying an edit changes what it holds, so call this after. */
static void edit_measure(edit *step) {
    step->bytes = sizeof *step + step->run_capacity * sizeof *step->runs +
                  (step->settings != NULL ? fp_level_settings_bytes(step->settings) : 0) +
                  (step->map != NULL ? map_bytes(step->map) : 0);
}

static void edit_free(edit *step) {
    free(step->runs);
    free(step->touched);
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

/* Takes the edit, in place of any that were undone. False, and no change, when out of memory. */
static bool history_add(history *steps, edit *step) {
    /* If this forgets any step there is room, so a failure below has changed nothing. */
    forget_from(steps, steps->applied);
    edit *edits = grown(steps->edits, &steps->capacity, steps->applied + 1, sizeof *edits);
    if (edits == NULL) {
        return false;
    }
    steps->edits = edits;
    trim_runs(step);
    edit_measure(step);
    edits[steps->count++] = *step;
    *step = (edit){0};
    keep_to_budget(steps);
    return true;
}

static void history_free(history *steps) {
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

/* After this many writes with no read of a unit, making the units again is quicker than having the
 * engine update them for each write. */
enum { MOST_UNIT_UPDATES = 1024 };

void document_drop_preparation(document *doc, size_t pane) {
    fp_preparation_destroy(doc->preparations[pane]);
    doc->preparations[pane] = NULL;
}

static void drop_unit(document *doc, size_t pane) {
    document_drop_preparation(doc, pane);
    fp_unit_destroy(doc->units[pane]);
    doc->units[pane] = NULL;
}

static void drop_units(document *doc) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        drop_unit(doc, i);
    }
}

static void log_change(document *doc, changes change) {
    change_log_add(&doc->log, ++doc->revision, change);
}

void document_free(document *doc) {
    drop_units(doc);
    history_free(&doc->history);
    edit_free(&doc->open);
    fp_level_destroy(doc->level);
    *doc = (document){.revision = doc->revision};
}

void document_reset(document *doc, fp_level *level) {
    document_free(doc);
    doc->level = level;
    log_change(doc, (changes){no_cells(), true, true});
}

bool document_is_editing_cells(const document *doc) {
    return doc->open.run_count > 0 || doc->open.map != NULL || doc->open.regrids;
}

bool document_has_open_edit(const document *doc) {
    return document_is_editing_cells(doc) || doc->open.settings != NULL;
}

bool document_is_modified(const document *doc) {
    return document_has_open_edit(doc) || history_current_id(&doc->history) != doc->saved_id;
}

void document_mark_saved(document *doc, bool saved) {
    doc->saved_id = saved ? history_current_id(&doc->history) : UINT64_MAX;
}

static void fill_run(document *doc, cell_run run, uint8_t kind) {
    if (++doc->unit_updates == MOST_UNIT_UPDATES) {
        drop_units(doc);
    }
    const uint32_t width = (uint32_t)fp_map_width(doc->level->map);
    const fp_cell first = {(int32_t)(run.first % width), (int32_t)(run.first / width)};
    uint8_t kinds[FP_MAX_SIDE];
    memset(kinds, kind, run.length);
    doc->out_of_memory |=
        !plane_write(doc->level->map, (int32_t)run.plane, first, run.length, kinds);
    log_change(doc, (changes){.cells = {first.x, first.y, first.x + run.length - 1, first.y}});
}

static bool add_run(document *doc, cell_run run) {
    edit *open = &doc->open;
    cell_run *runs = grown(open->runs, &open->run_capacity, open->run_count + 1, sizeof *runs);
    if (runs == NULL) {
        doc->out_of_memory = true;
        return false;
    }
    open->runs = runs;
    runs[open->run_count++] = run;
    fill_run(doc, run, run.after);
    return true;
}

void document_write_plane(document *doc, int32_t plane, fp_cell first, int32_t length,
                          const uint8_t *bytes) {
    const fp_map *map = doc->level->map;
    if (first.y < 0 || first.y >= fp_map_height(map)) {
        return;
    }
    const size_t row = cell_index(map, (fp_cell){0, first.y});
    const uint8_t *stored = plane_bytes(map, plane);
    const uint8_t *old = stored != NULL ? &stored[row] : NULL;
    const int32_t end = lesser(first.x + length, fp_map_width(map));
    for (int32_t x = greater(first.x, 0); x < end;) {
        cell_run run = {.first = (row + (size_t)x) & 0xFFFFFFFU,
                        .plane = (unsigned)plane & 0xFU,
                        .before = old != NULL ? old[x] : plane_blank(plane),
                        .after = bytes[x - first.x]};
        for (; x < end && (old == NULL || old[x] == run.before) && bytes[x - first.x] == run.after;
             x++) {
            run.length++;
        }
        const bool skipped = run.after == run.before || (plane == PLANE_CELLS && run.after == 0);
        if (!skipped && !add_run(doc, run)) {
            return;
        }
    }
}

void document_fill_plane(document *doc, int32_t plane, fp_cell first, int32_t length,
                         uint8_t byte) {
    const int32_t left = greater(first.x, 0);
    const int32_t count = lesser(first.x + length, fp_map_width(doc->level->map)) - left;
    if (count > 0) {
        uint8_t bytes[FP_MAX_SIDE];
        memset(bytes, byte, (size_t)count);
        document_write_plane(doc, plane, (fp_cell){left, first.y}, count, bytes);
    }
}

void document_write(document *doc, fp_cell first, int32_t length, const uint8_t *kinds) {
    document_write_plane(doc, PLANE_CELLS, first, length, kinds);
}

void document_paint(document *doc, fp_cell first, int32_t length, uint8_t kind) {
    document_fill_plane(doc, PLANE_CELLS, first, length, kind);
}

void document_set_edge(document *doc, cell_side edge, uint8_t out, uint8_t back) {
    if (is_inner_edge(doc->level->map, edge)) {
        const cell_side other = other_side(fp_map_grid(doc->level->map), edge);
        document_write_plane(doc, PLANE_SIDES + edge.side, edge.cell, 1, &out);
        document_write_plane(doc, PLANE_SIDES + other.side, other.cell, 1, &back);
    }
}

bool document_touch(document *doc, fp_cell cell) {
    const fp_map *map = doc->level->map;
    if (doc->open.touched == NULL &&
        (doc->open.touched = calloc(map_area(map) / 8 + 1, 1)) == NULL) {
        doc->out_of_memory = true;
        return false;
    }
    const size_t index = cell_index(map, cell);
    const uint8_t bit = (uint8_t)(1U << index % 8);
    const bool is_first = (doc->open.touched[index / 8] & bit) == 0;
    doc->open.touched[index / 8] |= bit;
    return is_first;
}

bool document_has_touched(const document *doc, fp_cell cell) {
    const size_t index = cell_index(doc->level->map, cell);
    return doc->open.touched != NULL && fp_map_contains(doc->level->map, cell) &&
           (doc->open.touched[index / 8] >> index % 8 & 1) != 0;
}

static bool open_settings(document *doc) {
    if (doc->open.settings == NULL &&
        fp_level_copy_settings(doc->level, &doc->open.settings) != FP_OK) {
        doc->out_of_memory = true;
        return false;
    }
    log_change(doc, (changes){.cells = no_cells(), .settings = true});
    return true;
}

fp_level *document_edit_settings(document *doc) {
    return open_settings(doc) ? doc->level : NULL;
}

/* Swaps everything but the maps. */
static void swap_settings(fp_level *a, fp_level *b) {
    const fp_level first = *a;
    fp_map *second_map = b->map;
    *a = *b;
    a->map = first.map;
    *b = first;
    b->map = second_map;
}

static fp_map *swap_map(document *doc, fp_map *map) {
    drop_units(doc);
    fp_map *old = doc->level->map;
    doc->level->map = map;
    log_change(doc, (changes){.cells = no_cells(), .whole_map = true});
    return old;
}

void document_replace_map(document *doc, fp_map *map) {
    doc->open.map = swap_map(doc, map);
}

void document_replace_level(document *doc, fp_level *level) {
    if (document_edit_settings(doc) != NULL) {
        swap_settings(doc->level, level);
        document_replace_map(doc, level->map);
        level->map = NULL;
        doc->open.replaces_level = true;
    }
    fp_level_destroy(level);
}

fp_cell document_take_cells(document *doc, fp_level *applied) {
    const fp_cell shift = fp_level_take_applied(doc->level, applied);
    log_change(doc, (changes){.cells = no_cells(), .settings = true});
    if (!same_maps(doc->level->map, applied->map)) {
        applied->map = swap_map(doc, applied->map);
    }
    fp_level_destroy(applied);
    return shift;
}

/* The cells stay, so history keeps the other grid and no copy of them. */
static bool swap_grid(document *doc, fp_grid *grid) {
    fp_map *map = NULL;
    if (fp_map_copy(doc->level->map, *grid, &map) != FP_OK) {
        doc->out_of_memory = true;
        return false;
    }
    *grid = fp_map_grid(doc->level->map);
    fp_map_destroy(swap_map(doc, map));
    return true;
}

void document_set_grid(document *doc, fp_grid grid) {
    fp_map *map = NULL;
    if (!fp_map_has_edges(doc->level->map)) {
        doc->open.grid = grid;
        doc->open.regrids = swap_grid(doc, &doc->open.grid);
    } else if (fp_map_copy(doc->level->map, grid, &map) == FP_OK) {
        document_replace_map(doc, map);
    } else {
        doc->out_of_memory = true;
    }
}

static bool apply(document *doc, edit *step, bool forward) {
    if (step->regrids && !swap_grid(doc, &step->grid)) {
        return false;
    }
    for (size_t i = 0; forward && i < step->run_count; i++) {
        fill_run(doc, step->runs[i], step->runs[i].after);
    }
    if (step->map != NULL) {
        step->map = swap_map(doc, step->map);
    }
    for (size_t i = step->run_count; !forward && i-- > 0;) {
        fill_run(doc, step->runs[i], step->runs[i].before);
    }
    if (step->settings != NULL) {
        swap_settings(doc->level, step->settings);
        log_change(doc, (changes){.cells = no_cells(), .settings = true});
    }
    edit_measure(step);
    return true;
}

void document_roll_back(document *doc) {
    apply(doc, &doc->open, false);
    edit_free(&doc->open);
}

void document_commit(document *doc) {
    free(doc->open.touched);
    doc->open.touched = NULL;
    if (doc->holds_open_edit || !document_has_open_edit(doc)) {
        return;
    }
    if (doc->level->source != NULL && document_is_editing_cells(doc) && !doc->open.replaces_level) {
        if (!open_settings(doc)) {
            document_roll_back(doc);
            return;
        }
        fp_level_unlink(doc->level);
        doc->was_unlinked = true;
    }
    doc->open.id = doc->revision;
    if (!history_add(&doc->history, &doc->open)) {
        doc->out_of_memory = true;
        document_roll_back(doc);
    }
}

bool document_undo(document *doc) {
    history *steps = &doc->history;
    document_commit(doc);
    if (steps->applied == 0 || !apply(doc, &steps->edits[steps->applied - 1], false)) {
        return false;
    }
    steps->applied--;
    return true;
}

bool document_redo(document *doc) {
    history *steps = &doc->history;
    document_commit(doc);
    if (steps->applied == steps->count || !apply(doc, &steps->edits[steps->applied], true)) {
        return false;
    }
    steps->applied++;
    return true;
}

fp_error document_unit(document *doc, size_t pane, size_t unit, const fp_unit **prepared) {
    const fp_unit_def def = fp_level_unit_def(doc->level, unit);
    fp_error error = FP_OK;
    doc->unit_updates = 0;
    if (doc->units[pane] == NULL || !fp_same_unit_def(fp_unit_definition(doc->units[pane]), &def)) {
        drop_unit(doc, pane);
        error = fp_unit_create(doc->level->map, &def, &doc->units[pane]);
    }
    *prepared = doc->units[pane];
    return error;
}

bool document_update_copy(const document *doc, fp_level **copy, uint64_t *revision) {
    const changes change = change_log_since(&doc->log, *revision);
    *revision = doc->revision;
    fp_level *settings = NULL;
    if (*copy == NULL || change.whole_map ||
        (change.settings && fp_level_copy_settings(doc->level, &settings) != FP_OK)) {
        fp_level_destroy(*copy);
        *copy = NULL;
        return fp_level_copy(doc->level, copy) == FP_OK;
    }
    if (settings != NULL) {
        swap_settings(*copy, settings);
        fp_level_destroy(settings);
    }
    if (!planes_copy(doc->level->map, change.cells, (*copy)->map, (fp_cell){0, 0})) {
        fp_level_destroy(*copy);
        *copy = NULL;
    }
    return *copy != NULL;
}

fp_cell nearest_fit(const fp_unit *unit, fp_pose pose) {
    const fp_map *map = fp_unit_map(unit);
    const int32_t farthest = lesser(256, greater(fp_map_width(map), fp_map_height(map)));
    fp_cell best = pose.cell;
    int32_t least = INT32_MAX; /* its distance, squared */
    for (int32_t ring = 0; ring <= farthest && ring * ring < least; ring++) {
        for (int32_t dy = -ring; dy <= ring; dy++) {
            for (int32_t dx = -ring; dx <= ring; dx += abs(dy) == ring ? 1 : 2 * ring) {
                const fp_cell cell = {pose.cell.x + dx, pose.cell.y + dy};
                if (dx * dx + dy * dy < least &&
                    fp_unit_fits(unit, (fp_pose){cell, pose.heading})) {
                    least = dx * dx + dy * dy;
                    best = cell;
                }
            }
        }
    }
    return best;
}

/* How far the footprint must move to be on the map. */
static fp_cell overhang(const fp_level *level, size_t unit, fp_pose pose) {
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    fp_cell back = {0, 0};
    for (size_t i = fp_level_pose_cells(level, unit, pose, cells); i-- > 0;) {
        const fp_cell on = nearest_on_map(level->map, cells[i]);
        back.x = abs(on.x - cells[i].x) > abs(back.x) ? on.x - cells[i].x : back.x;
        back.y = abs(on.y - cells[i].y) > abs(back.y) ? on.y - cells[i].y : back.y;
    }
    return back;
}

bool hangs_off_map(const fp_level *level, size_t unit, fp_pose pose) {
    return !same_cell(overhang(level, unit, pose), (fp_cell){0, 0});
}

fp_cell document_nearest_fit(document *doc, size_t unit, fp_pose pose) {
    const fp_unit *prepared = NULL;
    if (document_unit(doc, 0, unit, &prepared) == FP_OK) {
        pose.cell = nearest_fit(prepared, pose);
    }
    /* Twice, because on hexes a move across the staggered lines shifts the footprint along them. */
    fp_pose inside = pose;
    for (int pass = 0; pass < 2; pass++) {
        const fp_cell back = overhang(doc->level, unit, inside);
        inside.cell = (fp_cell){inside.cell.x + back.x, inside.cell.y + back.y};
    }
    return hangs_off_map(doc->level, unit, inside) ? pose.cell : inside.cell;
}
