#include "search/algorithms.h"

#include "fit/unit.h"

static const fp_algorithm_info algorithms[FP_ALGORITHM_COUNT] = {
    [FP_ALGORITHM_ASTAR] = {FP_SORT_BY_SUM, .estimates = true, .relaxes = true,
                            .uses_landmarks = true},
    [FP_ALGORITHM_DIJKSTRA] = {FP_SORT_BY_COST, .relaxes = true},
    [FP_ALGORITHM_GREEDY] = {FP_SORT_BY_ESTIMATE, .estimates = true},
    [FP_ALGORITHM_BFS] = {.sorts_by = FP_SORT_BY_MOVES},
    [FP_ALGORITHM_JPS] = {FP_SORT_BY_SUM, .estimates = true, .relaxes = true, .jumps = true,
                          .uses_landmarks = true}};

const fp_algorithm_info *fp_algorithm_describe(fp_algorithm algorithm) {
    return (unsigned)algorithm < FP_ALGORITHM_COUNT ? &algorithms[algorithm] : NULL;
}

static bool has_mixed_costs(const fp_unit *unit) {
    int32_t rank = -1;
    for (size_t i = 0; i < unit->passable_count; i++) {
        const uint8_t kind = unit->passable_kinds[i];
        if (unit->map->counts[kind] > 0) {
            if (rank >= 0 && rank != unit->rank_of[kind]) {
                return true;
            }
            rank = unit->rank_of[kind];
        }
    }
    return false;
}

fp_error fp_algorithm_check(const fp_unit *unit, const fp_query *query) {
    if (!algorithms[query->algorithm].jumps) {
        return FP_OK;
    }
    if (query->nearest) {
        return FP_ERROR_JPS_NEAREST;
    }
    const fp_error error =
        query->ties == FP_TIES_STRAIGHT ? FP_ERROR_JPS_STRAIGHT : fp_unit_jump_error(unit);
    return error == FP_OK && has_mixed_costs(unit) ? FP_ERROR_JPS_TERRAIN : error;
}

fp_algorithm fp_fastest_algorithm(const fp_unit *unit, const fp_query *query) {
    fp_query tried = *query;
    tried.algorithm = FP_ALGORITHM_JPS;
    return fp_algorithm_check(unit, &tried) == FP_OK ? tried.algorithm : FP_ALGORITHM_ASTAR;
}
