/* Running a level's searches to their end, and checking its routes with them. */
#include <level/solve.h>

#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>
#include <level/summary.h>
#include <level/words.h>
#include <math.h>
#include <string.h>

/* About a millisecond of A*, and of Theta* on a large open map. */
enum { STEPS_BETWEEN_REPORTS = 1 << 13, SLIDING_STEPS_BETWEEN_REPORTS = 1 << 6 };

fp_error fp_level_create_unit(const fp_level *level, size_t index, fp_unit **unit) {
    const fp_unit_def def = fp_level_unit_def(level, index);
    return fp_unit_create(level->map, &def, unit);
}

static bool same_links(const fp_unit_def *first, const fp_unit_def *second) {
    bool same = first->link_count == second->link_count;
    for (size_t i = 0; same && i < first->link_count; i++) {
        const fp_link *a = &first->links[i];
        const fp_link *b = &second->links[i];
        same = a->from.x == b->from.x && a->from.y == b->from.y && a->to.x == b->to.x &&
               a->to.y == b->to.y && a->cost == b->cost && a->two_way == b->two_way &&
               fp_link_is_for(a, first->id) == fp_link_is_for(b, second->id);
    }
    return same;
}

static bool same_facing(const fp_facing *a, const fp_facing *b) {
    return a->enabled == b->enabled && a->veer == b->veer && a->sideways == b->sideways &&
           a->reverse == b->reverse;
}

bool fp_same_unit_def(const fp_unit_def *first, const fp_unit_def *second) {
    for (size_t kind = 0; kind < FP_KINDS; kind++) {
        if (first->costs[kind] != second->costs[kind] ||
            first->edge_costs[kind] != second->edge_costs[kind] ||
            first->ramps[kind] != second->ramps[kind]) {
            return false;
        }
    }
    const fp_rules *a = &first->rules;
    const fp_rules *b = &second->rules;
    return a->moves == b->moves && a->corners == b->corners && a->straight == b->straight &&
           a->diagonal == b->diagonal &&
           memcmp(&first->shape, &second->shape, sizeof first->shape) == 0 &&
           first->fixed_shape == second->fixed_shape && first->turns == second->turns &&
           first->turn_cost == second->turn_cost && first->turn_run == second->turn_run &&
           first->climb == second->climb && first->drop == second->drop &&
           first->climb_cost == second->climb_cost && first->points == second->points &&
           first->overspend == second->overspend &&
           memcmp(&first->opacity, &second->opacity, sizeof first->opacity) == 0 &&
           same_facing(&first->facing, &second->facing) && same_links(first, second);
}

fp_error fp_search_run(fp_search *search, const fp_unit *unit, const fp_query *query,
                       fp_progress_fn *progress, void *context) {
    const fp_error error = fp_search_begin(search, unit, query);
    if (error != FP_OK) {
        return error;
    }
    const fp_map *map = fp_unit_map(unit);
    const double cells = (double)fp_map_width(map) * fp_map_height(map);
    const uint64_t steps = progress == NULL ? FP_ALL_STEPS
                           : fp_algorithm_describe(query->algorithm)->slides
                               ? SLIDING_STEPS_BETWEEN_REPORTS
                               : STEPS_BETWEEN_REPORTS;
    while (fp_search_advance(search, steps) == FP_STATUS_SEARCHING) {
        const double share = fmin((double)fp_search_expanded(search) / cells, 1);
        if (progress != NULL && !progress(context, share)) {
            return FP_ERROR_CANCELLED;
        }
    }
    return fp_search_status(search) == FP_STATUS_OUT_OF_MEMORY ? FP_ERROR_MEMORY : FP_OK;
}

static fp_error prepare(fp_checker *checker, size_t unit) {
    if (checker->search == NULL && fp_search_create(&checker->search) != FP_OK) {
        return FP_ERROR_MEMORY;
    }
    if (checker->unit != NULL && checker->unit_index == unit) {
        return FP_OK;
    }
    fp_unit_destroy(checker->unit);
    checker->unit = NULL;
    checker->unit_index = unit;
    return fp_level_create_unit(checker->level, unit, &checker->unit);
}

static fp_error find_cheapest(const fp_checker *checker, const fp_route *route) {
    fp_query query = fp_route_query(route);
    query.algorithm = FP_ALGORITHM_FASTEST;
    return fp_search_run(checker->search, checker->unit, &query, checker->progress,
                         checker->context);
}

