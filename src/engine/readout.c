/* Reading a search: its poses, its paths and its latest step. */
#include "search_state.h"

#include <stdlib.h>

static size_t index_of(const fp_search *search, fp_pose pose) {
    return record_index(search, search->mode, pose);
}

static bool is_seen(const fp_search *search, fp_pose pose) {
    if (search->status == FP_STATUS_IDLE || !map_holds(search->unit->map, pose.cell)) {
        return false;
    }
    const bool searched = search->mode.turns
                              ? pose.heading >= 0 && pose.heading < search->unit->headings
                              : pose.heading == search->query.start.heading;
    return searched && record_is_seen(&search->nodes, index_of(search, pose));
}

static fp_pose parent_of(const fp_search *search, fp_pose pose) {
    const size_t at = index_of(search, pose);
    if (search->mode.jumps) {
        return unpack_pose(search->nodes.notes[at]);
    }
    return fp_move_apply(search->unit, pose,
                         fp_move_reverse((move)record_move(&search->nodes, at)));
}

fp_node fp_search_node(const fp_search *search, fp_pose pose) {
    if (!is_seen(search, pose)) {
        return (fp_node){.state = FP_NODE_UNSEEN};
    }
    const size_t at = index_of(search, pose);
    const uint64_t g = record_g(&search->nodes, at, search->mode.wide);
    const uint64_t h = fp_goal_estimate(&search->target, pose.cell);
    const double tick = search->table.tick;
    fp_node node = {.state = record_is_closed(&search->nodes, at) ? FP_NODE_CLOSED : FP_NODE_OPEN,
                    .g = (double)g * tick,
                    .h = (double)h * tick,
                    .f = (double)(g + h) * tick,
                    .parent = parent_of(search, pose)};
    if (search->query.algorithm == FP_ALGORITHM_GREEDY) {
        node.f = node.h;
    } else if (search->query.algorithm == FP_ALGORITHM_BFS) {
        node.f = search->nodes.notes[at];
    }
    return node;
}

double fp_search_estimate(const fp_search *search, fp_cell cell) {
    return is_seen(search, search->query.start)
               ? (double)fp_goal_estimate(&search->target, cell) * search->table.tick
               : 0;
}

/* How many moves lie between a pose and its parent. */
static size_t moves_between(fp_pose parent, fp_pose pose) {
    return (size_t)greater(
        greater(abs(pose.cell.x - parent.cell.x), abs(pose.cell.y - parent.cell.y)),
        pose.heading != parent.heading);
}

static int32_t toward(int32_t from, int32_t to, int32_t steps) {
    return to > from ? lesser(from + steps, to) : greater(from - steps, to);
}

size_t fp_search_path_to(const fp_search *search, fp_pose pose, fp_pose *poses, size_t capacity) {
    if (!is_seen(search, pose)) {
        return 0;
    }
    const uint32_t start = pack_pose(search->query.start);
    size_t length = 1;
    for (fp_pose at = pose; pack_pose(at) != start;) {
        const fp_pose parent = parent_of(search, at);
        length += moves_between(parent, at);
        at = parent;
    }
    if (capacity == 0) {
        return length;
    }
    for (size_t index = length - 1; index > 0;) {
        const fp_pose parent = parent_of(search, pose);
        for (int32_t steps = (int32_t)moves_between(parent, pose); steps > 0; steps--, index--) {
            if (index < capacity) {
                poses[index] = (fp_pose){{toward(parent.cell.x, pose.cell.x, steps),
                                          toward(parent.cell.y, pose.cell.y, steps)},
                                         pose.heading};
            }
        }
        pose = parent;
    }
    poses[0] = pose;
    return length;
}

size_t fp_search_path(const fp_search *search, fp_pose *poses, size_t capacity) {
    return search->status == FP_STATUS_FOUND
               ? fp_search_path_to(search, unpack_pose(search->last_pose), poses, capacity)
               : 0;
}

/* Under the rules as given, not their whole-number stand-ins. */
static double real_cost(const fp_search *search, fp_pose parent, fp_pose pose) {
    const fp_unit *unit = search->unit;
    if (parent.heading != pose.heading) {
        return unit->def.turn_cost;
    }
    const fp_rules *rules = &unit->def.rules;
    const int32_t across = abs(pose.cell.x - parent.cell.x);
    const int32_t down = abs(pose.cell.y - parent.cell.y);
    const double length = search->mode.hex ? rules->straight
                                           : lesser(across, down) * rules->diagonal +
                                                 abs(across - down) * rules->straight;
    const uint8_t *ranks = unit->poses[pose.heading]->dearest;
    return length * unit->rank_costs[ranks == NULL ? 0 : ranks[plane_index(unit, pose.cell)]];
}

double fp_search_cost(const fp_search *search) {
    if (search->status != FP_STATUS_FOUND) {
        return 0;
    }
    fp_pose pose = unpack_pose(search->last_pose);
    if (search->map_edits != search->unit->map->edits) {
        return fp_search_node(search, pose).g;
    }
    double cost = 0;
    while (pack_pose(pose) != pack_pose(search->query.start)) {
        const fp_pose parent = parent_of(search, pose);
        cost += real_cost(search, parent, pose);
        pose = parent;
    }
    return cost;
}

/* A previous g of 0 means that the pose did not change: nothing improves on 0. */
static fp_successor successor(const fp_search *search, fp_pose pose, uint64_t previous_g) {
    if (previous_g == 0) {
        return (fp_successor){pose, FP_OUTCOME_SKIPPED, 0};
    }
    if (previous_g == UINT64_MAX || (previous_g == NARROW_LIMIT && !search->last_was_wide)) {
        return (fp_successor){pose, FP_OUTCOME_OPENED, 0};
    }
    return (fp_successor){pose, FP_OUTCOME_IMPROVED, (double)previous_g * search->table.tick};
}

fp_step fp_search_last_step(fp_search *search) {
    fp_step step = {.pose = unpack_pose(search->last_pose), .successors = search->successors};
    const fp_status status = fp_search_status(search);
    if (search->expanded == 0 || (status != FP_STATUS_SEARCHING && status != FP_STATUS_NO_PATH)) {
        return step;
    }
    if (search->mode.jumps) {
        for (size_t i = 0; i < search->jump_count; i++) {
            const jump *landing = &search->jumps[i];
            search->successors[step.successor_count++] =
                successor(search, unpack_pose(landing->pose), landing->previous_g);
        }
        return step;
    }
    /* In the order of the pushes, turns first, so that the last one listed is the newest. */
    const uint32_t legal = fp_moves_from(search->unit, step.pose);
    for (uint32_t i = 0; i < MOVE_COUNT; i++) {
        const move made = (move)((i + STEP_COUNT) % MOVE_COUNT);
        if (legal >> made & 1) {
            search->successors[step.successor_count++] =
                successor(search, fp_move_apply(search->unit, step.pose, made),
                          search->changed_moves >> made & 1 ? search->previous_g[made] : 0);
        }
    }
    return step;
}
