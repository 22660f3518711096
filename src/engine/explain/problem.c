#include "explain/problem.h"

/* How many words a side spreads in its turn. */
enum { SPREAD_SLICE = PROGRESS_SLICE / 64 };

fp_error fp_problem_set(problem *asked, const fp_unit *unit, const fp_query *query) {
    const fp_allocator *allocator = unit_allocator(unit);
    if (query->blocked_count > 0) {
        unit = fp_overlay_block(&asked->blocked, allocator, unit, query->blocked,
                                query->blocked_count);
    }
    if (unit == NULL) {
        return FP_ERROR_MEMORY;
    }
    fp_graph_init(&asked->graph, unit, query->start.heading);
    if (!fp_goal_init(&asked->goal, allocator, &asked->graph, query)) {
        return FP_ERROR_MEMORY;
    }
    asked->start = query->start;
    asked->status = !fp_unit_fits(unit, query->start)           ? FP_STATUS_START_BLOCKED
                    : fp_goal_enclose(&asked->goal, true, NULL) ? FP_STATUS_SEARCHING
                                                                : FP_STATUS_GOAL_BLOCKED;
    fp_goal_enclose(&asked->goal, false, NULL);
    return FP_OK;
}

void fp_problem_free(problem *asked, const fp_allocator *allocator) {
    fp_spread_free(&asked->sides[FORWARD]);
    fp_spread_free(&asked->sides[BACKWARD]);
    fp_goal_free(&asked->goal, allocator);
    fp_overlay_free(&asked->blocked, allocator);
    *asked = (problem){0};
}

static bool begin_at_goal(problem *asked, const uint64_t *others) {
    spread *side = &asked->sides[BACKWARD];
    if (!fp_spread_create(&asked->graph, BACKWARD, side)) {
        return false;
    }
    side->others = others;
    goal_cursor goals = {0};
    for (fp_pose pose; fp_goal_next(&asked->goal, &goals, &pose);) {
        fp_spread_add(side, pose);
    }
    return true;
}

fp_error fp_problem_connect(problem *asked, const progress *work) {
    spread *sides = asked->sides;
    if (asked->status != FP_STATUS_SEARCHING) {
        return FP_OK;
    }
    if (!fp_spread_create(&asked->graph, FORWARD, &sides[FORWARD]) ||
        !begin_at_goal(asked, sides[FORWARD].reached)) {
        return FP_ERROR_MEMORY;
    }
    sides[FORWARD].others = sides[BACKWARD].reached;
    fp_spread_add(&sides[FORWARD], asked->start);
    fp_error error = FP_OK;
    for (direction way = BACKWARD; error == FP_OK && !spread_has_ended(&sides[FORWARD]) &&
                                   !spread_has_ended(&sides[BACKWARD]);
         way = way == FORWARD ? BACKWARD : FORWARD) {
        fp_spread_advance(&sides[way], SPREAD_SLICE);
        error = progress_check(work);
    }
    asked->status = sides[FORWARD].met || sides[BACKWARD].met ? FP_STATUS_FOUND : FP_STATUS_NO_PATH;
    return error;
}

fp_error fp_problem_finish(problem *asked, direction side, const progress *work) {
    fp_error error = FP_OK;
    while (error == FP_OK && !spread_has_ended(&asked->sides[side])) {
        fp_spread_advance(&asked->sides[side], SPREAD_SLICE);
        error = progress_check(work);
    }
    return error;
}

fp_error fp_problem_find_exit(problem *asked, const uint64_t *poses, const progress *work,
                              edge *way_out) {
    const spread *side = &asked->sides[BACKWARD];
    const fp_error error =
        begin_at_goal(asked, poses) ? fp_problem_finish(asked, BACKWARD, work) : FP_ERROR_MEMORY;
    asked->status = side->met ? FP_STATUS_FOUND : FP_STATUS_NO_PATH;
    if (side->met) {
        const fp_pose from = fp_indexed_pose(&asked->graph, side->meeting);
        move_cursor moves = legal_moves(&asked->graph, from, FORWARD, ALL_MOVES);
        while (next_move(&moves, way_out) && !bit_at(side->reached, way_out->to_index)) {
        }
    }
    return error;
}
