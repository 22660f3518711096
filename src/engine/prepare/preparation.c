/* Beginning a preparation, and doing its work in slices. */
#include "prepare/build.h"
#include "prepare/repair.h"

fp_preparation_def fp_default_preparation_def(void) {
    return (fp_preparation_def){.landmarks = FP_MAX_LANDMARKS};
}

static void free_work(const fp_allocator *allocator, build *work) {
    if (work != NULL) {
        fp_unit_destroy(work->unit);
        fp_ring_free(&work->open, allocator);
        for (size_t i = 0; i < sizeof work->waves / sizeof *work->waves; i++) {
            fp_deallocate(allocator, work->waves[i].poses);
        }
        fp_deallocate(allocator, work->short_moves);
        fp_deallocate(allocator, work->poses);
        fp_deallocate(allocator, work->nearness);
        fp_deallocate(allocator, work->remote);
        fp_deallocate(allocator, work->known);
        fp_deallocate(allocator, work);
    }
}

static void free_tables(const fp_allocator *allocator, prepared_tables *tables) {
    fp_deallocate(allocator, tables->row_of);
    fp_deallocate(allocator, tables->regions);
    fp_deallocate(allocator, tables->block_regions);
    fp_deallocate(allocator, tables->block);
    fp_deallocate(allocator, tables->jumps.slots);
    fp_patterns_free(&tables->patterns, allocator);
    *tables = (prepared_tables){0};
}

static void clear(fp_preparation *preparation) {
    const fp_allocator *allocator = unit_allocator(preparation->unit);
    free_work(allocator, preparation->work);
    free_tables(allocator, &preparation->tables);
    fp_repair_free(preparation);
    fp_copy_free(preparation);
    preparation->work = NULL;
    preparation->ready = false;
}

/* Discards everything, and allocates for the work. False when out of memory. */
static bool begin(fp_preparation *preparation) {
    clear(preparation);
    preparation->revision++;
    const fp_allocator *allocator = unit_allocator(preparation->unit);
    prepared_tables *tables = &preparation->tables;
    build *work = fp_allocate_zeroed(allocator, 1, sizeof *work);
    preparation->work = work;
    if (work != NULL) {
        const size_t count = (size_t)preparation->graph.pose_count + 1;
        work->tables = tables;
        work->wanted_columns = (uint32_t)preparation->def.landmarks;
        work->short_moves = fp_allocate(allocator, count, sizeof *work->short_moves);
        work->poses = fp_allocate(allocator, count, sizeof *work->poses);
        work->nearness = fp_allocate(allocator, count, sizeof *work->nearness);
        tables->row_of = fp_allocate(allocator, count, sizeof *tables->row_of);
        tables->row_count = 1;
    }
    if (work == NULL || work->short_moves == NULL || work->poses == NULL ||
        work->nearness == NULL || tables->row_of == NULL || !fp_copy_begin(preparation) ||
        fp_unit_copy_empty(preparation->unit, preparation->copy, &work->unit) != FP_OK) {
        clear(preparation);
        return false;
    }
    fp_graph_init(&work->graph, work->unit, preparation->def.heading);
    return true;
}

static void copy_map(fp_preparation *preparation, uint64_t *steps) {
    if (fp_copy_has_every_plane(preparation) || begin(preparation)) {
        fp_copy_rows(preparation, steps);
        if (preparation->edits.rows_copied == preparation->copy->height) {
            enter_phase(preparation->work, PHASE_UNIT);
        }
    }
}

fp_error fp_preparation_restart(fp_preparation *preparation) {
    if (!begin(preparation)) {
        return FP_ERROR_MEMORY;
    }
    uint64_t steps = FP_ALL_STEPS;
    copy_map(preparation, &steps);
    return FP_OK;
}

fp_error fp_preparation_create_lazily(fp_unit *unit, const fp_preparation_def *def,
                                      fp_preparation **preparation) {
    const fp_preparation_def kept = def == NULL ? fp_default_preparation_def() : *def;
    if (kept.landmarks < 0 || kept.landmarks > FP_MAX_LANDMARKS) {
        return FP_ERROR_OPTION;
    }
    if (kept.heading < 0 || kept.heading >= unit->headings) {
        return FP_ERROR_HEADING;
    }
    fp_preparation *made = fp_allocate(unit_allocator(unit), 1, sizeof *made);
    if (made == NULL) {
        return FP_ERROR_MEMORY;
    }
    *made = (fp_preparation){.unit = unit, .def = kept};
    fp_watch_edits(made, unit);
    fp_graph_init(&made->graph, unit, kept.heading);
    if (!begin(made)) {
        fp_preparation_destroy(made);
        return FP_ERROR_MEMORY;
    }
    *preparation = made;
    return FP_OK;
}

fp_error fp_preparation_create(fp_unit *unit, const fp_preparation_def *def,
                               fp_preparation **preparation) {
    const fp_error error = fp_preparation_create_lazily(unit, def, preparation);
    uint64_t steps = FP_ALL_STEPS;
    if (error == FP_OK) {
        copy_map(*preparation, &steps);
    }
    return error;
}

void fp_preparation_destroy(fp_preparation *preparation) {
    if (preparation == NULL) {
        return;
    }
    clear(preparation);
    fp_watcher_remove(&preparation->watcher);
    fp_deallocate(unit_allocator(preparation->unit), preparation);
}

