/* The steps that a jump is made of. */
#include "moves/scan.h"

static int32_t sign_of(int32_t value) {
    return (value > 0) - (value < 0);
}

FP_ALWAYS_INLINE jump_legs legs_between(fp_grid grid, bool four, lane_place from, lane_place to) {
    const int32_t along = to.along - from.along;
    const int32_t lanes = abs(to.lane - from.lane);
    const int32_t side = sign_of(to.lane - from.lane);
    if (grid != FP_GRID_SQUARE) {
        if (along >= lanes) {
            return (jump_legs){{{2, 0}, (along - lanes) / 2}, {{1, side}, lanes}};
        }
        return along >= -lanes ? (jump_legs){{{-1, side}, (lanes - along) / 2},
                                             {{1, side}, (lanes + along) / 2}}
                               : (jump_legs){{{-1, side}, lanes}, {{-2, 0}, (-along - lanes) / 2}};
    }
    const int32_t cells = abs(along) / 2;
    const int32_t way = 2 * sign_of(along);
    if (four) {
        return (jump_legs){{{way, 0}, cells}, {{0, side}, lanes}};
    }
    return (jump_legs){{{way, side}, lesser(cells, lanes)},
                       {{cells > lanes ? way : 0, cells > lanes ? 0 : side}, abs(cells - lanes)}};
}

jump_legs fp_jump_legs(const fp_unit *unit, lane_place from, lane_place to) {
    return legs_between(unit->map->grid, has_four_moves(unit), from, to);
}

int32_t fp_clear_steps(const pose_graph *graph, lane_place from, leg wanted) {
    const bool diagonal =
        graph->grid == FP_GRID_SQUARE && wanted.step.along != 0 && wanted.step.lane != 0;
    lane_scanner at = lane_scanner_at(graph, shifts_columns(graph->grid), from);
    for (int32_t count = 0; count < wanted.count; count++) {
        const bool corners =
            !diagonal ||
            (lane_is_open(lane_scanner_after(at, (lane_place){wanted.step.along, 0})) &&
             lane_is_open(lane_scanner_after(at, (lane_place){0, wanted.step.lane})));
        at = lane_scanner_after(at, wanted.step);
        if (!corners || !lane_is_open(at)) {
            return count;
        }
    }
    return wanted.count;
}

fp_pose fp_jump_part_end(const pose_graph *graph, transition jump, int32_t part) {
    const lane_place from = place_of_cell(graph->grid, jump.from.cell);
    const jump_legs legs =
        fp_jump_legs(graph->unit, from, place_of_cell(graph->grid, jump.to.cell));
    const int32_t run = lesser(part, legs.run.count);
    const lane_place end =
        place_after(place_after(from, legs.run.step, run), legs.ray.step, part - run);
    return (fp_pose){cell_at_place(shifts_columns(graph->grid), end), jump.to.heading};
}

/* Writes the poses of a leg that ends at `*end`, downward from `poses[*index]`, and leaves both at
 * its start. It may also write below them. */
FP_ALWAYS_INLINE void write_leg(bool columns, leg taken, int32_t heading, lane_place *end,
                                fp_pose *poses, size_t *index) {
    int32_t done = 0;
#if FP_HAS_SSE2
    /* Whole blocks, since a loop that stops at the leg's start is mispredicted there. A pose is
     * stored with the heading of the one before it, from twice each number. */
    enum { BLOCK = 8 };
    if (*index >= (size_t)taken.count + BLOCK) {
        const fp_cell cell = cell_at_place(columns, (lane_place){2 * end->along, 2 * end->lane});
        const fp_cell step =
            cell_at_place(columns, (lane_place){2 * taken.step.along, 2 * taken.step.lane});
        __m128i pose = _mm_setr_epi32(2 * heading, cell.x, cell.y, 2 * heading);
        do {
            FP_UNROLL(8)
            for (size_t i = 0; i < BLOCK; i++) {
                _mm_storeu_si128((void *)&poses[*index - (size_t)done - i - 1].heading,
                                 _mm_srai_epi32(pose, 1));
                pose = _mm_sub_epi32(pose, _mm_setr_epi32(0, step.x, step.y, 0));
            }
            done += BLOCK;
        } while (done < taken.count);
    }
#endif
    for (; done < taken.count; done++) {
        poses[*index - (size_t)done] =
            (fp_pose){cell_at_place(columns, place_after(*end, taken.step, -done)), heading};
    }
    *end = place_after(*end, taken.step, -taken.count);
    *index -= (size_t)taken.count;
}

FP_ALWAYS_INLINE size_t write_jumps(fp_grid grid, bool four, jump_chain chain, fp_pose *poses,
                                    size_t capacity) {
    const fp_pose last = unpack_pose(chain.poses[chain.last]);
    size_t length = 1;
    fp_cell to = last.cell;
    for (uint32_t at = chain.last; chain.parents[at] != at; at = chain.parents[at]) {
        const fp_cell from = unpack_pose(chain.poses[chain.parents[at]]).cell;
        length += (size_t)steps_between(grid, four, from, to);
        to = from;
    }
    if (length > capacity) {
        return length;
    }
    size_t index = length - 1;
    lane_place end = place_of_cell(grid, last.cell);
    for (uint32_t at = chain.last; chain.parents[at] != at; at = chain.parents[at]) {
        const fp_cell from = unpack_pose(chain.poses[chain.parents[at]]).cell;
        const jump_legs legs = legs_between(grid, four, place_of_cell(grid, from), end);
        write_leg(shifts_columns(grid), legs.ray, last.heading, &end, poses, &index);
        write_leg(shifts_columns(grid), legs.run, last.heading, &end, poses, &index);
    }
    poses[0] = (fp_pose){to, last.heading};
    return length;
}

size_t fp_write_jumps(const fp_unit *unit, jump_chain chain, fp_pose *poses, size_t capacity) {
    const fp_grid grid = unit->map->grid;
    return grid != FP_GRID_SQUARE ? write_jumps(grid, false, chain, poses, capacity)
           : has_four_moves(unit) ? write_jumps(FP_GRID_SQUARE, true, chain, poses, capacity)
                                  : write_jumps(FP_GRID_SQUARE, false, chain, poses, capacity);
}

/* Where jump point search and A* take about as long. A few walls on a small map do not count. */
enum { CELLS_AN_OBSTACLE = 70, CORNERS_A_HUNDRED_CELLS = 60, FEW = 4 };

static size_t passable_cells(const fp_unit *unit) {
    size_t count = 0;
    for (size_t i = 0; i < unit->passable_count; i++) {
        count += unit->map->counts[unit->passable_kinds[i]];
    }
    return count;
}

bool fp_is_dotted(const fp_unit *unit, size_t more) {
    return unit->fit.roughness.peaks + more > FEW + passable_cells(unit) / CELLS_AN_OBSTACLE;
}

bool fp_is_jagged(const fp_unit *unit) {
    return unit->fit.roughness.corners >
           (FEW + passable_cells(unit) / 100) * CORNERS_A_HUNDRED_CELLS;
}
