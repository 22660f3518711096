/* What it costs the unit to get to each cell from its start. */
#include "analysis/overlay.h"

static float cheapest(const fp_search *search, fp_cell cell, int32_t headings) {
    double least = -1;
    for (fp_pose pose = {cell, 0}; pose.heading < headings; pose.heading++) {
        const fp_node node = fp_search_node(search, pose);
        if (node.state == FP_NODE_CLOSED && (least < 0 || node.g < least)) {
            least = node.g;
        }
    }
    return (float)least;
}

static fp_error flood(worker *self, const fp_unit *unit, const fp_query *query, survey *found) {
    const fp_map *map = fp_unit_map(unit);
    fp_search *search = NULL;
    fp_error error = fp_search_create(&search);
    if (error == FP_OK && query != NULL) {
        fp_query everywhere = *query;
        everywhere.flood = true;
        error = worker_search(self, search, unit, &everywhere);
    }
    float *values = found->values;
    const int32_t headings = fp_grid_headings(fp_map_grid(map));
    for (int32_t y = 0; error == FP_OK && y < fp_map_height(map); y++) {
        for (int32_t x = 0; x < fp_map_width(map); x++) {
            *values++ = cheapest(search, (fp_cell){x, y}, headings);
        }
        error = worker_progress(self, 1) ? FP_OK : FP_ERROR_CANCELLED;
    }
    fp_search_destroy(search);
    return error;
}

const overlay reach_overlay = {.name = "What it can reach",
                               .legend = "Cost from the start",
                               .has_limit = true,
                               .survey = flood,
                               .value = surveyed_value,
                               .highest = surveyed_highest};