size_t fp_index_bytes(const build *work) {
    const pattern_table *patterns = &work->tables->patterns;
    const size_t words = (size_t)work->tables->jumps.slot_count + work->tables->jumps.word_count;
    return work->region_capacity * sizeof(large_region) + words * sizeof(uint32_t) +
           work->graph.pose_count *
               (sizeof(uint32_t) + (patterns->all != NULL) * sizeof(uint16_t)) +
           patterns->capacity * sizeof(pattern);
}

static size_t table_bytes(const build *work) {
    const prepared_tables *tables = work->tables;
    const size_t rows = tables->row_capacity;
    return fp_index_bytes(work) +
           sizeof(uint32_t) * (rows * tables->columns + tables->first_spare / LARGE_REGION + rows -
                               tables->first_spare);
}

/* Returns whether none of the building is left. */
static bool advance(fp_preparation *preparation, uint64_t *steps) {
    static build_fn *const phases[PHASE_DONE] = {
        [PHASE_UNIT] = fp_fill_unit,          [PHASE_CLEAR] = fp_clear_planes,
        [PHASE_REGIONS] = fp_find_regions,    [PHASE_PATTERNS] = fp_find_patterns,
        [PHASE_ROOM] = fp_make_room_for_rows, [PHASE_CORNER_ROWS] = fp_assign_rows,
        [PHASE_OTHER_ROWS] = fp_assign_rows,  [PHASE_JUMPS] = fp_list_jumps,
        [PHASE_SOURCES] = fp_open_sources,    [PHASE_FLOOD] = fp_measure_distances,
        [PHASE_COLUMN] = fp_fill_column};
    if (preparation->work != NULL && preparation->work->phase == PHASE_COPY) {
        copy_map(preparation, steps);
    }
    build *work = preparation->work;
    if (work == NULL) {
        return true;
    }
    while (*steps > 0 && work->phase < PHASE_DONE) {
        phases[work->phase](work, steps);
    }
    if (work->phase < PHASE_DONE) {
        return false;
    }
    const fp_allocator *allocator = &preparation->copy->allocator;
    preparation->ready = work->phase == PHASE_DONE;
    preparation->pruning = work->pruning;
    preparation->table_bytes = table_bytes(work);
    if (!preparation->ready) {
        free_tables(allocator, &preparation->tables);
    }
    free_work(allocator, work);
    preparation->work = NULL;
    return true;
}

bool fp_preparation_advance(fp_preparation *preparation, uint64_t steps) {
    return advance(preparation, &steps);
}

bool fp_preparation_update(fp_preparation *preparation, uint64_t steps) {
    while (advance(preparation, &steps)) {
        if (!preparation->ready || fp_repair_advance(preparation, &steps)) {
            return preparation->repair == NULL;
        }
        begin(preparation);
    }
    return false;
}

fp_error fp_prepare(fp_unit *unit, const fp_preparation_def *def, fp_preparation **preparation) {
    fp_preparation *made = NULL;
    const fp_error error = fp_preparation_create(unit, def, &made);
    if (error != FP_OK) {
        return error;
    }
    fp_preparation_advance(made, FP_ALL_STEPS);
    if (!made->ready) {
        fp_preparation_destroy(made);
        return FP_ERROR_MEMORY;
    }
    *preparation = made;
    return FP_OK;
}

fp_preparation_state fp_preparation_status(const fp_preparation *preparation) {
    if (!preparation->ready) {
        return preparation->work != NULL ? FP_PREPARATION_BUILDING : FP_PREPARATION_OUT_OF_MEMORY;
    }
    const repair *work = preparation->repair;
    if (preparation->changes.cheaper > 0 || (work != NULL && work->opens)) {
        return FP_PREPARATION_STALE;
    }
    return has_edits(preparation) || work != NULL ? FP_PREPARATION_LOOSE : FP_PREPARATION_CURRENT;
}

/* Finding the regions counts as one column. */
double fp_preparation_progress(const fp_preparation *preparation) {
    const build *work = preparation->work;
    if (work == NULL) {
        return 1;
    }
    return work->phase < PHASE_SOURCES ? 0 : (work->column + 1.0) / (work->tables->columns + 1.0);
}

size_t fp_preparation_bytes(const fp_preparation *preparation) {
    const build *work = preparation->work;
    const size_t own = sizeof *preparation +
                       (preparation->copy == NULL ? 0 : fp_copy_bytes(preparation->copy)) +
                       (preparation->repair == NULL ? 0 : fp_repair_bytes(preparation->repair));
    if (work == NULL) {
        return own + (preparation->ready ? preparation->table_bytes : 0);
    }
    return own + table_bytes(work) + sizeof *work +
           work->graph.pose_count * (sizeof(uint16_t) + 2 * sizeof(uint32_t)) +
           (work->remote == NULL ? 0 : work->tables->row_count * sizeof(remoteness));
}

bool fp_preparation_covers(const fp_preparation *preparation, int32_t heading) {
    const fp_unit *unit = preparation->unit;
    return unit->def.turns || headings_move_alike(unit, heading, preparation->def.heading);
}

bool fp_preparation_has_regions(const fp_preparation *preparation, int32_t heading) {
    return preparation->ready && preparation->changes.opened == 0 &&
           !preparation->tables.unsound_regions && fp_preparation_covers(preparation, heading);
}
