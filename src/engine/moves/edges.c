/* Builds and patches the tables of edges, 64 poses at a time, and reads tolls from them. */
#include "moves/edges.h"

/* Bitmaps of cells, laid out like `passable`. There is one of each sort for each side. */
typedef enum side_sort {
    SHUT_LEAVING,
    SHUT_BOTH_WAYS,
    SHUT_EITHER_WAY,
    TOLLED, /* open, at a cost */
    SIDE_SORTS
} side_sort;

/* Some of a layer's cells, and the side of them that must not be shut both ways (for a sweep,
 * either way). If one is, that forbids the step by side `forbids`, or with STANDING the pose. */
typedef struct fence_test {
    stencil cells;
    int32_t side, forbids;
} fence_test;

enum { STANDING = -1, MOST_TESTS = (MAX_HEADINGS + 1) * MAX_HEADINGS };

typedef struct edge_tables {
    fp_cell beyond[2][MAX_HEADINGS];     /* from a cell to its neighbour, by parity and side */
    size_t shut_words, tolled_words;     /* how many words of those bitmaps are not zero */
    size_t one_way_words;                /* and how many differ between both ways and either */
    fence_test *tests[2 * MAX_HEADINGS]; /* by layer; NULL for a unit of one cell */
    size_t test_counts[2 * MAX_HEADINGS];
    uint64_t bitmaps[];
} edge_tables;

static uint64_t *side_bitmap(const fp_unit *unit, side_sort sort, int32_t side) {
    return &unit->fit.edges->bitmaps[((size_t)sort * (size_t)unit->headings + (size_t)side) *
                                     fit_cell_words(unit)];
}

bool fp_fit_has_edges(const fp_unit *unit) {
    const edge_tables *edges = unit->fit.edges;
    return edges != NULL && edges->shut_words + edges->tolled_words > 0;
}

bool fp_fit_has_one_way_edges(const fp_unit *unit) {
    return unit->fit.edges != NULL && unit->fit.edges->one_way_words > 0;
}

/* The bitmaps of cells. */

/* One side of the cells of a row, as the map stores it. */
typedef struct side_row {
    const uint8_t *kinds, *heights; /* NULL where the map has none */
    ptrdiff_t beyond[2];            /* from a cell's height to its neighbour's, by column parity */
} side_row;

static side_row side_row_at(const fp_unit *unit, int32_t side, int32_t y) {
    const fp_map *map = unit->map;
    const size_t first = map_index(map, (fp_cell){0, y});
    side_row row = {map->edges == NULL ? NULL : edge_plane(map, side) + first,
                    map->heights == NULL ? NULL : map->heights->bytes + first,
                    {0}};
    for (int32_t x = 0; x < 2; x++) {
        const fp_cell by = unit->fit.edges->beyond[cell_parity(map->grid, (fp_cell){x, y})][side];
        row.beyond[x] = y + by.y < 0 || y + by.y >= map->height ? 0 : by.y * map->width + by.x;
    }
    return row;
}

FP_ALWAYS_INLINE uint8_t kind_in(const side_row *row, int32_t x) {
    return row->kinds == NULL ? (uint8_t)FP_NO_EDGE : row->kinds[x];
}

/* For a cell whose neighbour is not off the left or right of the map. */
FP_ALWAYS_INLINE int32_t rise_in(const side_row *row, int32_t x) {
    return row->heights == NULL ? 0 : row->heights[x + row->beyond[x & 1]] - row->heights[x];
}

static void store_counted(uint64_t *word, uint64_t mask, uint64_t bits, size_t *nonzero) {
    *nonzero -= *word != 0;
    *word = (*word & ~mask) | bits;
    *nonzero += *word != 0;
}

