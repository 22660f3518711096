/* A preparation's copy of the map, and the edits that the copy does not have yet.
 *
 * An edit only counts how its cell or crossing now compares with the copy's, and marks its tile. So
 * it cannot fail, and writes nothing that a thread which is building reads. */
#include "prepare/repair.h"

#include <math.h>

enum { TILE = 8, CELLS_A_STEP = 16 };

static size_t tiles_across(const fp_map *map) {
    return ((size_t)map->width + TILE - 1) / TILE;
}

static size_t tile_count(const fp_map *map) {
    return tiles_across(map) * (((size_t)map->height + TILE - 1) / TILE);
}

size_t fp_copy_bytes(const fp_map *map) {
    return map_bytes(map) + tile_count(map) * (sizeof(uint16_t) + sizeof(uint32_t));
}

static void mark_cell(fp_preparation *preparation, fp_cell cell) {
    edit_log *edits = &preparation->edits;
    const size_t tile =
        (size_t)cell.y / TILE * tiles_across(preparation->copy) + (size_t)cell.x / TILE;
    if (edits->marks[tile] == 0) {
        edits->tiles[edits->tile_count++] = (uint32_t)tile;
    }
    edits->marks[tile] |= (uint16_t)(1 << cell.x % TILE | 1 << TILE << cell.y % TILE);
}

static bool is_copied(const fp_preparation *preparation) {
    return preparation->edits.rows_copied == preparation->copy->height;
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
    if (preparation->copy == NULL) {
        return;
    }
    const size_t width = (size_t)unit->map->width;
    mark_cell(preparation, (fp_cell){(int32_t)(index % width), (int32_t)(index / width)});
    if (is_copied(preparation)) {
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
    if (preparation->copy == NULL) {
        return;
    }
    mark_cell(preparation, cell);
    for (int way = 0; is_copied(preparation) && way < 2; way++) {
        count_change(&preparation->changes, crossing_toll(preparation->copy, unit, cell, side),
                     crossing_toll(unit->map, unit, cell, side), sign);
        cell = cell_beyond(unit->map->grid, cell, side);
        side = fp_grid_opposite(unit->map->grid, side);
    }
}

void fp_watch_edits(fp_preparation *preparation, fp_unit *unit) {
    preparation->watcher = (map_watcher){.count_cell = count_cell, .count_edge = count_edge};
    fp_watcher_add(&unit->watcher.next, &preparation->watcher);
}

bool fp_copy_begin(fp_preparation *preparation) {
    const fp_map *map = preparation->unit->map;
    edit_log *edits = &preparation->edits;
    edits->marks = fp_allocate_zeroed(&map->allocator, tile_count(map), sizeof *edits->marks);
    edits->tiles = fp_allocate(&map->allocator, tile_count(map), sizeof *edits->tiles);
    preparation->copy = fp_map_allocate_like(map);
    return edits->marks != NULL && edits->tiles != NULL && preparation->copy != NULL;
}

void fp_copy_free(fp_preparation *preparation) {
    fp_deallocate(unit_allocator(preparation->unit), preparation->edits.marks);
    fp_deallocate(unit_allocator(preparation->unit), preparation->edits.tiles);
    fp_map_destroy(preparation->copy);
    preparation->copy = NULL;
    preparation->edits = (edit_log){0};
    preparation->changes = (cell_changes){0};
}

bool fp_copy_has_every_plane(const fp_preparation *preparation) {
    return map_bytes(preparation->copy) == map_bytes(preparation->unit->map);
}

static int32_t highest_bit(uint32_t bits) {
    return 63 - (int32_t)fp_leading_zeros(bits);
}

void fp_copy_edits(fp_preparation *preparation, cell_box *boxes) {
    const fp_map *map = preparation->unit->map;
    edit_log *edits = &preparation->edits;
    for (size_t i = 0; i < edits->tile_count; i++) {
        const uint32_t tile = edits->tiles[i];
        const uint32_t columns = edits->marks[tile] & ((1U << TILE) - 1);
        const uint32_t rows = (uint32_t)edits->marks[tile] >> TILE;
        const int32_t x = (int32_t)(tile % tiles_across(map)) * TILE;
        const int32_t y = (int32_t)(tile / tiles_across(map)) * TILE;
        const cell_box box = {x + (int32_t)fp_trailing_zeros(columns),
                              y + (int32_t)fp_trailing_zeros(rows), x + highest_bit(columns),
                              y + highest_bit(rows)};
        fp_map_copy_box(map, preparation->copy, box);
        edits->marks[tile] = 0;
        if (boxes != NULL) {
            boxes[i] = box;
        }
    }
    edits->tile_count = 0;
    preparation->changes = (cell_changes){0};
}

void fp_copy_rows(fp_preparation *preparation, uint64_t *steps) {
    const fp_map *map = preparation->unit->map;
    int32_t *y = &preparation->edits.rows_copied;
    for (; *steps > 0 && *y < map->height; ++*y) {
        fp_map_copy_box(map, preparation->copy, (cell_box){0, *y, map->width - 1, *y});
        spend(steps, (uint64_t)map->width / CELLS_A_STEP + 1);
    }
    if (*y == map->height) {
        fp_copy_edits(preparation, NULL);
        fp_map_copy_counts(map, preparation->copy);
    }
}
