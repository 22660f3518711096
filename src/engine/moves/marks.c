/* Marked cells are kept in groups of 16 along a row, with a bit for each cell and kind of mark. So
 * one lookup serves a whole row of a small footprint. Extra costs have entries of their own. */
#include "moves/marks.h"

#include "moves/occupants.h"

enum { GROUP_CELLS = 16, LAYER_GROUPS = 0, LAYER_COSTS = 1 };

/* Where each kind's bits begin in a group's entry. */
enum { HALT_BITS = 0, PASS_BITS = GROUP_CELLS, EXTRA_BITS = 2 * GROUP_CELLS };

fp_query fp_query_without_rounds(const fp_query *query) {
    fp_query plain = *query;
    plain.halt_count = plain.pass_count = plain.extra_count = 0;
    plain.halt_plane = plain.pass_plane = NULL;
    plain.extra_plane = NULL;
    plain.avoid.ignored_teams |= plain.avoid.passed_teams;
    plain.avoid.passed_teams = plain.avoid.halting_teams = 0;
    plain.move_rule = NULL;
    plain.spent = 0;
    plain.max_rounds = 0;
    return plain;
}

fp_error fp_marks_check(const fp_unit *unit, const fp_query *query) {
    if (unit->def.points == 0 &&
        (query->halt_count > 0 || query->halt_plane != NULL || query->avoid.halting_teams != 0 ||
         query->spent != 0 || query->max_rounds != 0)) {
        return FP_ERROR_NEEDS_POINTS;
    }
    if (!(query->spent >= 0 && query->spent <= unit->def.points) || query->max_rounds < 0) {
        return FP_ERROR_OPTION;
    }
    for (size_t i = 0; i < query->extra_count; i++) {
        if (query->extra == NULL || !map_holds(unit->map, query->extra[i].cell)) {
            return FP_ERROR_OFF_MAP;
        }
        if (!(query->extra[i].cost >= 0 && query->extra[i].cost <= FP_MAX_LENGTH)) {
            return FP_ERROR_EXTRA;
        }
    }
    return map_holds_all(unit->map, query->halt, query->halt_count) &&
                   map_holds_all(unit->map, query->pass, query->pass_count)
               ? FP_OK
               : FP_ERROR_OFF_MAP;
}

static inline uint32_t group_key(int32_t x, int32_t y) {
    return cell_key((fp_cell){x & -GROUP_CELLS, y}, LAYER_GROUPS);
}

/* The bits of the cells from `left` to `right` that lie in the group of `left`. */
static inline uint64_t group_bits(int32_t left, int32_t right) {
    const int32_t first = left & (GROUP_CELLS - 1);
    return ((uint64_t)2 << lesser(first + right - left, GROUP_CELLS - 1)) - ((uint64_t)1 << first);
}

static inline int32_t next_group(int32_t x) {
    return (x | (GROUP_CELLS - 1)) + 1;
}

typedef struct marker {
    cell_marks *marks;
    const fp_allocator *allocator;
    cell_box box; /* on the map; cells outside it are left out */
    /* By a cell's parity: for the rows above, at and below it, the columns of its neighbours. */
    struct {
        int32_t left, right;
    } beside[2][3];
    fp_grid grid;
} marker;

/* These are false when out of memory. */

static bool mark_span(const marker *pen, cell_span span, int kind) {
    const cell_box part = box_overlap((cell_box){span.left, span.y, span.right, span.y}, pen->box);
    for (int32_t x = part.left; x <= part.right && part.top <= part.bottom; x = next_group(x)) {
        cell_entry *group =
            fp_table_entry(&pen->marks->listed, pen->allocator, group_key(x, span.y));
        if (group == NULL) {
            return false;
        }
        group->bits |= group_bits(x, part.right) << kind;
        pen->marks->bounds = box_union(pen->marks->bounds, part);
    }
    return true;
}

static bool mark_cells(const marker *pen, const fp_cell *cells, size_t count, int kind) {
    for (size_t i = 0; i < count; i++) {
        if (!mark_span(pen, (cell_span){cells[i].y, cells[i].x, cells[i].x}, kind)) {
            return false;
        }
    }
    return true;
}

static bool mark_extra(const marker *pen, fp_extra extra) {
    if (!box_holds(pen->box, extra.cell)) {
        return true;
    }
    cell_entry *entry =
        fp_table_entry(&pen->marks->listed, pen->allocator, cell_key(extra.cell, LAYER_COSTS));
    if (entry != NULL && extra.cost > entry->cost) {
        entry->cost = extra.cost;
    }
    return entry != NULL && mark_cells(pen, &extra.cell, 1, EXTRA_BITS);
}

static bool mark_ally(void *pen, cell_span span) {
    return mark_span(pen, span, PASS_BITS);
}

static bool mark_zone(void *context, cell_span span) {
    const marker *pen = context;
    bool marked = true;
    for (int32_t x = span.left; x <= span.right; x++) {
        const int32_t parity = cell_parity(pen->grid, (fp_cell){x, span.y});
        for (int32_t row = 0; marked && row < 3; row++) {
            const cell_span beside = {span.y + row - 1, x + pen->beside[parity][row].left,
                                      x + pen->beside[parity][row].right};
            marked = mark_span(pen, beside, HALT_BITS);
        }
    }
    return marked;
}