static void read_side(const fp_unit *unit, int32_t side, int32_t y, cell_box box) {
    edge_tables *edges = unit->fit.edges;
    const side_row row = side_row_at(unit, side, y);
    const int32_t across = edges->beyond[cell_parity(unit->map->grid, (fp_cell){0, y})][side].x;
    const int32_t right = lesser(box.right, unit->map->width - 1 - across);
    for (int32_t x = greater(box.left, -across); x <= right;) {
        const size_t word = fit_row(unit, y) + (size_t)(x + 1) / 64;
        const int32_t last = lesser(right, ((x + 1) | 63) - 1);
        const uint64_t mask = UINT64_MAX << (x + 1) % 64 & UINT64_MAX >> (63 - (last + 1) % 64);
        uint64_t shut = 0;
        uint64_t tolled = 0;
        for (; x <= last; x++) {
            const uint8_t kind = kind_in(&row, x);
            const int32_t rise = rise_in(&row, x);
            if (kind == FP_NO_EDGE && rise == 0) {
                continue;
            }
            if (crossing_state(&unit->def, kind, rise) != FP_CROSSING_OPEN) {
                shut |= (uint64_t)1 << (x + 1) % 64;
            } else if (unit->fit.has_tolls && crossing_cost(&unit->def, kind, rise) > 0) {
                tolled |= (uint64_t)1 << (x + 1) % 64;
            }
        }
        store_counted(&side_bitmap(unit, SHUT_LEAVING, side)[word], mask, shut, &edges->shut_words);
        store_counted(&side_bitmap(unit, TOLLED, side)[word], mask, tolled, &edges->tolled_words);
    }
}

static size_t first_word(cell_box box) {
    return (size_t)(box.left + 1) / 64;
}

static size_t last_word(cell_box box) {
    return (size_t)(box.right + 1) / 64;
}

/* Combines the bits for leaving by a side with those for coming back. */
static void pair_side(const fp_unit *unit, int32_t side, int32_t y, cell_box box) {
    edge_tables *edges = unit->fit.edges;
    const fp_grid grid = unit->map->grid;
    const uint64_t *opposite = side_bitmap(unit, SHUT_LEAVING, fp_grid_opposite(grid, side));
    for (size_t word = first_word(box); word <= last_word(box); word++) {
        uint64_t back = 0;
        for (int32_t parity = 0; parity < 2; parity++) {
            const fp_cell by = edges->beyond[parity][side];
            if (y + by.y >= 0 && y + by.y < unit->map->height) {
                back |= fit_lanes(grid, y, parity) &
                        word_at_bit(&opposite[fit_row(unit, y + by.y) + word], by.x);
            }
        }
        const size_t at = fit_row(unit, y) + word;
        const uint64_t leaving = side_bitmap(unit, SHUT_LEAVING, side)[at];
        uint64_t *both = &side_bitmap(unit, SHUT_BOTH_WAYS, side)[at];
        uint64_t *either = &side_bitmap(unit, SHUT_EITHER_WAY, side)[at];
        edges->one_way_words += (size_t)(leaving != back) - (*both != *either);
        *both = leaving & back;
        *either = leaving | back;
    }
}

/* The bitmaps of poses. */

/* For each of the 64 bits from `first` on, whether any of the `length` from it on is set. Each pass
 * doubles the length that has been checked. */
static uint64_t any_in_run(const uint64_t *words, int32_t first, int32_t length) {
    uint64_t any = 0;
    for (; length > 0; first += 64, length -= 64) {
        const int32_t part = lesser(length, 64);
        uint64_t low = word_at_bit(words, first);
        uint64_t high = part > 1 ? word_at_bit(words, first + 64) : 0;
        for (int32_t checked = 1; checked < part && (low | high) != 0;) {
            const int32_t shift = lesser(checked, part - checked);
            low |= low >> shift | high << (64 - shift);
            high |= high >> shift;
            checked += shift;
        }
        any |= low;
    }
    return any;
}

