#include "explain/survey.h"

#include "smooth/slide.h"

#include <math.h>

enum { ROWS_BETWEEN_REPORTS = 16 };

/* The straight line to the goal, in steps, from the anchor or under `cover` from the unit's nearest
 * cell. If that is over `bound`, any value that is. */
static double line_to_goal(const goal_set *goal, fp_pose pose, double bound) {
    const fp_unit *unit = goal->graph->unit;
    const fp_offset away = fp_grid_between(goal->grid, pose.cell, goal->cell);
    double least = fp_slide_length(goal->grid, away);
    /* No step is longer than the root of 2. */
    if (goal->arrive == FP_ARRIVE_ANCHOR || least - 1.5 * unit->reach > bound) {
        return least;
    }
    const fp_offset local = fp_grid_turn(goal->grid, away, -shape_turns(unit, pose.heading));
    for (size_t i = 0; i < unit->offset_count; i++) {
        const fp_offset offset = {local.a - unit->offsets[i].a, local.b - unit->offsets[i].b};
        least = fmin(least, fp_slide_length(goal->grid, offset));
    }
    return least;
}

/* Marks what the flood reached, and returns the cheapest of the poses nearest the first goal. */
static fp_pose survey_flood(explainer *state) {
    const pose_graph *graph = &state->route.graph;
    const fp_map *map = state->unit->map;
    fp_pose best = state->query.start;
    double best_distance = INFINITY;
    double best_cost = 0;
    /* Outward from the goal's row, so that a near pose soon rules out the far ones. */
    for (int32_t i = 0; i < 2 * map->height && state->error == FP_OK; i++) {
        state->error = i % ROWS_BETWEEN_REPORTS == 0 ? progress_check(&state->work) : FP_OK;
        const int32_t y = state->route.goal.cell.y + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
        for (int32_t x = 0; x < map->width && y >= 0 && y < map->height; x++) {
            for (fp_pose pose = {{x, y}, graph->first_heading}; pose.heading <= graph->last_heading;
                 pose.heading++) {
                if (!has_seen(state->search, pose)) {
                    continue;
                }
                state->result.reachable[map_index(map, pose.cell)] = 1;
                const double away = line_to_goal(&state->route.goal, pose, best_distance);
                const double cost =
                    away > best_distance ? 0 : fp_search_node(state->search, pose).g;
                if (away < best_distance || (away == best_distance && cost < best_cost)) {
                    best = pose;
                    best_distance = away;
                    best_cost = cost;
                }
            }
        }
    }
    return best;
}

void fp_survey(explainer *state) {
    fp_explanation *result = &state->result;
    fp_query flood = state->query;
    flood.flood = true;
    flood.nearest = state->route.goal.count > 1;
    result->reachable = fp_allocate_zeroed(&result->allocator, map_area(state->unit->map), 1);
    state->error = result->reachable == NULL ? FP_ERROR_MEMORY : state->error;
    fp_trial_search(state, state->unit, &flood);
    if (state->error != FP_OK) {
        return;
    }
    fp_pose nearest = survey_flood(state);
    if (state->error != FP_OK) {
        return;
    }
    if (flood.nearest) {
        fp_path_end(state->search, &nearest);
    }
    result->nearest_length = fp_search_path_to(state->search, nearest, NULL, 0);
    result->nearest_path =
        fp_allocate(&result->allocator, result->nearest_length, sizeof *result->nearest_path);
    if (result->nearest_path == NULL) {
        state->error = FP_ERROR_MEMORY;
        return;
    }
    fp_search_path_to(state->search, nearest, result->nearest_path, result->nearest_length);
}
