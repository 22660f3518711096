#include "search/path.h"

#include "moves/describe.h"

#include <assert.h>

bool fp_search_is_partial(const fp_search *search) {
    return search->query.nearest &&
           (search->status == FP_STATUS_NO_PATH || search->status == FP_STATUS_GOAL_BLOCKED);
}

bool fp_path_end(const fp_search *search, fp_pose *end) {
    const bool found = search->status == FP_STATUS_FOUND;
    *end = unpack_pose(found ? search->last_pose : search->nearest.pose);
    return found || fp_search_is_partial(search);
}

static size_t path_length(const fp_search *search, fp_pose pose) {
    size_t length = 1;
    while (!poses_equal(pose, search->query.start)) {
        const edge arrival = arrival_at(search, pose);
        length += (size_t)edge_parts(&search->graph, &arrival);
        pose = arrival.from;
    }
    return length;
}

/* Writes the poses after a jump's start: a run of diagonal steps, then one of straight steps. */
static void write_jump(const edge *jump, int32_t parts, fp_pose *poses) {
    const fp_cell to = jump->to.cell;
    fp_pose pose = jump->from;
    for (int32_t part = 0; part < parts;) {
        const fp_cell way = {(to.x > pose.cell.x) - (to.x < pose.cell.x),
                             (to.y > pose.cell.y) - (to.y < pose.cell.y)};
        const int32_t diagonals = lesser(abs(to.x - pose.cell.x), abs(to.y - pose.cell.y));
        for (const int32_t end = diagonals > 0 ? diagonals : parts; part < end; part++) {
            pose.cell = (fp_cell){pose.cell.x + way.x, pose.cell.y + way.y};
            poses[part] = pose;
        }
    }
}

/* Writes the path from its end in one walk, and turns it round. That takes moves of one part each,
 * and room for them all; otherwise it returns 0. */
static size_t write_short_moves(const fp_search *search, fp_pose pose, fp_pose *poses,
                                size_t capacity) {
    const pose_graph *graph = &search->graph;
    uint32_t index = pose_index(graph, pose);
    for (size_t length = 0; length < capacity;) {
        poses[length++] = pose;
        const move made = record_move(&search->nodes, index);
        if (made == MOVE_NONE) {
            for (size_t first = 0, last = length - 1; first < last; first++, last--) {
                const fp_pose swapped = poses[first];
                poses[first] = poses[last];
                poses[last] = swapped;
            }
            return length;
        }
        const edge arrival = edge_at(graph, pose, index, made, BACKWARD);
        pose = arrival.from;
        index = arrival.from_index;
    }
    return 0;
}

size_t fp_search_path_to(const fp_search *search, fp_pose pose, fp_pose *poses, size_t capacity) {
    assert(poses != NULL || capacity == 0);
    if (!has_seen(search, pose)) {
        return 0;
    }
    if (!search->mode.jumps && !search->mode.long_moves) {
        const size_t written = write_short_moves(search, pose, poses, capacity);
        if (written > 0) {
            return written;
        }
    }
    const size_t length = path_length(search, pose);
    if (capacity == 0) {
        return length;
    }
    for (size_t index = length - 1; index > 0;) {
        const edge arrival = arrival_at(search, pose);
        int32_t part = edge_parts(&search->graph, &arrival);
        if (arrival.made == MOVE_JUMP && index < capacity) {
            index -= (size_t)part;
            write_jump(&arrival, part, &poses[index + 1]);
            part = 0;
        }
        for (; part > 0; part--, index--) {
            if (index < capacity) {
                poses[index] = edge_part_end(&search->graph, &arrival, part);
            }
        }
        pose = arrival.from;
    }
    poses[0] = pose;
    return length;
}

size_t fp_search_path(const fp_search *search, fp_pose *poses, size_t capacity) {
    fp_pose end;
    return fp_path_end(search, &end) ? fp_search_path_to(search, end, poses, capacity) : 0;
}

size_t fp_search_moves(const fp_search *search, fp_move *moves, size_t capacity) {
    assert(moves != NULL || capacity == 0);
    const pose_graph *graph = &search->graph;
    fp_pose pose;
    const size_t length = fp_path_end(search, &pose) ? path_length(search, pose) : 0;
    if (length == 0 || capacity == 0) {
        return length;
    }
    for (size_t index = length - 1; index > 0;) {
        const edge arrival = arrival_at(search, pose);
        for (int32_t part = edge_parts(graph, &arrival); part > 0; part--, index--) {
            if (index < capacity) {
                moves[index] = fp_describe_move(graph, fp_edge_part(graph, arrival, part));
            }
        }
        pose = arrival.from;
    }
    moves[0] = (fp_move){.kind = FP_MOVE_NONE, .to = pose};
    return length;
}

double fp_search_cost(const fp_search *search) {
    fp_pose pose;
    if (!fp_path_end(search, &pose)) {
        return 0;
    }
    /* After an edit the terrain under the path may differ, so only the search's own sum is left. */
    if (search->map_edits != search->graph.unit->map->edits) {
        return fp_search_node(search, pose).g;
    }
    double cost = 0;
    while (!poses_equal(pose, search->query.start)) {
        const edge arrival = arrival_at(search, pose);
        cost += move_cost(&search->graph, &arrival);
        pose = arrival.from;
    }
    return cost;
}
