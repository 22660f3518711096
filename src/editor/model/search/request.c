#include "search/request.h"

/* The rest of a query comes from the route, which the revision and the index stand for. */
static bool same_settings(const fp_query *a, const fp_query *b) {
    return a->algorithm == b->algorithm && a->heuristic == b->heuristic && a->weight == b->weight &&
           a->ties == b->ties;
}

bool same_request(const search_request *a, const search_request *b) {
    bool same = a->level_revision == b->level_revision && a->route == b->route &&
                a->pane_count == b->pane_count;
    for (size_t i = 0; same && i < a->pane_count; i++) {
        same = a->units[i] == b->units[i] && same_settings(&a->queries[i], &b->queries[i]);
    }
    return same;
}
