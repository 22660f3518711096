/* Two floods over the counts of impassable cells or over a draft, which can be extended and undone.
 */
#include "explain/connectivity.h"

#include <assert.h>

/* How many poses a flood expands in its turn. */
enum { LEADER_POSES = 32, FOLLOWER_POSES = 2 };

/* A pose is in at most one flood, so the two ends of the queue never cross. */
FP_ALWAYS_INLINE uint32_t *queued(const connectivity *floods, direction way, uint32_t place) {
    return &floods->queue[way == FORWARD ? place : floods->counts->graph.pose_count - 1 - place];
}

FP_ALWAYS_INLINE void mark(connectivity *floods, direction way, fp_pose pose, uint32_t index) {
    assert(floods->draft != NULL || floods->counts->poses[index] == 0);
    if (floods->marks[index] == 0) {
        floods->marks[index] = (uint8_t)(1 + way);
        *queued(floods, way, floods->state.marked[way]++) = pack_pose(pose);
    } else if (floods->marks[index] != 1 + way) {
        floods->state.met = true;
    }
}

static bool meets_more_needs(const obstruction *counts, transition next) {
    need needs[MAX_MORE_NEEDS];
    for (size_t i = fp_cheapest_needs(counts, next, needs); i-- > 0;) {
        if (obstruction_of(counts, needs[i]) != 0) {
            return false;
        }
    }
    return true;
}

/* The moves at a pose that fits, of which is_open picks the legal ones. `drafted` says whether
 * there is a draft, and is a constant where speed matters. */
FP_ALWAYS_INLINE move_cursor moves_at(const connectivity *floods, bool drafted, fp_pose pose,
                                      direction way) {
    return drafted ? legal_moves(&floods->draft->graph, pose, way, ALL_MOVES)
                   : connecting_moves(&floods->counts->graph, pose, way);
}

FP_ALWAYS_INLINE bool is_open(const connectivity *floods, bool drafted, const transition *next) {
    const obstruction *counts = floods->counts;
    return drafted || (obstruction_of(counts, final_need(&counts->graph, next)) == 0 &&
                       counts->poses[next->from_index] == 0 && counts->poses[next->to_index] == 0 &&
                       (!counts->more_needs || meets_more_needs(counts, *next)));
}

/* Marks what lies one open move beyond the flood's next pose. */
FP_ALWAYS_INLINE void expand_next(connectivity *floods, bool drafted, direction way) {
    const fp_pose pose = unpack_pose(*queued(floods, way, floods->state.expanded[way]++));
    move_cursor moves = moves_at(floods, drafted, pose, way);
    for (transition next; next_move(&moves, &next);) {
        const uint32_t index = way == FORWARD ? next.to_index : next.from_index;
        if (floods->marks[index] != 1 + way && is_open(floods, drafted, &next)) {
            mark(floods, way, way == FORWARD ? next.to : next.from, index);
        }
    }
}

/* Adds a pose to a flood that is one open move from it. */
FP_ALWAYS_INLINE void join_flood(connectivity *floods, direction way, fp_pose pose,
                                 uint32_t index) {
    const bool drafted = floods->draft != NULL;
    move_cursor moves = moves_at(floods, drafted, pose, way == FORWARD ? BACKWARD : FORWARD);
    for (transition next; next_move(&moves, &next);) {
        if (floods->marks[way == FORWARD ? next.from_index : next.to_index] == 1 + way &&
            is_open(floods, drafted, &next)) {
            mark(floods, way, pose, index);
            return;
        }
    }
}

/* Adds a pose to each flood that begins at it or has come next to it. */
static void examine(connectivity *floods, fp_pose pose) {
    const obstruction *counts = floods->counts;
    const uint32_t index = pose_index(&counts->graph, pose);
    if (floods->draft != NULL ? !fp_unit_fits(floods->draft->unit, pose)
                              : counts->poses[index] != 0) {
        return;
    }
    if (poses_equal(pose, floods->route->start)) {
        mark(floods, FORWARD, pose, index);
    }
    if (arrives(&floods->route->goal, pack_pose(pose))) {
        mark(floods, BACKWARD, pose, index);
    }
    join_flood(floods, FORWARD, pose, index);
    join_flood(floods, BACKWARD, pose, index);
}

