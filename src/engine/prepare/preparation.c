/* Beginning a preparation, doing its work in slices, and counting the edits since it began. */
#include "prepare/build.h"

#include <math.h>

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
        fp_deallocate(allocator, work);
    }
}

static void free_tables(const fp_allocator *allocator, prepared_tables *tables) {
    fp_deallocate(allocator, tables->row_of);
    fp_deallocate(allocator, tables->regions);
    fp_deallocate(allocator, tables->block_regions);
    fp_deallocate(allocator, tables->block);
    fp_deallocate(allocator, tables->diagonals);
    *tables = (prepared_tables){0};
}

static void clear(fp_preparation *preparation) {
    const fp_allocator *allocator = unit_allocator(preparation->unit);
    free_work(allocator, preparation->work);
    free_tables(allocator, &preparation->tables);
    fp_map_destroy(preparation->copy);
    preparation->work = NULL;
    preparation->copy = NULL;
    preparation->ready = false;
    preparation->changes = (cell_changes){0};
}

static bool begin(fp_preparation *preparation) {
    const fp_unit *unit = preparation->unit;
    const fp_allocator *allocator = unit_allocator(unit);
    build *work = fp_allocate_zeroed(allocator, 1, sizeof *work);
    preparation->work = work;
    if (work == NULL || fp_map_copy(unit->map, unit->map->grid, &preparation->copy) != FP_OK ||
        fp_unit_copy(unit, preparation->copy, &work->unit) != FP_OK) {
        return false;
    }
    prepared_tables *tables = &preparation->tables;
    fp_graph_init(&work->graph, work->unit, preparation->def.heading);
    fp_prices_set(&work->table, work->unit, false);
    work->tables = tables;
    fp_pruning_init(&preparation->pruning, work->unit);
    work->pruning = preparation->pruning;
    work->wanted_columns = (uint32_t)preparation->def.landmarks;
    work->row_count = 1;
    tables->one_way = !has_traits(work->unit, TRAIT_SYMMETRIC);
    tables->paired = tables->one_way || work->table.mixed || work->table.max_toll > 0;
    fp_distances_init(work);

    /* Vectors read one word past a pose's neighbours. */
    const size_t count = (size_t)work->graph.pose_count + 1;
    tables->row_of = fp_allocate_zeroed(allocator, count, sizeof *tables->row_of);
    work->short_moves = fp_allocate(allocator, count, sizeof *work->short_moves);
    work->poses = fp_allocate(allocator, count, sizeof *work->poses);
    work->nearness = fp_allocate_zeroed(allocator, count, sizeof *work->nearness);
    return tables->row_of != NULL && work->short_moves != NULL && work->poses != NULL &&
           work->nearness != NULL;
}

fp_error fp_preparation_restart(fp_preparation *preparation) {
    clear(preparation);
    preparation->restarts++;
    if (!begin(preparation)) {
        clear(preparation);
        return FP_ERROR_MEMORY;
    }
    return FP_OK;
}

/* Counts a cell or a crossing by its costs, which are infinite where it is closed. */
static void count_change(cell_changes *changes, double prepared, double now, int32_t sign) {
    changes->cheaper += now < prepared ? (size_t)sign : 0;
    changes->dearer += now > prepared ? (size_t)sign : 0;
    changes->opened += now < prepared && isinf(prepared) ? (size_t)sign : 0;
    changes->closed += now > prepared && isinf(now) ? (size_t)sign : 0;
}

static double cost_or_infinity(const fp_map *map, const fp_unit_def *def, size_t index) {
    return def->costs[map->cells[index]] == FP_IMPASSABLE ? INFINITY : cell_cost(map, def, index);
}

static void count_cell(map_watcher *self, size_t index, int32_t sign) {
    fp_preparation *preparation = (fp_preparation *)self;
    const fp_unit *unit = preparation->unit;
    if (preparation->copy != NULL) {
        count_change(&preparation->changes, cost_or_infinity(preparation->copy, &unit->def, index),
                     cost_or_infinity(unit->map, &unit->def, index), sign);
    }
}

