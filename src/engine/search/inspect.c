/* Reading a search for a visualiser: its poses, their estimates, and its latest step. */
#include "search/search.h"

/* The h of the search loop, for a pose at any cell. */
static uint64_t estimate_at(const fp_search *search, fp_pose pose) {
    const uint64_t plain = fp_estimate(&search->estimate, pose);
    if (!has_landmarks_at(search, pose)) {
        return plain;
    }
    const landmark_bound *bound = &search->bound;
    return raised_estimate(bound, true, read_landmarks(bound, pose_index(&search->graph, pose)),
                           plain);
}

static size_t list_poses(const fp_search *search, bool closed, fp_pose *poses, size_t capacity) {
    const records *nodes = &search->nodes;
    size_t count = 0;
    for (size_t i = 0; search->status != FP_STATUS_IDLE && i < nodes->used_count; i++) {
        const size_t block = nodes->used_blocks[i];
        for (size_t place = 0; place < RECORD_BLOCK; place++) {
            const size_t at = block * RECORD_BLOCK + place;
            if (record_is_seen(nodes, at) && record_is_closed(nodes, at) == closed &&
                count++ < capacity) {
                poses[count - 1] = search->mode.jumps
                                       ? unpack_pose(nodes->poses[at])
                                       : fp_indexed_pose(&search->graph, (uint32_t)at);
            }
        }
    }
    return count;
}

size_t fp_search_closed(const fp_search *search, fp_pose *poses, size_t capacity) {
    return list_poses(search, true, poses, capacity);
}

size_t fp_search_open(const fp_search *search, fp_pose *poses, size_t capacity) {
    return list_poses(search, false, poses, capacity);
}

fp_node fp_search_node(const fp_search *search, fp_pose pose) {
    if (!has_seen(search, pose)) {
        return (fp_node){.state = FP_NODE_UNSEEN};
    }
    if (search->rounds.active) {
        const label way = fp_pose_label(search, pose);
        return fp_label_node(search, &way);
    }
    const size_t at = record_index(search, search->mode, pose);
    const uint64_t g = record_g(&search->nodes, at, search->mode.wide);
    const uint64_t h = estimate_at(search, pose);
    const double tick = search->table.tick;
    fp_node node = {.state = record_is_closed(&search->nodes, at) ? FP_NODE_CLOSED : FP_NODE_OPEN,
                    .g = (double)g * tick,
                    .h = (double)h * tick,
                    .f = (double)(g + h) * tick,
                    .parent = search->mode.backward ? departure_from(search, pose).to
                                                    : arrival_at(search, pose).from};
    if (search->algorithm.sorts_by == FP_SORT_BY_ESTIMATE) {
        node.f = node.h;
    } else if (search->algorithm.sorts_by == FP_SORT_BY_MOVES) {
        node.f = search->nodes.notes[at];
    }
    return node;
}

double fp_search_pose_estimate(const fp_search *search, fp_pose pose) {
    if (!(search->mode.backward || has_seen(search, search->query.start)) ||
        (uint32_t)pose.heading >= (uint32_t)search->graph.unit->headings) {
        return 0;
    }
    return search->rounds.active
               ? cost_of_progress(&search->rounds, fp_rounds_estimate(search, pose))
               : (double)estimate_at(search, pose) * search->table.tick;
}

double fp_search_estimate(const fp_search *search, fp_cell cell) {
    const pose_graph *graph = &search->graph;
    double least = fp_search_pose_estimate(search, (fp_pose){cell, graph->first_heading});
    for (int32_t heading = graph->first_heading + 1; heading <= graph->last_heading; heading++) {
        const double here = fp_search_pose_estimate(search, (fp_pose){cell, heading});
        least = here < least ? here : least;
    }
    return least;
}

int32_t fp_search_distance(const fp_search *search, fp_pose pose) {
    const bool known = search->status != FP_STATUS_IDLE && search->goal.count > 0 &&
                       graph_holds(&search->graph, pose);
    return known ? fp_goal_distance(&search->goal, pose, FP_MAX_RANGE) : -1;
}