/* The anchors of a word of row y at which a stencil covers a cell that has its bit. */
static uint64_t any_under(const fp_unit *unit, const stencil *shape, const uint64_t *cells,
                          int32_t y, size_t word) {
    uint64_t any = 0;
    for (int32_t parity = 0; parity < 2; parity++) {
        const uint64_t lanes = fit_lanes(unit->map->grid, y, parity);
        for (size_t i = 0; lanes != 0 && i < shape->counts[parity]; i++) {
            const stencil_run run = shape->runs[parity][i];
            if (y + run.dy >= 0 && y + run.dy < unit->map->height) {
                any |= lanes &
                       any_in_run(&cells[fit_row(unit, y + run.dy) + word], run.dx, run.length);
            }
        }
    }
    return any;
}

static void update_word(const fp_unit *unit, size_t layer, int32_t y, size_t word) {
    const edge_tables *edges = unit->fit.edges;
    const fit_layer *plane = &unit->fit.layers[layer];
    const size_t at = (size_t)(y + 1) * (unit->stride / 64) + word;
    const side_sort fences = layer < unit->fit.pose_layers ? SHUT_BOTH_WAYS : SHUT_EITHER_WAY;
    uint64_t straddles = 0;
    uint64_t forbidden[MAX_HEADINGS] = {0};
    for (size_t i = 0; i < edges->test_counts[layer]; i++) {
        const fence_test *test = &edges->tests[layer][i];
        *(test->forbids == STANDING ? &straddles : &forbidden[test->forbids]) |=
            any_under(unit, &test->cells, side_bitmap(unit, fences, test->side), y, word);
    }
    if (plane->straddles != NULL) {
        plane->straddles[at] = straddles;
    }
    for (int32_t side = 0; plane->crossable != NULL && side < unit->headings; side++) {
        fit_crossable(unit, plane, side)[at] =
            ~(forbidden[side] |
              any_under(unit, &plane->shape, side_bitmap(unit, SHUT_LEAVING, side), y, word));
        if (plane->tolled != NULL) {
            fit_tolled(unit, plane, side)[at] =
                any_under(unit, &plane->shape, side_bitmap(unit, TOLLED, side), y, word);
        }
    }
}

/* The first straight step of a way round a diagonal. On squares a straight step and the side that
 * it leaves by have the same number. */
static move first_leg(move diagonal, bool across_first) {
    if (across_first) {
        return step_x[diagonal] > 0 ? MOVE_EAST : MOVE_WEST;
    }
    return step_y[diagonal] > 0 ? MOVE_SOUTH : MOVE_NORTH;
}

static bool has_two_ways(const fp_unit *unit, move step) {
    return step >= MOVE_SOUTH_EAST && unit->map->grid == FP_GRID_SQUARE;
}

/* Which of the 64 poses from `cell` on, taken to have this parity, may pay a toll for a step. */
static uint64_t tolled_poses(const fp_unit *unit, const fit_layer *plane, ptrdiff_t cell,
                             int32_t parity, move step) {
    if (!has_two_ways(unit, step)) {
        return word_at_bit(fit_tolled(unit, plane, unit->fit.steps.sides[parity][step]), cell);
    }
    uint64_t ways[2];
    for (int way = 0; way < 2; way++) {
        const move first = first_leg(step, way);
        ways[way] = word_at_bit(fit_tolled(unit, plane, (int32_t)first), cell) |
                    word_at_bit(fit_tolled(unit, plane, (int32_t)first_leg(step, !way)),
                                cell + index_step(unit->stride, first));
    }
    return unit->def.rules.corners == FP_CORNERS_NEVER ? ways[0] & ways[1] : ways[0] | ways[1];
}

