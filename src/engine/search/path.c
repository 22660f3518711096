/* Paths, read backward from the moves that a search has recorded, and their waypoints. */
#include "search/search.h"

#include "moves/prices.h"

bool fp_search_is_partial(const fp_search *search) {
    return search->query.nearest &&
           (search->status == FP_STATUS_NO_PATH || search->status == FP_STATUS_GOAL_BLOCKED);
}

bool fp_path_end(const fp_search *search, fp_pose *end) {
    /* With a blocked goal, a bidirectional search has found a path to one of the nearest poses. */
    const bool joined = running_backward(search) != NULL && search->two_way.best != UINT64_MAX;
    const bool found = search->status == FP_STATUS_FOUND;
    *end = unpack_pose(joined  ? search->two_way.end
                       : found ? search->last_pose
                               : search->nearest.pose);
    return found || fp_search_is_partial(search);
}

/* Reads a path's moves from its end to its start. */
typedef struct path_cursor {
    fp_pose pose;
    size_t onward; /* how many are still to come from a bidirectional search's backward half */
    label way;     /* of the pose, in a search that uses_rounds */
} path_cursor;

/* For a pose that has been seen. */
static path_cursor cursor_at(const fp_search *search, fp_pose pose) {
    return (path_cursor){pose,
                         .way = search->rounds.active ? fp_pose_label(search, pose) : (label){0}};
}

static bool cursor_at_end(const fp_search *search, path_cursor *at) {
    fp_pose end;
    if (!fp_path_end(search, &end)) {
        return false;
    }
    *at = cursor_at(search, end);
    at->onward = search->two_way.onward_count;
    return true;
}

FP_ALWAYS_INLINE bool previous_move(const fp_search *search, path_cursor *at, transition *arrival) {
    if (search->rounds.active) {
        if (at->way.made == MOVE_NONE) {
            return false;
        }
        *arrival = label_arrival(&search->graph, &at->way);
        at->way = fp_parent_label(search, &at->way);
    } else if (at->onward > 0) {
        *arrival = transition_at(&search->graph, at->pose, pose_index(&search->graph, at->pose),
                                 search->two_way.onward[--at->onward], BACKWARD);
    } else if (poses_equal(at->pose, search->query.start)) {
        return false;
    } else {
        *arrival = arrival_at(search, at->pose);
    }
    at->pose = arrival->from;
    return true;
}

static size_t path_length(const fp_search *search, path_cursor at) {
    size_t length = 1;
    for (transition arrival; previous_move(search, &at, &arrival);) {
        length += (size_t)part_count(&search->graph, &arrival);
    }
    return length;
}

/* Whether each pose's record holds the step or turn that led to it. */
static bool has_short_moves(const fp_search *search) {
    return !search->mode.jumps && !search->mode.long_moves && !lists_moves(search) &&
           !has_labels(search);
}

/* Most steps are the same as the one before. A loop over those need not wait for each record to
 * know where the next one is. */
FP_ALWAYS_INLINE bool repeats_step(const fp_search *search, const transition *arrival) {
    return arrival->made < STEP_COUNT &&
           record_move(&search->nodes, arrival->from_index) == arrival->made;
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
        transition arrival = transition_at(graph, pose, index, made, BACKWARD);
        while (repeats_step(search, &arrival) && length < capacity) {
            poses[length++] = arrival.from;
            arrival = transition_at(graph, arrival.from, arrival.from_index, made, BACKWARD);
        }
        pose = arrival.from;
        index = arrival.from_index;
    }
    return 0;
}

static size_t write_path(const fp_search *search, path_cursor at, fp_pose *poses, size_t capacity) {
    assert(poses != NULL || capacity == 0);
    if (has_short_moves(search)) {
        const size_t written = write_short_moves(search, at.pose, poses, capacity);
        if (written > 0) {
            return written;
        }
    }
    const records *nodes = &search->nodes;
    const size_t length =
        search->mode.jumps ? fp_write_jumps(search->graph.unit,
                                            (jump_chain){nodes->poses, nodes->notes,
                                                         *record_slot(nodes, pack_pose(at.pose))},
                                            poses, capacity)
                           : path_length(search, at);
    if (capacity == 0 || (search->mode.jumps && length <= capacity)) {
        return length;
    }
    size_t index = length - 1;
    for (transition arrival; previous_move(search, &at, &arrival);) {
        for (int32_t part = part_count(&search->graph, &arrival); part > 0; part--, index--) {
            if (index < capacity) {
                poses[index] = part_end(&search->graph, &arrival, part);
            }
        }
    }
    poses[0] = at.pose;
    return length;
}

size_t fp_search_path_to(const fp_search *search, fp_pose pose, fp_pose *poses, size_t capacity) {
    return has_seen(search, pose) && !search->mode.backward
               ? write_path(search, cursor_at(search, pose), poses, capacity)
               : 0;
}

size_t fp_search_path(const fp_search *search, fp_pose *poses, size_t capacity) {
    path_cursor at;
    return cursor_at_end(search, &at) ? write_path(search, at, poses, capacity) : 0;
}