/* A previous g of 0 means that the pose did not change: nothing improves on 0. */
static fp_successor successor(const fp_search *search, transition next, uint64_t previous_g) {
    fp_successor made = {.pose = next.to,
                         .outcome = FP_OUTCOME_SKIPPED,
                         .move = fp_describe_move(&search->graph, next)};
    if (previous_g == UINT64_MAX || (previous_g == NARROW_LIMIT && !search->last_was_wide)) {
        made.outcome = FP_OUTCOME_OPENED;
    } else if (previous_g != 0) {
        made.outcome = FP_OUTCOME_IMPROVED;
        made.previous_g = (double)previous_g * search->table.tick;
    }
    return made;
}

static void add_short_moves(fp_search *search, fp_step *step, uint32_t wanted) {
    move_cursor moves = legal_moves(&search->graph, step->pose, FORWARD, wanted);
    for (transition next; next_move(&moves, &next);) {
        const bool changed = search->changed_moves >> next.made & 1;
        search->successors[step->successor_count++] =
            successor(search, next, changed ? search->previous_g[next.made] : 0);
    }
}

static void add_unpruned_steps(fp_search *search, fp_step *step) {
    const pose_graph *graph = &search->graph;
    step_mode mode = step_mode_of(search->mode);
    mode.by_cell = false; /* such a search is never pruned */
    const uint32_t index = pose_index(graph, step->pose);
    const step_site site = site_at(graph, mode, step->pose, index);
    const uint32_t steps =
        unpruned_steps(graph, &search->pruning, mode, &site, record_move(&search->nodes, index));
    const uint32_t leading = search->pruning.leading[site.parity];
    add_short_moves(search, step, steps & ~leading);
    add_short_moves(search, step, steps & leading);
}

/* The last step of a bidirectional search has successors too. */
static fp_step listed_step(fp_search *search) {
    const bool backward = search->algorithm.two_way && search->two_way.latest == BACKWARD;
    const fp_search *half = backward ? search->two_way.backward : search;
    const pose_graph *graph = &search->graph;
    const bool current = search->map_edits == graph->unit->map->edits;
    const fp_step step = {.pose = unpack_pose(half->last_pose),
                          .successors = search->successors,
                          .successor_count = current ? half->listed_count : 0,
                          .backward = backward};
    for (size_t i = 0; i < step.successor_count; i++) {
        const listed_successor *listed = &half->listed[i];
        const transition next = transition_at(graph, step.pose, pose_index(graph, step.pose),
                                              listed->last_move, backward ? BACKWARD : FORWARD);
        search->successors[i] = successor(search, next, listed->previous_g);
        search->successors[i].pose = unpack_pose(listed->pose);
        if (search->algorithm.slides && next.made < STEP_COUNT) {
            search->successors[i].slide = search->slide_tests[next.made];
        }
    }
    return step;
}

fp_step fp_search_last_step(fp_search *search) {
    if (lists_moves(search) && search->expanded > 0) {
        return listed_step(search);
    }
    fp_step step = {.pose = unpack_pose(search->last_pose), .successors = search->successors};
    const fp_status status = fp_search_status(search);
    if (search->expanded == 0 || (status != FP_STATUS_SEARCHING && status != FP_STATUS_NO_PATH)) {
        return step;
    }
    if (search->mode.rounds) {
        add_short_moves(search, &step, ALL_STEPS);
    }
    if (search->rounds.active) {
        fp_rounds_last_step(search, &step);
        return step;
    }
    const bool jumps = search->mode.jumps || search->mode.patterns;
    /* In the order of the pushes, so that the last one listed is the newest. */
    if (search->mode.pruned) {
        add_short_moves(search, &step, BOTH_TURNS);
        add_unpruned_steps(search, &step);
    } else if (!jumps) {
        add_short_moves(search, &step, BOTH_TURNS);
        add_short_moves(search, &step, ALL_STEPS);
    }
    for (size_t i = 0; i < search->listed_count; i++) {
        const listed_successor *listed = &search->listed[i];
        const transition next = {.made = jumps ? MOVE_JUMP : listed->last_move,
                                 .from = step.pose,
                                 .to = unpack_pose(listed->pose)};
        fp_successor *made = &search->successors[step.successor_count++];
        *made = successor(search, next, listed->previous_g);
        if (search->mode.patterns) {
            made->move.cost = (double)listed->price * search->table.tick;
        }
    }
    return step;
}