/* Turns a word of poses for each step into a mask of steps for each pose. */
static void write_masks(const uint64_t poses[STEP_COUNT], uint8_t masks[64]) {
    const uint64_t ones = 0x0101010101010101;
    for (size_t first = 0; first < 64; first += 8) {
        uint64_t bytes = 0;
        FP_UNROLL(8)
        for (move step = 0; step < STEP_COUNT; step++) {
            /* Byte i keeps bit i of the eight, and the sum carries that to the top of the byte. */
            const uint64_t kept = (poses[step] >> first & 255) * ones & 0x8040201008040201;
            bytes |= ((kept + 127 * ones) >> 7 & ones) << step;
        }
        memcpy(&masks[first], &bytes, sizeof bytes);
    }
}

static void update_exits(const fp_unit *unit, const fit_layer *plane, int32_t y, size_t word) {
    const ptrdiff_t first = (ptrdiff_t)((size_t)(y + 1) * unit->stride + 64 * word);
    uint64_t open[STEP_COUNT] = {0};
    uint64_t tolled[STEP_COUNT] = {0};
    for (int32_t parity = 0; parity < 2; parity++) {
        const uint64_t lanes = fit_lanes(unit->map->grid, y, parity);
        for (move step = 0; lanes != 0 && step < STEP_COUNT; step++) {
            open[step] |= lanes & fp_fit_crossings(unit, plane, first, parity, step, true);
            tolled[step] |=
                plane->tolled == NULL ? 0 : lanes & tolled_poses(unit, plane, first, parity, step);
        }
    }
    write_masks(open, &plane->exits[first]);
    if (plane->tolled != NULL) {
        write_masks(tolled, &plane->tolled_exits[first]);
    }
}

static void update_layer(const fp_unit *unit, size_t layer, cell_box cells) {
    const fit_layer *plane = &unit->fit.layers[layer];
    const cell_box box = fit_anchors_over(unit, &plane->shape, cells);
    for (int32_t y = box.top; y <= box.bottom; y++) {
        for (size_t word = first_word(box); word <= last_word(box); word++) {
            update_word(unit, layer, y, word);
        }
    }
    if (plane->straddles != NULL) {
        fp_fit_erode(unit, plane, box);
    }
    const cell_box near = map_clip(unit->map, box_grown(box, 1));
    for (int32_t y = near.top; plane->exits != NULL && y <= near.bottom; y++) {
        for (size_t word = first_word(near); word <= last_word(near); word++) {
            update_exits(unit, plane, y, word);
        }
    }
}

void fp_fit_update_edges(fp_unit *unit, cell_box box) {
    for (int32_t side = 0; side < unit->headings; side++) {
        for (int32_t y = box.top; y <= box.bottom; y++) {
            read_side(unit, side, y, box);
        }
    }
    for (int32_t side = 0; side < unit->headings; side++) {
        for (int32_t y = box.top; y <= box.bottom; y++) {
            pair_side(unit, side, y, box);
        }
    }
    for (size_t layer = 0; layer < unit->fit.layer_count; layer++) {
        update_layer(unit, layer, box);
    }
}

/* Making the tables. */

enum {
    OUTLINE_CENTRE = MAX_EXTENT + 2,
    OUTLINE_SIDE = 2 * OUTLINE_CENTRE + 1,
    MOST_OFFSETS = OUTLINE_SIDE * OUTLINE_SIDE
};

/* A stencil as offsets, and room to choose among them. */
typedef struct outline {
    bool holds[OUTLINE_SIDE][OUTLINE_SIDE];
    fp_offset offsets[MOST_OFFSETS], chosen[MOST_OFFSETS];
    size_t count;
} outline;

static void outline_stencil(outline *shape, fp_grid grid, const stencil *cells) {
    memset(shape->holds, 0, sizeof shape->holds);
    shape->count = 0;
    for (size_t i = 0; i < cells->counts[0]; i++) {
        const stencil_run run = cells->runs[0][i];
        for (int32_t x = run.dx; x < run.dx + run.length; x++) {
            const fp_offset offset = fp_grid_between(grid, (fp_cell){0, 0}, (fp_cell){x, run.dy});
            shape->holds[offset.b + OUTLINE_CENTRE][offset.a + OUTLINE_CENTRE] = true;
            shape->offsets[shape->count++] = offset;
        }
    }
}

