/* A flow field: from each cell, what the rest of the way costs and where to go next. A unit that
 * turns is taken to face the way that is cheapest. */
#include "analysis/overlay.h"
#include "base/cells.h"

#include <stdlib.h>

static fp_error spread(worker *self, fp_flow *flow, const fp_unit *unit, const fp_query *query) {
    const double cells = (double)map_area(fp_unit_map(unit));
    const fp_error error = fp_flow_begin(flow, unit, query);
    while (fp_flow_advance(flow, 1 << 15) == FP_STATUS_SEARCHING) {
        if (!worker_progress(self, (double)fp_flow_expanded(flow) / cells)) {
            return FP_ERROR_CANCELLED;
        }
    }
    return fp_flow_status(flow) == FP_STATUS_OUT_OF_MEMORY ? FP_ERROR_MEMORY : error;
}

static void read_cell(const fp_flow *flow, const fp_map *map, fp_cell cell, survey *found) {
    const size_t index = cell_index(map, cell);
    double least = -1;
    for (fp_pose pose = {cell, 0}; pose.heading < fp_grid_headings(fp_map_grid(map));
         pose.heading++) {
        const fp_flow_node node = fp_flow_at(flow, pose);
        if (node.reached && (least < 0 || node.cost < least)) {
            const fp_cell to = node.next.kind == FP_MOVE_NONE ? cell : node.next.to.cell;
            least = node.cost;
            found->arrows[index] = (flow_arrow){(uint16_t)to.x, (uint16_t)to.y & 0x7FFFU,
                                                node.next.kind == FP_MOVE_LINK};
        }
    }
    found->values[index] = (float)least;
}

static fp_error find_flow(worker *self, const fp_unit *unit, const fp_query *query, survey *found) {
    const fp_map *map = fp_unit_map(unit);
    fp_flow *flow = NULL;
    found->arrows = calloc(map_area(map), sizeof *found->arrows);
    fp_error error = found->arrows == NULL ? FP_ERROR_MEMORY : fp_flow_create(NULL, &flow);
    if (error == FP_OK && query != NULL) {
        error = spread(self, flow, unit, query);
    }
    for (int32_t y = 0; error == FP_OK && y < fp_map_height(map); y++) {
        for (int32_t x = 0; x < fp_map_width(map); x++) {
            read_cell(flow, map, (fp_cell){x, y}, found);
        }
        error = worker_progress(self, 1) ? FP_OK : FP_ERROR_CANCELLED;
    }
    fp_flow_destroy(flow);
    return error;
}

const overlay flow_overlay = {.name = "Flow to the goal",
                              .legend = "Cost to the goal. Arrows point the way there",
                              .has_limit = true,
                              .has_arrows = true,
                              .survey = find_flow,
                              .value = surveyed_value,
                              .highest = surveyed_highest};
