/* The areas that moves need, and the counts of impassable cells in them. The counts come from
 * running sums along each row of the map, with one subtraction for each run of a stencil. */
#include "moves/needs.h"

#include <assert.h>

static uint32_t count_front(const fp_unit *unit, int32_t heading, int32_t parity, move step) {
    const fp_grid grid = unit->map->grid;
    const fp_offset moved = fp_grid_between(
        grid, (fp_cell){parity, parity}, (fp_cell){parity + step_x[step], parity + step_y[step]});
    const fp_offset ahead = fp_grid_turn(grid, moved, -shape_turns(unit, heading));
    uint32_t count = 0;
    for (size_t i = 0; i < unit->offset_count; i++) {
        const fp_offset offset = {unit->offsets[i].a + ahead.a, unit->offsets[i].b + ahead.b};
        count += !fp_shape_has(&unit->def.shape, offset);
    }
    return count;
}

void fp_fronts_measure(step_fronts *fronts, const fp_unit *unit) {
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        for (int32_t parity = 0; parity < 2; parity++) {
            for (move step = 0; step < STEP_COUNT; step++) {
                fronts->cells[heading][parity][step] = count_front(unit, heading, parity, step);
            }
        }
    }
}

size_t fp_more_needs(const pose_graph *graph, transition next, need needs[MAX_MORE_NEEDS],
                     bool *either) {
    const fp_unit *unit = graph->unit;
    const fp_corners corners = unit->def.rules.corners;
    size_t count = 0;
    *either = false;
    for (int32_t part = 1; is_arc(next.made) && part <= graph->run; part++) {
        needs[count++] = pose_need(graph, part_end(graph, &next, part));
    }
    if (next.made < MOVE_SOUTH_EAST || next.made >= STEP_COUNT || graph->grid != FP_GRID_SQUARE ||
        corners == FP_CORNERS_ALWAYS) {
        return count;
    }
    const fp_cell sides[2] = {{next.to.cell.x, next.from.cell.y},
                              {next.from.cell.x, next.to.cell.y}};
    for (size_t i = 0; i < 2; i++) {
        if (!tracks_edges(unit) || fp_fit_way_round(unit, unit->fit.poses[next.from.heading],
                                                    (ptrdiff_t)plane_index(unit, next.from.cell),
                                                    next.made, i == 0, true) &
                                       1) {
            needs[count++] = pose_need(graph, (fp_pose){sides[i], next.from.heading});
        }
    }
    *either = count == 2 && corners == FP_CORNERS_ONE;
    return count;
}

size_t fp_affected_poses(const pose_graph *graph, need area, fp_pose poses[MAX_AFFECTED]) {
    size_t count = 0;
    poses[count++] = area.pose;
    if (area.sweep) {
        poses[count++] = turned(graph, area.pose, MOVE_TURN_RIGHT, FORWARD);
        /* The arcs that turn here, either way, from ahead or from behind. */
        for (size_t end = 0; graph->run > 0 && end < 2; end++) {
            poses[count++] = fp_pose_ahead(graph, poses[end], graph->run);
            poses[count++] = fp_pose_ahead(graph, poses[end], -graph->run);
        }
        return count;
    }
    for (move step = 0; graph->unit->fit.steps.sides_needed > 0 && step < MOVE_SOUTH_EAST; step++) {
        poses[count++] = move_end(graph, area.pose, step, FORWARD);
    }
    for (int32_t steps = -graph->run; graph->run > 0 && steps <= graph->run; steps++) {
        const fp_pose along = fp_pose_ahead(graph, area.pose, steps);
        if (steps != 0) {
            poses[count++] = along;
        }
        poses[count++] = turned(graph, along, MOVE_TURN_RIGHT, FORWARD);
        poses[count++] = turned(graph, along, MOVE_TURN_LEFT, FORWARD);
    }
    return count;
}