/* Whether the outline, moved by `shift`, holds an offset. */
static bool outline_holds(const outline *shape, fp_offset shift, fp_offset offset) {
    return shape->holds[offset.b - shift.b + OUTLINE_CENTRE][offset.a - shift.a + OUTLINE_CENTRE];
}

/* A pose tests the edges between its own cells. A step must have no fence between any two cells of
 * the old and new poses. Most such edges lie within one of the poses or are crossed, so it tests
 * only the rest: from a cell that it leaves behind to one that it newly covers. The pose beside a
 * diagonal need not fit, but one of its two steps crosses each edge within it. */
static bool is_tested(const fp_unit *unit, const outline *shape, fp_offset cell, int32_t side,
                      int32_t forbids) {
    const fp_offset across = unit->forward_steps[side];
    const fp_offset other = {cell.a + across.a, cell.b + across.b};
    const bool within = outline_holds(shape, (fp_offset){0, 0}, other);
    if (forbids == STANDING) {
        return within && side < unit->headings / 2;
    }
    const fp_offset step = unit->forward_steps[forbids];
    return side != forbids && !within && outline_holds(shape, step, other) &&
           !outline_holds(shape, step, cell);
}

static bool add_tests(const fp_unit *unit, size_t layer, outline *shape) {
    edge_tables *edges = unit->fit.edges;
    edges->tests[layer] = fp_allocate(unit_allocator(unit), MOST_TESTS, sizeof(fence_test));
    bool added = edges->tests[layer] != NULL;
    outline_stencil(shape, unit->map->grid, &unit->fit.layers[layer].shape);
    const int32_t steps = layer < unit->fit.pose_layers ? unit->headings : 0;
    for (int32_t forbids = STANDING; forbids < steps; forbids++) {
        for (int32_t side = 0; added && side < unit->headings; side++) {
            size_t count = 0;
            for (size_t i = 0; i < shape->count; i++) {
                shape->chosen[count] = shape->offsets[i];
                count += is_tested(unit, shape, shape->offsets[i], side, forbids);
            }
            if (count > 0) {
                fence_test *test = &edges->tests[layer][edges->test_counts[layer]];
                *test = (fence_test){.side = side, .forbids = forbids};
                added = fp_stencil_create(unit_allocator(unit), unit->map->grid, shape->chosen,
                                          count, 0, false, &test->cells);
                edges->test_counts[layer] += added;
            }
        }
    }
    return added;
}

/* For a unit of more than one cell. */
static bool add_straddling(fp_unit *unit) {
    outline *shape = fp_allocate(unit_allocator(unit), 1, sizeof *shape);
    bool added = shape != NULL && fp_fit_separate_sweeps(unit);
    for (size_t layer = 0; added && layer < unit->fit.layer_count; layer++) {
        unit->fit.layers[layer].straddles = fp_fit_bitmaps_create(unit, 1);
        added = unit->fit.layers[layer].straddles != NULL && add_tests(unit, layer, shape);
    }
    fp_deallocate(unit_allocator(unit), shape);
    return added;
}