static void find_neighbours(marker *pen, const fp_unit *unit) {
    for (int32_t parity = 0; parity < 2; parity++) {
        for (move step = 0; step < STEP_COUNT; step++) {
            const fp_cell beside = {parity + step_x[step], parity + step_y[step]};
            if (offset_steps(unit, fp_grid_between(pen->grid, (fp_cell){parity, parity}, beside)) ==
                1) {
                const int32_t row = step_y[step] + 1;
                pen->beside[parity][row].left = lesser(pen->beside[parity][row].left, step_x[step]);
                pen->beside[parity][row].right =
                    greater(pen->beside[parity][row].right, step_x[step]);
            }
        }
    }
}

bool fp_marks_set(cell_marks *marks, const fp_allocator *allocator, const fp_unit *unit,
                  const fp_query *query, cell_box window) {
    const fp_map *map = unit->map;
    marks->listed.count = 0;
    *marks = (cell_marks){.listed = marks->listed,
                          .bounds = no_cells(),
                          .halt_plane = query->halt_plane,
                          .pass_plane = query->pass_plane,
                          .extra_plane = query->extra_plane};
    marker pen = {marks, allocator, map_clip(map, box_grown(window, unit->extent)),
                  .grid = map->grid};
    const fp_avoid *avoid = &query->avoid;
    if (avoid->halting_teams != 0) {
        find_neighbours(&pen, unit);
    }
    const cell_box near =
        box_overlap(box_grown(pen.box, 1), fp_avoided_box(map, avoid, query->start.cell));
    bool marked =
        mark_cells(&pen, query->halt, query->halt_count, HALT_BITS) &&
        mark_cells(&pen, query->pass, query->pass_count, PASS_BITS) &&
        fp_visit_occupants(map, near, avoid->self, avoid->passed_teams, mark_ally, &pen) &&
        fp_visit_occupants(map, near, avoid->self, avoid->halting_teams, mark_zone, &pen);
    for (size_t i = 0; marked && i < query->extra_count; i++) {
        marked = mark_extra(&pen, query->extra[i]);
    }
    marks->any = marks->listed.count > 0 || marks->halt_plane != NULL ||
                 marks->pass_plane != NULL || marks->extra_plane != NULL;
    return marked;
}

static inline void raise_extra(pose_marks *under, double cost) {
    under->extra = cost > under->extra ? cost : under->extra;
}

static inline void read_listed(const cell_table *listed, cell_box run, pose_marks *under) {
    for (int32_t x = run.left; x <= run.right; x = next_group(x)) {
        const cell_entry *group = table_find(listed, group_key(x, run.top));
        if (group == NULL) {
            continue;
        }
        const uint64_t covered = group_bits(x, run.right);
        under->halts |= (group->bits >> HALT_BITS & covered) != 0;
        under->pass_only |= (group->bits >> PASS_BITS & covered) != 0;
        for (uint64_t bits = group->bits >> EXTRA_BITS & covered; bits != 0; bits &= bits - 1) {
            const fp_cell cell = {(x & -GROUP_CELLS) + (int32_t)fp_trailing_zeros(bits), run.top};
            raise_extra(under, table_find(listed, cell_key(cell, LAYER_COSTS))->cost);
        }
    }
}

/* The decimal that a float stands for, if it has few places. Otherwise 0.1f three times would not
 * fit 0.3 points. */
static double decimal_of(float value) {
    static const double scales[] = {1e2, 1e4, 1e6};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        const double decimal = (double)(int64_t)((double)value * scales[i] + 0.5) / scales[i];
        if ((float)decimal == value) {
            return decimal;
        }
    }
    return (double)value;
}

static inline void read_planes(const cell_marks *marks, size_t first, size_t count,
                               pose_marks *under) {
    float highest = 0;
    for (size_t at = first; at < first + count; at++) {
        under->halts |= marks->halt_plane != NULL && marks->halt_plane[at] != 0;
        under->pass_only |= marks->pass_plane != NULL && marks->pass_plane[at] != 0;
        if (marks->extra_plane != NULL && marks->extra_plane[at] > highest) {
            highest = marks->extra_plane[at];
        }
    }
    if ((double)highest > under->extra) {
        raise_extra(under, (double)highest < FP_MAX_LENGTH ? decimal_of(highest) : FP_MAX_LENGTH);
    }
}

/* For cells of one row. */
FP_ALWAYS_INLINE void read_run(const cell_marks *marks, const fp_map *map, cell_box run,
                               pose_marks *under) {
    if (boxes_meet(run, marks->bounds)) {
        read_listed(&marks->listed, run, under);
    }
    if (marks->halt_plane != NULL || marks->pass_plane != NULL || marks->extra_plane != NULL) {
        read_planes(marks, map_index(map, (fp_cell){run.left, run.top}),
                    (size_t)(run.right - run.left) + 1, under);
    }
}

pose_marks fp_marks_under(const cell_marks *marks, const fp_unit *unit, fp_pose pose) {
    const stencil *shape = unit_stencil(unit, pose.heading, false);
    const int32_t parity = cell_parity(unit->map->grid, pose.cell);
    pose_marks under = {0};
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        read_run(marks, unit->map, run_box(shape->runs[parity][i], pose.cell), &under);
    }
    return under;
}

pose_marks fp_marks_at(const cell_marks *marks, const fp_map *map, fp_cell cell) {
    pose_marks here = {0};
    read_run(marks, map, box_of(cell), &here);
    return here;
}
