#include "search/lone_ways.h"

#include "base/cells.h"
#include "search/recording.h"

enum { STEPS_A_SLICE = 1 << 12 };

uint32_t lone_ticks(const lone_ways *ways, size_t unit) {
    return (uint32_t)(ways->firsts[unit + 1] - ways->firsts[unit] - 1);
}

fp_pose lone_pose(const lone_ways *ways, size_t unit, uint32_t tick) {
    const uint32_t last = lone_ticks(ways, unit);
    return ways->steps[ways->firsts[unit] + (tick < last ? tick : last)].pose;
}

size_t first_collision_from(const lone_ways *ways, uint32_t tick) {
    size_t first = 0;
    for (size_t end = ways->collision_count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (ways->collisions[middle].tick < tick) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

/* Finding the ways. */

/* Links come last among the moves, so one that is not in the list is a link. */
static fp_move_kind move_between(const fp_unit *unit, fp_pose from, fp_pose to) {
    fp_move moves[16];
    const size_t count = fp_unit_moves(unit, from, moves, COUNT_OF(moves));
    for (size_t i = 0; i < count && i < COUNT_OF(moves); i++) {
        if (same_pose(moves[i].to, to)) {
            return moves[i].kind;
        }
    }
    return FP_MOVE_LINK;
}

static bool keep_way(lone_ways *ways, const fp_group *group) {
    const fp_unit *unit = member_unit(group, ways->found);
    const size_t first = ways->firsts[ways->found];
    pose_list path = {0};
    const bool read = fp_search_status(ways->search) != FP_STATUS_FOUND ||
                      pose_list_read(&path, ways->search, fp_search_last_step(ways->search).pose);
    const size_t count = path.count > 0 ? path.count : 1;
    lone_step *steps =
        read ? grown(ways->steps, &ways->step_capacity, first + count, sizeof *steps) : NULL;
    if (steps != NULL) {
        ways->steps = steps;
        steps[first] = (lone_step){member_route(group, ways->found)->start, FP_MOVE_NONE};
        for (size_t i = 1; i < path.count; i++) {
            steps[first + i] =
                (lone_step){path.poses[i], move_between(unit, path.poses[i - 1], path.poses[i])};
        }
        ways->firsts[++ways->found] = first + count;
        ways->ticks = count - 1 > ways->ticks ? (uint32_t)(count - 1) : ways->ticks;
    }
    free(path.poses);
    return steps != NULL;
}

static bool search_next_way(lone_ways *ways, const fp_group *group) {
    if (!ways->is_searching) {
        const fp_query query = fp_route_query(member_route(group, ways->found));
        if (fp_search_begin(ways->search, member_unit(group, ways->found), &query) != FP_OK) {
            return false;
        }
    }
    const fp_status status = fp_search_advance(ways->search, STEPS_A_SLICE);
    ways->is_searching = status == FP_STATUS_SEARCHING;
    return ways->is_searching || (status != FP_STATUS_OUT_OF_MEMORY && keep_way(ways, group));
}

/* Finding the collisions. Each tick's units are sorted by column, so that only those which are
 * near each other are tested. */

typedef struct mover {
    uint32_t unit;
    fp_pose from;
    fp_move move;
} mover;

static int by_column(const void *first, const void *second) {
    const mover *a = first;
    const mover *b = second;
    const int32_t apart = a->move.to.cell.x - b->move.to.cell.x;
    return apart != 0 ? apart : (a->unit > b->unit) - (a->unit < b->unit);
}

/* Two units whose anchors end a tick further apart than this cannot have collided in it. */
static int32_t widest_collision(const fp_group *group) {
    int32_t reach = 0;
    for (size_t kind = 0; kind < group->unit_count; kind++) {
        fp_offset offsets[FP_MAX_SHAPE_CELLS];
        const size_t count = group->units[kind] == NULL
                                 ? 0
                                 : fp_shape_offsets(&fp_unit_definition(group->units[kind])->shape,
                                                    offsets, FP_MAX_SHAPE_CELLS);
        for (size_t i = 0; i < count; i++) {
            reach = greater(reach, abs(offsets[i].a) + abs(offsets[i].b));
        }
    }
    return 2 * reach + 4;
}

static bool test_pair(lone_ways *ways, const fp_group *group, const mover *a, const mover *b) {
    const fp_unit *first = member_unit(group, a->unit);
    const fp_unit *second = member_unit(group, b->unit);
    const fp_move waits[] = {{.to = a->from}, {.to = b->from}};
    collision met = {ways->ticks_checked, {a->unit, b->unit}, {0, 0}};
    if (ways->collision_count == MOST_COLLISIONS ||
        !fp_moves_collide(first, a->from, &a->move, second, b->from, &b->move, &met.place) ||
        (met.tick > 0 &&
         fp_moves_collide(first, a->from, &waits[0], second, b->from, &waits[1], NULL))) {
        return true;
    }
    collision *all =
        grown(ways->collisions, &ways->collision_capacity, ways->collision_count + 1, sizeof *all);
    if (all != NULL) {
        ways->collisions = all;
        all[ways->collision_count++] = met;
    }
    return all != NULL;
}

/* In tick 0 all wait, which finds the starts that overlap. */
static bool check_next_tick(lone_ways *ways, const fp_group *group) {
    const uint32_t tick = ways->ticks_checked;
    const int32_t widest = widest_collision(group);
    mover *movers = malloc(group->count * sizeof *movers);
    if (movers == NULL) {
        return false;
    }
    for (uint32_t unit = 0; unit < group->count; unit++) {
        const bool moves = tick <= lone_ticks(ways, unit);
        movers[unit] =
            (mover){unit,
                    lone_pose(ways, unit, tick > 0 ? tick - 1 : 0),
                    {.kind = moves ? ways->steps[ways->firsts[unit] + tick].kind : FP_MOVE_NONE,
                     .to = lone_pose(ways, unit, tick)}};
    }
    qsort(movers, group->count, sizeof *movers, by_column);
    bool whole = true;
    for (size_t i = 0; whole && i < group->count; i++) {
        const fp_cell at = movers[i].move.to.cell;
        for (size_t j = i + 1;
             whole && j < group->count && movers[j].move.to.cell.x - at.x <= widest; j++) {
            whole = abs(movers[j].move.to.cell.y - at.y) > widest ||
                    test_pair(ways, group, &movers[i], &movers[j]);
        }
    }
    free(movers);
    ways->is_whole =
        whole && (++ways->ticks_checked > ways->ticks || ways->collision_count == MOST_COLLISIONS);
    return whole;
}

bool lone_ways_advance(lone_ways *ways, const fp_group *group) {
    if (ways->firsts == NULL) {
        ways->firsts = calloc(group->count + 1, sizeof *ways->firsts);
        return ways->firsts != NULL && fp_search_create(&ways->search) == FP_OK;
    }
    return ways->found < group->count ? search_next_way(ways, group) : check_next_tick(ways, group);
}

void lone_ways_free(lone_ways *ways) {
    fp_search_destroy(ways->search);
    free(ways->steps);
    free(ways->firsts);
    free(ways->collisions);
    *ways = (lone_ways){0};
}