bool fp_fit_add_edges(fp_unit *unit) {
    fit_tables *fit = &unit->fit;
    const size_t sides = (size_t)unit->headings;
    const size_t words = SIDE_SORTS * sides * fit_cell_words(unit);
    fit->edges =
        fp_allocate_zeroed(unit_allocator(unit), 1, sizeof *fit->edges + words * sizeof(uint64_t));
    fit->has_tolls = fp_dearest_crossing(&unit->def) > 0;
    bool added = fit->edges != NULL && (unit->offset_count == 1 || add_straddling(unit));
    for (size_t layer = 0; added && layer < fit->pose_layers; layer++) {
        fit_layer *plane = &fit->layers[layer];
        plane->crossable = fp_fit_bitmaps_create(unit, sides);
        plane->tolled = fit->has_tolls ? fp_fit_bitmaps_create(unit, sides) : NULL;
        plane->exits = fp_allocate_zeroed(unit_allocator(unit), unit->plane, 1 + fit->has_tolls);
        plane->tolled_exits =
            plane->exits != NULL && fit->has_tolls ? plane->exits + unit->plane : NULL;
        added = plane->crossable != NULL && (plane->tolled != NULL) == fit->has_tolls &&
                plane->exits != NULL;
    }
    if (!added) {
        fp_fit_free_edges(unit);
        return false;
    }
    for (int32_t parity = 0; parity < 2; parity++) {
        for (int32_t side = 0; side < unit->headings; side++) {
            const fp_cell to = cell_beyond(unit->map->grid, (fp_cell){parity, parity}, side);
            fit->edges->beyond[parity][side] = (fp_cell){to.x - parity, to.y - parity};
        }
    }
    fit->special = true;
    if (!unit->begins_empty) {
        fp_fit_update_edges(unit, map_box(unit->map));
    }
    return true;
}

void fp_fit_free_edges(fp_unit *unit) {
    const fp_allocator *allocator = unit_allocator(unit);
    edge_tables *edges = unit->fit.edges;
    for (size_t layer = 0; edges != NULL && layer < unit->fit.layer_count; layer++) {
        fit_layer *plane = &unit->fit.layers[layer];
        fp_fit_bitmaps_free(allocator, plane->straddles);
        fp_fit_bitmaps_free(allocator, plane->crossable);
        fp_fit_bitmaps_free(allocator, plane->tolled);
        fp_deallocate(allocator, plane->exits);
        plane->straddles = plane->crossable = plane->tolled = NULL;
        plane->exits = plane->tolled_exits = NULL;
        for (size_t i = 0; i < edges->test_counts[layer]; i++) {
            fp_stencil_free(allocator, &edges->tests[layer][i].cells);
        }
        fp_deallocate(allocator, edges->tests[layer]);
    }
    fp_deallocate(allocator, edges);
    unit->fit.edges = NULL;
    unit->fit.has_tolls = false;
}

/* Steps. */

uint64_t fp_fit_way_round(const fp_unit *unit, const fit_layer *plane, ptrdiff_t cell,
                          move diagonal, bool across_first, bool through_walls) {
    const move first = first_leg(diagonal, across_first);
    const move second = first_leg(diagonal, !across_first);
    const ptrdiff_t beside = cell + index_step(unit->stride, first);
    const bool must_fit = !through_walls && unit->def.rules.corners != FP_CORNERS_ALWAYS;
    return word_at_bit(fit_crossable(unit, plane, (int32_t)first), cell) &
           word_at_bit(fit_crossable(unit, plane, (int32_t)second), beside) &
           (must_fit ? word_at_bit(plane->fits, beside) : UINT64_MAX);
}

/* A diagonal step has two ways, each two straight steps through a pose beside it. A unit that never
 * cuts corners needs both, and any other needs one. */
uint64_t fp_fit_crossings(const fp_unit *unit, const fit_layer *plane, ptrdiff_t cell,
                          int32_t parity, move step, bool through_walls) {
    if (!has_two_ways(unit, step)) {
        return word_at_bit(fit_crossable(unit, plane, unit->fit.steps.sides[parity][step]), cell);
    }
    const uint64_t first = fp_fit_way_round(unit, plane, cell, step, true, through_walls);
    const uint64_t second = fp_fit_way_round(unit, plane, cell, step, false, through_walls);
    return unit->def.rules.corners == FP_CORNERS_NEVER ? first & second : first | second;
}