/* Writes how many impassable cells of a row lie left of each column, and returns the total. */
static uint16_t sum_row(const fp_unit *unit, int32_t y, uint16_t *sums) {
    const uint64_t *passable = &unit->fit.passable[fit_row(unit, y)];
    const size_t width = (size_t)unit->map->width;
    uint16_t total = sums[0] = 0;
    for (size_t first = 0; first <= width; first += 64) {
        const size_t end = first + 64 <= width ? first + 64 : width + 1;
        const uint64_t on_map =
            (UINT64_MAX >> (first + 64 - end)) & (UINT64_MAX << (first == 0 ? 1 : 0));
        const uint64_t walls = ~passable[first / 64] & on_map;
        for (size_t bit = first; walls == 0 && bit < end; bit++) {
            sums[bit] = total;
        }
        for (size_t bit = first; walls != 0 && bit < end; bit++) {
            sums[bit] = total = (uint16_t)(total + (walls >> bit % 64 & 1));
        }
    }
    return total;
}

/* The counts of one heading's poses or sweeps whose anchors have one parity. */
typedef struct count_plane {
    const stencil *shape;
    int32_t parity;
    cell_box on_map;  /* the anchors at which all of the stencil is; `left` has the parity */
    bool by_column;   /* whether parity is that of the column, and not of the row */
    uint16_t *origin; /* the count of cell (0, 0) */
    size_t stride;
} count_plane;

static count_plane plane_of(obstruction *made, int32_t heading, bool sweep, int32_t parity) {
    const pose_graph *graph = &made->graph;
    const fp_map *map = graph->unit->map;
    const need corner = {{{0, 0}, heading}, .sweep = sweep};
    count_plane plane = {.shape = need_stencil(graph, corner),
                         .parity = parity,
                         .by_column = shifts_columns(map->grid),
                         .origin =
                             &(sweep ? made->sweeps : made->poses)[pose_index(graph, corner.pose)],
                         .stride = graph->unit->stride};
    plane.on_map = fp_stencil_anchors(plane.shape, parity, map->width, map->height);
    plane.on_map.left += plane.by_column & (plane.on_map.left ^ parity);
    return plane;
}

/* NULL if the row has none of the plane's anchors. */
static uint16_t *row_of(const count_plane *plane, int32_t y) {
    const bool held = y >= plane->on_map.top && y <= plane->on_map.bottom &&
                      (plane->by_column || (y & 1) == plane->parity);
    return held ? plane->origin + (size_t)y * plane->stride : NULL;
}

static void zero_row(const count_plane *plane, int32_t y) {
    uint16_t *counts = row_of(plane, y);
    const cell_box *anchors = &plane->on_map;
    if (counts == NULL || anchors->left > anchors->right) {
        return;
    }
    if (!plane->by_column) {
        memset(&counts[anchors->left], 0,
               (size_t)(anchors->right - anchors->left + 1) * sizeof *counts);
        return;
    }
    for (int32_t x = anchors->left; x <= anchors->right; x += 2) {
        counts[x] = 0;
    }
}

/* Adds the impassable cells of a row of the map to each count whose stencil has a run in it. */
static void add_row(const count_plane *plane, int32_t y, const uint16_t *sums) {
    const int32_t spacing = plane->by_column ? 2 : 1;
    for (size_t i = 0; i < plane->shape->counts[plane->parity]; i++) {
        const stencil_run run = plane->shape->runs[plane->parity][i];
        uint16_t *counts = row_of(plane, y - run.dy);
        for (int32_t x = plane->on_map.left; counts != NULL && x <= plane->on_map.right;
             x += spacing) {
            counts[x] = (uint16_t)(counts[x] + sums[x + run.dx + run.length] - sums[x + run.dx]);
        }
    }
}

static fp_error count_heading(obstruction *made, int32_t heading, bool sweep,
                              const progress *work) {
    const fp_unit *unit = made->graph.unit;
    const count_plane planes[2] = {plane_of(made, heading, sweep, 0),
                                   plane_of(made, heading, sweep, 1)};
    for (int32_t y = 0; y < unit->map->height; y++) {
        zero_row(&planes[0], y);
        zero_row(&planes[1], y);
    }
    uint16_t sums[FP_MAX_SIDE + 1];
    for (int32_t y = 0; y < unit->map->height; y++) {
        if (sum_row(unit, y, sums) > 0) {
            add_row(&planes[0], y, sums);
            add_row(&planes[1], y, sums);
        }
        if (y % 64 == 0 && progress_check(work) != FP_OK) {
            return FP_ERROR_CANCELLED;
        }
    }
    return FP_OK;
}