static void adopt(connectivity *floods, direction way, const bit_flood *side) {
    for (size_t word = 0; word < side->words; word++) {
        uint8_t *marks = &floods->marks[64 * word];
        if (side->reached[word] == UINT64_MAX) {
            memset(marks, 1 + (int)way, 64);
            continue;
        }
        for (uint64_t bits = side->reached[word]; bits != 0; bits &= bits - 1) {
            marks[fp_trailing_zeros(bits)] = (uint8_t)(1 + way);
        }
    }
}

bool fp_connectivity_create(const problem *route, obstruction *counts, map_draft *draft,
                            bool adopts, const progress *work, connectivity *made) {
    const pose_graph *graph = &counts->graph;
    const fp_allocator *allocator = unit_allocator(graph->unit);
    *made = (connectivity){.route = route,
                           .counts = counts,
                           .draft = draft,
                           .work = work,
                           .marks = fp_allocate_zeroed(allocator, graph->pose_count, 1),
                           .queue = fp_allocate(allocator, graph->pose_count, sizeof *made->queue)};
    if (made->marks == NULL || made->queue == NULL) {
        return false;
    }
    if (adopts) {
        adopt(made, FORWARD, &route->sides[FORWARD]);
        adopt(made, BACKWARD, &route->sides[BACKWARD]);
        return true;
    }
    examine(made, route->start);
    goal_cursor goals = {0};
    for (fp_pose pose; fp_goal_next(&route->goal, &goals, &pose);) {
        examine(made, pose);
    }
    return true;
}

void fp_connectivity_free(connectivity *floods) {
    const fp_allocator *allocator = unit_allocator(floods->counts->graph.unit);
    fp_deallocate(allocator, floods->marks);
    fp_deallocate(allocator, floods->queue);
}

/* Adds `change` to every count, or with `skips` to every other, unless it is NEVER_CLEAR. True if
 * one of them is now 0. It has no branch, so that the compiler can vectorise it. */
static bool add_to_counts(uint16_t *counts, int32_t length, bool skips, int change) {
    uint16_t cleared = 0;
    uint16_t odd = 0;
    for (int32_t x = 0; x < length; x++, odd++) {
        const uint16_t changes = (uint16_t)((counts[x] != NEVER_CLEAR) & ~(odd & skips));
        counts[x] = (uint16_t)(counts[x] + changes * (uint16_t)change);
        cleared |= changes & (counts[x] == 0);
    }
    return cleared;
}

static void examine_around(connectivity *floods, need area) {
    fp_pose poses[MAX_AFFECTED];
    for (size_t i = fp_affected_poses(&floods->counts->graph, area, poses); i-- > 0;) {
        if (graph_holds(&floods->counts->graph, poses[i])) {
            examine(floods, poses[i]);
        }
    }
}

/* Changes the count of each pose, or sweep, of this heading that lies on the cell. */
static void recount(connectivity *floods, fp_cell cell, int32_t heading, bool sweep, int change) {
    const pose_graph *graph = &floods->counts->graph;
    const fp_map *map = graph->unit->map;
    const stencil *shape = need_stencil(graph, (need){.pose.heading = heading, .sweep = sweep});
    uint16_t *counts = sweep ? floods->counts->sweeps : floods->counts->poses;
    const bool by_column = shifts_columns(map->grid);
    for (size_t i = 0; i < shape->counts[0] + shape->counts[1]; i++) {
        const stencil_run run = shape->runs[0][i];
        const int32_t parity = i >= shape->counts[0];
        const int32_t y = cell.y - run.dy;
        if (y < 0 || y >= map->height || (!by_column && (y & 1) != parity)) {
            continue;
        }
        int32_t first = greater(cell.x - run.dx - run.length + 1, 0);
        first += by_column && (first & 1) != parity;
        const int32_t last = lesser(cell.x - run.dx, map->width - 1);
        const uint32_t row_index = pose_index(graph, (fp_pose){{0, y}, heading});
        uint16_t *row = &counts[row_index];
        const bool cleared =
            first <= last && add_to_counts(&row[first], last - first + 1, by_column, change);
        for (int32_t x = first; cleared && x <= last; x += 1 + by_column) {
            if (row[x] == 0) {
                examine_around(floods, (need){{{x, y}, heading}, row_index + (uint32_t)x, sweep});
            }
        }
    }
}

