#include <level/search_settings.h>

fp_ties fp_default_ties(fp_algorithm algorithm) {
    return algorithm == FP_ALGORITHM_BFS ? FP_TIES_OLDEST : FP_TIES_NEWEST;
}

fp_search_settings fp_default_search(fp_algorithm algorithm) {
    return (fp_search_settings){.algorithm = algorithm,
                                .heuristic = FP_HEURISTIC_EXACT,
                                .weight = 1,
                                .ties = fp_default_ties(algorithm)};
}

void fp_search_settings_choose(fp_search_settings *settings, fp_algorithm algorithm) {
    if (settings->ties == fp_default_ties(settings->algorithm)) {
        settings->ties = fp_default_ties(algorithm);
    }
    settings->algorithm = algorithm;
}

bool fp_same_search(const fp_search_settings *first, const fp_search_settings *second) {
    return first->algorithm == second->algorithm && first->heuristic == second->heuristic &&
           first->weight == second->weight && first->ties == second->ties;
}

fp_search_settings fp_route_search(const fp_route *route) {
    return route->has_search ? route->search : fp_default_search(FP_ALGORITHM_ASTAR);
}

void fp_route_set_search(fp_route *route, const fp_search_settings *settings) {
    const fp_search_settings usual = fp_default_search(FP_ALGORITHM_ASTAR);
    route->has_search = route->search_user != NULL || !fp_same_search(settings, &usual);
    route->search = *settings;
}

fp_search_settings fp_query_search(const fp_query *query) {
    return (fp_search_settings){query->algorithm, query->heuristic, query->weight, query->ties};
}

void fp_query_set_search(fp_query *query, const fp_search_settings *settings) {
    query->algorithm = settings->algorithm;
    query->heuristic = settings->heuristic;
    query->weight = settings->weight;
    query->ties = settings->ties;
}