/* Infinite if it is not open. */
static double crossing_toll(const fp_map *map, const fp_unit *unit, fp_cell cell, int32_t side) {
    const fp_crossing crossing = fp_edge_crossing(map, &unit->def, cell, side);
    return crossing.state == FP_CROSSING_OPEN ? crossing.cost : INFINITY;
}

/* Counts an edge both ways, as a height changes both. */
static void count_edge(map_watcher *self, fp_cell cell, int32_t side, int32_t sign) {
    fp_preparation *preparation = (fp_preparation *)self;
    const fp_unit *unit = preparation->unit;
    for (int way = 0; preparation->copy != NULL && way < 2; way++) {
        count_change(&preparation->changes, crossing_toll(preparation->copy, unit, cell, side),
                     crossing_toll(unit->map, unit, cell, side), sign);
        cell = cell_beyond(unit->map->grid, cell, side);
        side = fp_grid_opposite(unit->map->grid, side);
    }
}

fp_error fp_preparation_create(fp_unit *unit, const fp_preparation_def *def,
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
    *made = (fp_preparation){
        .watcher = {.count_cell = count_cell, .count_edge = count_edge}, .unit = unit, .def = kept};
    fp_watcher_add(&unit->watcher.next, &made->watcher);
    fp_graph_init(&made->graph, unit, kept.heading);
    if (fp_preparation_restart(made) != FP_OK) {
        fp_preparation_destroy(made);
        return FP_ERROR_MEMORY;
    }
    *preparation = made;
    return FP_OK;
}

void fp_preparation_destroy(fp_preparation *preparation) {
    if (preparation == NULL) {
        return;
    }
    clear(preparation);
    fp_watcher_remove(&preparation->watcher);
    fp_deallocate(unit_allocator(preparation->unit), preparation);
}

static size_t table_bytes(const build *work) {
    const size_t rows = work->tables->block == NULL ? 0 : work->row_count;
    const size_t words = work->tables->diagonals == NULL ? 0 : diagonal_words(work->unit->map);
    return work->region_capacity * sizeof(large_region) + words * sizeof(uint64_t) +
           sizeof(uint32_t) *
               (work->graph.pose_count + rows * work->tables->columns + rows / LARGE_REGION);
}

bool fp_preparation_advance(fp_preparation *preparation, uint64_t steps) {
    static build_fn *const phases[PHASE_DONE] = {
        fp_find_regions, fp_assign_rows,       fp_assign_rows, fp_mark_diagonals,
        fp_open_sources, fp_measure_distances, fp_fill_column};
    build *work = preparation->work;
    if (work == NULL) {
        return true;
    }
    while (steps > 0 && work->phase < PHASE_DONE) {
        phases[work->phase](work, &steps);
    }
    if (work->phase < PHASE_DONE) {
        return false;
    }
    const fp_allocator *allocator = &preparation->copy->allocator;
    preparation->ready = work->phase == PHASE_DONE;
    preparation->table_bytes = table_bytes(work);
    if (!preparation->ready) {
        free_tables(allocator, &preparation->tables);
    }
    free_work(allocator, work);
    preparation->work = NULL;
    return true;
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
    if (preparation->changes.cheaper > 0) {
        return FP_PREPARATION_STALE;
    }
    return preparation->changes.dearer > 0 ? FP_PREPARATION_LOOSE : FP_PREPARATION_CURRENT;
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
    const size_t own =
        sizeof *preparation + (preparation->copy == NULL ? 0 : map_bytes(preparation->copy));
    if (work == NULL) {
        return own + (preparation->ready ? preparation->table_bytes : 0);
    }
    return own + table_bytes(work) + sizeof *work +
           work->graph.pose_count * (sizeof(uint16_t) + 2 * sizeof(uint32_t)) +
           (work->remote == NULL ? 0 : work->row_count * sizeof(remoteness));
}

bool fp_preparation_covers(const fp_preparation *preparation, int32_t heading) {
    const fp_unit *unit = preparation->unit;
    return unit->def.turns || headings_move_alike(unit, heading, preparation->def.heading);
}

bool fp_preparation_has_regions(const fp_preparation *preparation, int32_t heading) {
    return preparation->ready && preparation->changes.opened == 0 &&
           fp_preparation_covers(preparation, heading);
}
