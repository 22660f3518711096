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
    fp_query queries[MAX_PANES];
} search_request;

bool same_request(const search_request *a, const search_request *b);

#endif