static void word_unwanted_path(const fp_level *level, const fp_route *route, double cost,
                               fp_message *reason) {
    fp_message_add(reason, "The %.80s has a path of cost %s, but the route ",
                   level->units[route->unit].name, fp_cost_text(cost).text);
    if (route->expect == FP_EXPECT_NO_PATH) {
        fp_message_add(reason, "expects no path.");
    } else if (route->has_min_cost && cost < route->min_cost) {
        fp_message_add(reason, "needs at least %s.", fp_cost_text(route->min_cost).text);
    } else {
        fp_message_add(reason, "allows at most %s.", fp_cost_text(route->max_cost).text);
    }
}

static fp_error word_missing_path(const fp_checker *checker, const fp_route *route,
                                  fp_verdict *verdict, fp_message *reason) {
    const fp_query query = fp_route_query(route);
    fp_explanation explanation;
    const fp_error error = fp_explain_briefly(checker->unit, &query, checker->progress,
                                              checker->context, &explanation);
    if (error == FP_OK) {
        *reason =
            (checker->plain ? fp_plain_summary : fp_summary)(checker->level, route, &explanation);
        verdict->has_edge = explanation.blocking_edges.count > 0;
        if (verdict->has_edge) {
            verdict->edge = explanation.blocking_edges.edges[0];
        }
        fp_explanation_free(&explanation);
    }
    return error;
}

static fp_error check_once(fp_checker *checker, const fp_route *route, fp_verdict *verdict,
                           fp_message *reason) {
    if (checker->progress != NULL && !checker->progress(checker->context, 0)) {
        return FP_ERROR_CANCELLED;
    }
    fp_error error = prepare(checker, route->unit);
    if (error == FP_OK) {
        error = find_cheapest(checker, route);
    }
    if (error != FP_OK) {
        return error;
    }
    verdict->has_edge = false;
    verdict->goal = 0;
    verdict->status = fp_search_status(checker->search);
    verdict->cost = fp_search_cost(checker->search);
    verdict->holds = fp_route_holds(checker->level, route, verdict->status, verdict->cost);
    if (reason == NULL) {
        return FP_OK;
    }
    reason->text[0] = '\0';
    const fp_cell *walled = fp_route_goal_on_wall(checker->level, route);
    /* Where a path is wanted and a blocked end is the cause, the explanation says more. */
    const bool is_explained =
        verdict->status == FP_STATUS_START_BLOCKED ||
        (verdict->status == FP_STATUS_GOAL_BLOCKED && route->expect == FP_EXPECT_PATH);
    if (route->is_lost) {
        fp_message_add(reason, "A name in the route does not find its place on the map.");
    } else if (walled != NULL && !is_explained) {
        fp_message_add(reason,
                       "The goal (%d, %d) is on a wall, which is taken for a slip; move it, or "
                       "give the route a range.",
                       walled->x, walled->y);
    } else if (!verdict->holds && verdict->status == FP_STATUS_FOUND) {
        word_unwanted_path(checker->level, route, verdict->cost, reason);
    } else if (!verdict->holds) {
        error = word_missing_path(checker, route, verdict, reason);
    }
    return error;
}

fp_error fp_check_route(fp_checker *checker, const fp_route *route, fp_verdict *verdict,
                        fp_message *reason) {
    if (!route->each || route->goal_count == 0) {
        return check_once(checker, route, verdict, reason);
    }
    fp_route single = *route;
    single.goals = NULL;
    single.goal_count = 0;
    for (size_t i = 0; i < route->goal_count; i++) {
        fp_verdict own;
        single.goal = route->goals[i];
        const fp_error error = check_once(checker, &single, &own, reason);
        if (error != FP_OK) {
            return error;
        }
        own.goal = i;
        *verdict = i == 0 || !own.holds || own.cost > verdict->cost ? own : *verdict;
        if (!own.holds) {
            break;
        }
    }
    if (!verdict->holds && reason != NULL) {
        const fp_message cause = *reason;
        fp_fail(reason, "Goal %zu of %zu, at (%d, %d): %s", verdict->goal + 1, route->goal_count,
                single.goal.x, single.goal.y, cause.text);
    }
    return FP_OK;
}

void fp_checker_free(fp_checker *checker) {
    fp_search_destroy(checker->search);
    fp_unit_destroy(checker->unit);
    checker->search = NULL;
    checker->unit = NULL;
}

fp_message fp_verdict_words(const fp_verdict *verdict) {
    fp_message words = {""};
    fp_message_add(&words, "%s", fp_word(FP_WORDS_STATUS, (int)verdict->status));
    if (verdict->status == FP_STATUS_FOUND) {
        fp_message_add(&words, ", cost %s", fp_cost_text(verdict->cost).text);
    }
    return words;
}