/* Every count is NEVER_CLEAR until it is worked out. */
static uint16_t *create_counts(const pose_graph *graph) {
    uint16_t *counts = fp_allocate(unit_allocator(graph->unit), graph->pose_count, sizeof *counts);
    return counts == NULL ? NULL : memset(counts, UINT8_MAX, graph->pose_count * sizeof *counts);
}

static void close_blocked(obstruction *made, const fp_query *query, int32_t heading, bool sweep) {
    const pose_graph *graph = &made->graph;
    const stencil *shape = need_stencil(graph, (need){.pose.heading = heading, .sweep = sweep});
    uint16_t *counts = sweep ? made->sweeps : made->poses;
    for (size_t i = 0; i < query->blocked_count; i++) {
        cover_cursor anchors = anchors_covering(shape, graph->unit->map, query->blocked[i]);
        for (fp_cell anchor; fp_next_covering(&anchors, &anchor);) {
            counts[pose_index(graph, (fp_pose){anchor, heading})] = NEVER_CLEAR;
        }
    }
}

fp_error fp_obstruction_create(const pose_graph *graph, const fp_query *query, const progress *work,
                               obstruction *made) {
    *made = (obstruction){.graph = *graph, .more_needs = has_more_needs(graph)};
    const bool turns = graph->unit->def.turns;
    made->poses = create_counts(graph);
    made->sweeps = turns ? create_counts(graph) : NULL;
    fp_error error =
        made->poses == NULL || (turns && made->sweeps == NULL) ? FP_ERROR_MEMORY : FP_OK;
    for (int32_t heading = graph->first_heading; heading <= graph->last_heading && error == FP_OK;
         heading++) {
        error = count_heading(made, heading, false, work);
        close_blocked(made, query, heading, false);
        if (turns && error == FP_OK) {
            error = count_heading(made, heading, true, work);
            close_blocked(made, query, heading, true);
        }
    }
    return error;
}

void fp_obstruction_free(obstruction *counts) {
    fp_deallocate(unit_allocator(counts->graph.unit), counts->poses);
    fp_deallocate(unit_allocator(counts->graph.unit), counts->sweeps);
}

size_t fp_cheapest_needs(const obstruction *counts, transition next, need needs[MAX_MORE_NEEDS]) {
    bool either = false;
    const size_t count = fp_more_needs(&counts->graph, next, needs, &either);
    if (!either) {
        return count;
    }
    needs[0] = needs[obstruction_of(counts, needs[1]) < obstruction_of(counts, needs[0])];
    return 1;
}

blocker_cursor fp_blockers_of(const obstruction *counts, need area) {
    assert(obstruction_of(counts, area) != NEVER_CLEAR);
    const fp_unit *unit = counts->graph.unit;
    const stencil *shape = need_stencil(&counts->graph, area);
    const int32_t parity = cell_parity(unit->map->grid, area.pose.cell);
    return (blocker_cursor){unit, area.pose.cell, shape->runs[parity],
                            shape->runs[parity] + shape->counts[parity], 0};
}

bool fp_next_blocker(blocker_cursor *cursor, fp_cell *cell) {
    const fp_unit *unit = cursor->unit;
    for (; cursor->run < cursor->end; cursor->run++, cursor->along = 0) {
        const fp_cell first = {cursor->anchor.x + cursor->run->dx,
                               cursor->anchor.y + cursor->run->dy};
        const uint8_t *kinds = &unit->map->cells[map_index(unit->map, first)];
        for (int32_t along = cursor->along; along < cursor->run->length; along++) {
            if (unit->def.costs[kinds[along]] == FP_IMPASSABLE) {
                *cell = (fp_cell){first.x + along, first.y};
                cursor->along = along + 1;
                return true;
            }
        }
    }
    return false;
}