uint32_t fp_fit_cross_edges(const fp_unit *unit, fp_pose pose, direction way, bool through_walls,
                            uint32_t moves) {
    const fit_layer *plane = unit->fit.poses[pose.heading];
    const ptrdiff_t cell = (ptrdiff_t)plane_index(unit, pose.cell);
    uint32_t allowed = way == FORWARD ? plane->exits[cell] : 0;
    if (way == BACKWARD) {
        FP_UNROLL(8)
        for (move step = 0; step < STEP_COUNT; step++) {
            allowed |= plane->exits[cell - index_step(unit->stride, step)] & 1U << step;
        }
    }
    moves &= allowed | ~(uint32_t)ALL_STEPS;
    if (!unit->fit.steps.either_way || through_walls) {
        return moves;
    }
    for (uint32_t left = moves & (ALL_STEPS - STRAIGHT_STEPS); left != 0; left &= left - 1) {
        const move step = fp_trailing_zeros(left);
        const ptrdiff_t from = way == FORWARD ? cell : cell - index_step(unit->stride, step);
        moves &= ~((uint32_t)(~fp_fit_crossings(unit, plane, from, 0, step, false) & 1) << step);
    }
    return moves;
}

/* Tolls. */

/* The dearest crossing under a pose. It visits only the cells that have one. */
static FP_NOINLINE double dearest_under(const fp_unit *unit, fp_pose pose, int32_t side) {
    const stencil *shape = unit_stencil(unit, pose.heading, false);
    const int32_t parity = cell_parity(unit->map->grid, pose.cell);
    const uint64_t *tolled = side_bitmap(unit, TOLLED, side);
    double dearest = 0;
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const cell_box run = run_box(shape->runs[parity][i], pose.cell);
        const side_row row = side_row_at(unit, side, run.top);
        for (int32_t first = run.left; first <= run.right; first += 64) {
            uint64_t bits = word_at_bit(&tolled[fit_row(unit, run.top)], first + 1) &
                            UINT64_MAX >> greater(63 - (run.right - first), 0);
            for (; bits != 0; bits &= bits - 1) {
                const int32_t x = first + (int32_t)fp_trailing_zeros(bits);
                const double cost = crossing_cost(&unit->def, kind_in(&row, x), rise_in(&row, x));
                dearest = cost > dearest ? cost : dearest;
            }
        }
    }
    return dearest;
}

FP_ALWAYS_INLINE double side_toll(const fp_unit *unit, fp_pose from, int32_t side) {
    const uint64_t *tolled = fit_tolled(unit, unit->fit.poses[from.heading], side);
    return bit_at(tolled, plane_index(unit, from.cell)) ? dearest_under(unit, from, side) : 0;
}

double fp_side_toll(const fp_unit *unit, fp_pose from, int32_t side) {
    return side_toll(unit, from, side);
}

double fp_way_toll(const fp_unit *unit, fp_pose from, move diagonal, bool across_first) {
    const move first = first_leg(diagonal, across_first);
    const fp_pose beside = {{from.cell.x + step_x[first], from.cell.y + step_y[first]},
                            from.heading};
    return side_toll(unit, from, (int32_t)first) +
           side_toll(unit, beside, (int32_t)first_leg(diagonal, !across_first));
}

double fp_step_toll(const fp_unit *unit, fp_pose from, move step) {
    if (!has_two_ways(unit, step)) {
        const int32_t parity = cell_parity(unit->map->grid, from.cell);
        return side_toll(unit, from, unit->fit.steps.sides[parity][step]);
    }
    if (unit->def.rules.corners != FP_CORNERS_NEVER) {
        const ptrdiff_t cell = (ptrdiff_t)plane_index(unit, from.cell);
        for (int way = 0; way < 2; way++) {
            if (~fp_fit_way_round(unit, unit->fit.poses[from.heading], cell, step, way, false) &
                1) {
                return fp_way_toll(unit, from, step, !way);
            }
        }
    }
    const double first = fp_way_toll(unit, from, step, true);
    const double second = first > 0 ? fp_way_toll(unit, from, step, false) : 0;
    return first < second ? first : second;
}