size_t fp_search_moves(const fp_search *search, fp_move *moves, size_t capacity) {
    assert(moves != NULL || capacity == 0);
    const pose_graph *graph = &search->graph;
    path_cursor at;
    const size_t length = cursor_at_end(search, &at) ? path_length(search, at) : 0;
    if (length == 0 || capacity == 0) {
        return length;
    }
    size_t index = length - 1;
    label way = at.way;
    for (transition arrival; previous_move(search, &at, &arrival); way = at.way) {
        const size_t last = index;
        for (int32_t part = part_count(graph, &arrival); part > 0; part--, index--) {
            if (index < capacity) {
                moves[index] = fp_describe_move(graph, fp_transition_part(graph, arrival, part));
            }
        }
        /* Whatever was added to an arc goes with its turn. */
        if (search->rounds.active && last < capacity) {
            moves[last].cost -= move_cost(graph, &arrival);
            moves[last].cost += points_taken(&way, &at.way);
        }
    }
    moves[0] = (fp_move){.kind = FP_MOVE_NONE, .to = at.pose};
    return length;
}

/* Follows the parents' records, and so need not look each pose up. */
static double cost_of_jumps(const fp_search *search, fp_pose end) {
    const records *nodes = &search->nodes;
    double cost = 0;
    for (uint32_t at = *record_slot(nodes, pack_pose(end)); nodes->notes[at] != at;
         at = nodes->notes[at]) {
        const fp_pose from = unpack_pose(nodes->poses[nodes->notes[at]]);
        const transition jump = {MOVE_JUMP, from, end, pose_index(&search->graph, from),
                                 pose_index(&search->graph, end)};
        cost += move_cost(&search->graph, &jump);
        end = from;
    }
    return cost;
}

double fp_search_cost(const fp_search *search) {
    path_cursor at;
    if (!cursor_at_end(search, &at)) {
        return 0;
    }
    if (search->rounds.active) {
        return label_cost(&search->rounds, &at.way);
    }
    /* After an edit the terrain under the path may differ, so the search's own sum is used. */
    if (search->map_edits != search->graph.unit->map->edits) {
        return at.onward > 0 ? fp_search_meeting(search).cost : fp_search_node(search, at.pose).g;
    }
    if (search->mode.jumps) {
        return cost_of_jumps(search, at.pose);
    }
    const bool short_moves = has_short_moves(search);
    double cost = 0;
    for (transition arrival; previous_move(search, &at, &arrival);) {
        cost += move_cost(&search->graph, &arrival);
        while (short_moves && repeats_step(search, &arrival)) {
            arrival = transition_at(&search->graph, arrival.from, arrival.from_index, arrival.made,
                                    BACKWARD);
            cost += step_cost(search->graph.unit, &arrival);
            at.pose = arrival.from;
        }
    }
    return cost;
}

size_t fp_search_stops_to(const fp_search *search, fp_pose pose, size_t *stops, size_t capacity) {
    assert(stops != NULL || capacity == 0);
    if (!search->rounds.active || !has_seen(search, pose)) {
        return 0;
    }
    path_cursor at = cursor_at(search, pose);
    const size_t count = at.way.round;
    /* A unit with points makes no arcs, so each move adds one pose. */
    size_t index = path_length(search, at) - 1;
    uint32_t round = at.way.round;
    for (transition arrival; previous_move(search, &at, &arrival); round = at.way.round) {
        index--;
        if (at.way.round < round && at.way.round < capacity) {
            stops[at.way.round] = index;
        }
    }
    return count;
}

size_t fp_search_stops(const fp_search *search, size_t *stops, size_t capacity) {
    fp_pose end;
    return fp_path_end(search, &end) ? fp_search_stops_to(search, end, stops, capacity) : 0;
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

/* Writes each pose of the path, and the stretch that leads to it, but of a slide only its end. The
 * start goes first, and the rest end at `count`. Returns where the rest begin. */
static size_t read_stretches(fp_search *search, path_cursor at, size_t count) {
    const pose_graph *graph = &search->graph;
    size_t index = count - 1;
    for (transition arrival; previous_move(search, &at, &arrival);) {
        if (arrival.made == MOVE_SLIDE) {
            search->waypoints[index] = arrival.to;
            search->stretches[index--] = fp_slide_stretch(graph, arrival);
            continue;
        }
        for (int32_t part = part_count(graph, &arrival); part > 0; part--, index--) {
            search->waypoints[index] = part_end(graph, &arrival, part);
            search->stretches[index] = fp_stretch_of(graph, arrival, part);
        }
    }
    search->waypoints[0] = at.pose;
    search->stretches[0] = (stretch){0};
    return index + 1;
}

/* Each pose of the path joins the waypoints in turn, and first removes those before it that a slide
 * can pass over. So of any three in a row, the middle one has been found needed. Turns and links
 * have stretches of no length, and always stay. */
fp_error fp_search_smooth(fp_search *search, fp_waypoints *waypoints) {
    path_cursor end;
    if (!cursor_at_end(search, &end)) {
        *waypoints = (fp_waypoints){0};
        return FP_OK;
    }
    const size_t length = fp_search_path(search, NULL, 0);
    if (!reserve_waypoints(search, length)) {
        return FP_ERROR_MEMORY;
    }
    const size_t second = read_stretches(search, end, length);
    const fp_unit *unit = search->graph.unit;
    fp_pose *poses = search->waypoints;
    stretch *stretches = search->stretches;
    size_t count = 1;
    for (size_t i = second; i < length; i++) {
        stretch last = stretches[i];
        while (!search->rounds.active && last.length > 0 && stretches[count - 1].length > 0) {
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
