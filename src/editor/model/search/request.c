#include "search/request.h"

#include <level/search_settings.h>

/* The rest of a query comes from the route, which the revision and the index stand for. */
bool same_request(const search_request *a, const search_request *b) {
    bool same = a->level_revision == b->level_revision && a->route == b->route &&
                a->pane_count == b->pane_count;
    for (size_t i = 0; same && i < a->pane_count; i++) {
        same = a->units[i] == b->units[i] && a->preparations[i] == b->preparations[i] &&
               fp_same_search(&a->settings[i], &b->settings[i]);
    }
    return same;
}

fp_query request_query(const search_request *asked, const fp_level *level, size_t pane) {
    fp_query query =
        asked->has_route ? fp_route_query(&level->routes[asked->route]) : (fp_query){0};
    fp_query_set_search(&query, &asked->settings[pane]);
    return query;
}
