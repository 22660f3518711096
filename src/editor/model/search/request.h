/* Everything that the searches on show depend on. Each result keeps the request that it answers,
 * and is worked out again when that differs from the current one. */
#ifndef MODEL_REQUEST_H
#define MODEL_REQUEST_H

#include "document/document.h"

typedef struct search_request {
    uint64_t level_revision;
    bool has_route;
    size_t route;
    size_t pane_count;
    size_t units[MAX_PANES];
    fp_search_settings settings[MAX_PANES];
    uint64_t preparations[MAX_PANES]; /* the serial of one that is ready, or 0 */
} search_request;

bool same_request(const search_request *a, const search_request *b);

/* A pane's query, unprepared. It borrows the lists of `level`, so a job must pass its own copy. */
fp_query request_query(const search_request *asked, const fp_level *level, size_t pane);

#endif
