/* Paths, read backward from the moves that a search has recorded, and their waypoints. */
#include "search/search.h"

#include "moves/prices.h"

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
        const transition arrival = arrival_at(search, pose);
        length += (size_t)part_count(&search->graph, &arrival);
        pose = arrival.from;
    }
    return length;
}

/* Writes the poses after a jump's start: a run of diagonal steps, then one of straight steps. */
static void write_jump(const transition *jump, int32_t parts, fp_pose *poses) {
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

/* For a path whose moves have one part each: writes it from its end in one pass, and reverses it.
 * Returns 0 if there is not room for it all. */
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
        const transition arrival = transition_at(graph, pose, index, made, BACKWARD);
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
        const transition arrival = arrival_at(search, pose);
        int32_t part = part_count(&search->graph, &arrival);
        if (arrival.made == MOVE_JUMP && index < capacity) {
            index -= (size_t)part;
            write_jump(&arrival, part, &poses[index + 1]);
            part = 0;
        }
        for (; part > 0; part--, index--) {
            if (index < capacity) {
                poses[index] = part_end(&search->graph, &arrival, part);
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
        const transition arrival = arrival_at(search, pose);
        for (int32_t part = part_count(graph, &arrival); part > 0; part--, index--) {
            if (index < capacity) {
                moves[index] = fp_describe_move(graph, fp_transition_part(graph, arrival, part));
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
    /* After an edit the terrain under the path may differ, so the search's own sum is used. */
    if (search->map_edits != search->graph.unit->map->edits) {
        return fp_search_node(search, pose).g;
    }
    double cost = 0;
    while (!poses_equal(pose, search->query.start)) {
        const transition arrival = arrival_at(search, pose);
        cost += move_cost(&search->graph, &arrival);
        pose = arrival.from;
    }
    return cost;
}

/* Room for the whole path, which is then thinned in place. */
static bool reserve_waypoints(fp_search *search, size_t count) {
    if (count > search->waypoint_capacity) {
        const fp_allocator *allocator = &search->allocator;
        fp_deallocate(allocator, search->waypoints);
        fp_deallocate(allocator, search->stretches);
        search->waypoints = fp_allocate(allocator, count, sizeof *search->waypoints);
        search->stretches = fp_allocate(allocator, count, sizeof *search->stretches);
        search->waypoint_capacity =
            search->waypoints != NULL && search->stretches != NULL ? count : 0;
    }
    return count <= search->waypoint_capacity;
}

/* Writes each pose of the path, and the stretch that leads to it. */
static void read_stretches(fp_search *search, fp_pose pose, size_t count) {
    const pose_graph *graph = &search->graph;
    for (size_t index = count - 1; index > 0;) {
        const transition arrival = arrival_at(search, pose);
        for (int32_t part = part_count(graph, &arrival); part > 0; part--, index--) {
            search->waypoints[index] = part_end(graph, &arrival, part);
            search->stretches[index] = fp_stretch_of(graph, arrival, part);
        }
        pose = arrival.from;
    }
    search->waypoints[0] = pose;
    search->stretches[0] = (stretch){0};
}

/* Each pose of the path joins the waypoints in turn, and first removes those before it that a slide
 * can pass over. So of any three in a row, the middle one has been found needed. Turns and links
 * have stretches of no length, and always stay. */
fp_error fp_search_smooth(fp_search *search, fp_waypoints *waypoints) {
    fp_pose end;
    if (!fp_path_end(search, &end)) {
        *waypoints = (fp_waypoints){0};
        return FP_OK;
    }
    const size_t length = fp_search_path(search, NULL, 0);
    if (!reserve_waypoints(search, length)) {
        return FP_ERROR_MEMORY;
    }
    read_stretches(search, end, length);
    const fp_unit *unit = search->graph.unit;
    fp_pose *poses = search->waypoints;
    stretch *stretches = search->stretches;
    size_t count = 1;
    for (size_t i = 1; i < length; i++) {
        stretch last = stretches[i];
        while (last.length > 0 && stretches[count - 1].length > 0) {
            const stretch joined = {.length = last.length + stretches[count - 1].length,
                                    .cost = last.cost + stretches[count - 1].cost,
                                    .run = last.run + stretches[count - 1].run};
            if (!fp_slide_replaces(unit, poses[count - 2], poses[i], joined)) {
                break;
            }
            last = joined;
            count--;
        }
        poses[count] = poses[i];
        stretches[count++] = last;
    }
    *waypoints = (fp_waypoints){.poses = poses, .count = count};
    for (size_t i = 1; i < count; i++) {
        const fp_offset along = fp_grid_between(unit->map->grid, poses[i - 1].cell, poses[i].cell);
        waypoints->length += stretches[i].length > 0 ? fp_slide_length(unit->map->grid, along) : 0;
    }
    return FP_OK;
}