static void recount_cell(connectivity *floods, fp_cell cell, int change) {
    const pose_graph *graph = &floods->counts->graph;
    for (int32_t heading = graph->first_heading; heading <= graph->last_heading; heading++) {
        recount(floods, cell, heading, false, change);
        if (floods->counts->sweeps != NULL) {
            recount(floods, cell, heading, true, change);
        }
    }
}

static void examine_box(connectivity *floods, cell_box anchors) {
    const pose_graph *graph = &floods->counts->graph;
    for (int32_t heading = graph->first_heading; heading <= graph->last_heading; heading++) {
        for (int32_t y = anchors.top; y <= anchors.bottom; y++) {
            for (int32_t x = anchors.left; x <= anchors.right; x++) {
                examine(floods, (fp_pose){{x, y}, heading});
            }
        }
    }
}

static void set_obstacles(connectivity *floods, obstacle_list obstacles, bool cleared) {
    for (size_t i = 0; i < obstacles.count; i++) {
        if (floods->draft == NULL) {
            recount_cell(floods, obstacles.items[i].cell, cleared ? -1 : 1);
            continue;
        }
        const cell_box changed = fp_draft_set(floods->draft, obstacles.items[i], cleared);
        if (cleared) {
            examine_box(floods, changed);
        }
    }
}

void fp_connectivity_clear(connectivity *floods, obstacle_list obstacles) {
    set_obstacles(floods, obstacles, true);
}

void fp_connectivity_restore(connectivity *floods, obstacle_list obstacles,
                             connectivity_state before) {
    set_obstacles(floods, obstacles, false);
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        assert(before.marked[way] <= floods->state.marked[way]);
        for (uint32_t place = before.marked[way]; place < floods->state.marked[way]; place++) {
            const fp_pose pose = unpack_pose(*queued(floods, way, place));
            floods->marks[pose_index(&floods->counts->graph, pose)] = 0;
        }
    }
    floods->state = before;
}

static bool is_exhausted(const connectivity *floods, direction way) {
    return floods->state.expanded[way] == floods->state.marked[way];
}

/* The flood that was exhausted last time is the likelier to be so again, and the other's work is
 * then wasted. So the leader takes longer turns. */
FP_ALWAYS_INLINE void take_turn(connectivity *floods, bool drafted, direction way) {
    for (int left = floods->state.leader == way ? LEADER_POSES : FOLLOWER_POSES;
         left > 0 && !is_exhausted(floods, way); left--) {
        expand_next(floods, drafted, way);
    }
}

static void take_turns_on_draft(connectivity *floods) {
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        take_turn(floods, true, way);
    }
}

/* Expands the floods by turns until they meet, or `limit` of them are exhausted. */
static void grow(connectivity *floods, int limit) {
    for (size_t round = 1; !floods->state.met && !floods->cancelled &&
                           is_exhausted(floods, FORWARD) + is_exhausted(floods, BACKWARD) < limit;
         round++) {
        if (floods->draft == NULL) {
            take_turn(floods, false, FORWARD);
            take_turn(floods, false, BACKWARD);
        } else {
            take_turns_on_draft(floods);
        }
        floods->cancelled =
            round % (PROGRESS_SLICE / LEADER_POSES) == 0 && progress_check(floods->work) != FP_OK;
    }
    if (!is_exhausted(floods, floods->state.leader)) {
        floods->state.leader = floods->state.leader == FORWARD ? BACKWARD : FORWARD;
    }
}

bool fp_is_connected(connectivity *floods) {
    grow(floods, 1);
    return floods->state.met;
}

void fp_connectivity_finish(connectivity *floods) {
    grow(floods, 2);
}

fp_pose fp_marked_pose(const connectivity *floods, direction way, uint32_t place) {
    return unpack_pose(*queued(floods, way, place));
}
