#include "search/shadings.h"

#include "base/cells.h"

#include <stdlib.h>

void survey_free(survey *found) {
    free(found->values);
    free(found->arrows);
    *found = (survey){0};
}

/* For a shading whose values are those of its survey. */
static double surveyed_value(const shading_input *shown, fp_cell cell) {
    if (shown->surveyed->values == NULL) {
        return -1;
    }
    const double value = shown->surveyed->values[cell_index(fp_unit_map(shown->unit), cell)];
    return shown->limit > 0 && value > shown->limit * (1 + 1e-6) ? -1 : value;
}

static double surveyed_highest(const shading_input *shown) {
    return shown->limit > 0 ? shown->limit : shown->surveyed->highest;
}

/* Where the unit fits, and for one that turns in how many headings. */

static double heading_count(const shading_input *shown) {
    return fp_unit_definition(shown->unit)->turns
               ? fp_grid_headings(fp_map_grid(fp_unit_map(shown->unit)))
               : 1;
}

static double fitting_headings(const shading_input *shown, fp_cell cell) {
    const int32_t planes = (int32_t)heading_count(shown);
    int32_t count = 0;
    for (int32_t plane = 0; plane < planes; plane++) {
        const int32_t heading = planes > 1 ? plane : shown->recording->query.start.heading;
        count += fp_unit_fits(shown->unit, (fp_pose){cell, heading});
    }
    return count > 0 ? count : -1;
}

const shading_def fits_shading = {.name = "Where it can stand",
                                  .meaning = "In how many directions the unit can stand here",
                                  .counts = true,
                                  .value = fitting_headings,
                                  .highest = heading_count};

/* What it costs the unit to get to each cell from its start. */

static float cheapest_g(const fp_search *search, fp_cell cell, int32_t heading_count) {
    double least = -1;
    for (fp_pose pose = {cell, 0}; pose.heading < heading_count; pose.heading++) {
        const fp_node node = fp_search_node(search, pose);
        if (node.state == FP_NODE_CLOSED && (least < 0 || node.g < least)) {
            least = node.g;
        }
    }
    return (float)least;
}

static fp_error survey_reachable(worker *self, const fp_unit *unit, const fp_query *query,
                                 survey *found) {
    const fp_map *map = fp_unit_map(unit);
    fp_search *search = NULL;
    fp_error error = fp_search_create(&search);
    if (error == FP_OK && query != NULL) {
        fp_query everywhere = *query;
        everywhere.flood = true;
        error = worker_search(self, search, unit, &everywhere);
    }
    float *values = found->values;
    const int32_t heading_count = fp_grid_headings(fp_map_grid(map));
    for (int32_t y = 0; error == FP_OK && y < fp_map_height(map); y++) {
        for (int32_t x = 0; x < fp_map_width(map); x++) {
            *values++ = cheapest_g(search, (fp_cell){x, y}, heading_count);
        }
        error = worker_progress(self, 1) ? FP_OK : FP_ERROR_CANCELLED;
    }
    fp_search_destroy(search);
    return error;
}

static const shading_def reachable_shading = {.name = "What it can reach",
                                              .meaning = "Cost from the start",
                                              .has_limit = true,
                                              .survey = survey_reachable,
                                              .value = surveyed_value,
                                              .highest = surveyed_highest};

/* The largest size that fits at each cell. */

static fp_error survey_clearance(worker *self, const fp_unit *unit, const fp_query *query,
                                 survey *found) {
    (void)self;
    (void)query;
    const fp_map *map = fp_unit_map(unit);
    const size_t count = map_area(map);
    uint8_t *sizes = malloc(count);
    const fp_error error = sizes == NULL ? FP_ERROR_MEMORY : fp_clearance(unit, sizes);
    const int hex = fp_map_grid(map) != FP_GRID_SQUARE;
    for (size_t i = 0; error == FP_OK && i < count; i++) {
        found->values[i] = (float)(sizes[i] == 0 ? -1 : sizes[i] - hex);
    }
    free(sizes);
    return error;
}

static const shading_def clearance_shading = {.name = "Largest size",
                                              .meaning =
                                                  "Widest square, or rings of hexes, that fit here",
                                              .counts = true,
                                              .survey = survey_clearance,
                                              .value = surveyed_value,
                                              .highest = surveyed_highest};

/* Heat maps of the closed cells. */

/* Of the heading that was closed first; negative throughout if none is closed yet. */
static fp_node closed_node(const shading_input *shown, fp_cell cell) {
    const search_recording *recording = shown->recording;
    const uint32_t closed = recording_cell_mark(recording, cell).closed;
    if (closed > shown->step) {
        return (fp_node){.g = -1, .h = -1, .f = -1};
    }
    return fp_search_node(recording_half(recording, closed)->nodes,
                          recording_pose(recording, closed));
}

static double g_value(const shading_input *shown, fp_cell cell) {
    return closed_node(shown, cell).g;
}

static double h_value(const shading_input *shown, fp_cell cell) {
    return closed_node(shown, cell).h;
}

static double f_value(const shading_input *shown, fp_cell cell) {
    return closed_node(shown, cell).f;
}

static double order_value(const shading_input *shown, fp_cell cell) {
    const uint32_t closed = recording_cell_mark(shown->recording, cell).closed;
    return closed <= shown->step ? (double)closed : -1;
}

static double highest_g(const shading_input *shown) {
    return shown->recording->highest_g;
}

static double highest_h(const shading_input *shown) {
    return shown->recording->highest_h;
}

static double highest_f(const shading_input *shown) {
    return shown->recording->highest_f;
}

static double lowest_f(const shading_input *shown) {
    return shown->recording->lowest_f;
}

static double last_step(const shading_input *shown) {
    return shown->recording->steps;
}

#define HEAT(title, text) .name = (title), .meaning = (text), .follows_search = true

static const shading_def g_shading = {HEAT("Heat map of g", "g, the cost so far"), .value = g_value,
                                      .highest = highest_g};
static const shading_def h_shading = {HEAT("Heat map of h", "h, the estimate of the rest"),
                                      .value = h_value, .highest = highest_h};
static const shading_def f_shading = {HEAT("Heat map of f", "f, what the open list sorts by"),
                                      .value = f_value, .highest = highest_f, .lowest = lowest_f};
static const shading_def order_shading = {HEAT("Heat map of order", "Step at which it was closed"),
                                          .counts = true, .value = order_value,
                                          .highest = last_step};

/* A flow field: from each cell, what the rest of the way costs and where to go next. A unit that
 * turns is taken to face the way that is cheapest. */

static fp_error run_flow(worker *self, fp_flow *flow, const fp_unit *unit, const fp_query *query) {
    const double cells = (double)map_area(fp_unit_map(unit));
    const fp_error error = fp_flow_begin(flow, unit, query);
    while (fp_flow_advance(flow, 1 << 15) == FP_STATUS_SEARCHING) {
        if (!worker_progress(self, (double)fp_flow_expanded(flow) / cells)) {
            return FP_ERROR_CANCELLED;
        }
    }
    return fp_flow_status(flow) == FP_STATUS_OUT_OF_MEMORY ? FP_ERROR_MEMORY : error;
}

static void read_flow_cell(const fp_flow *flow, const fp_map *map, fp_cell cell, survey *found) {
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

static fp_error survey_flow(worker *self, const fp_unit *unit, const fp_query *query,
                            survey *found) {
    const fp_map *map = fp_unit_map(unit);
    fp_flow *flow = NULL;
    found->arrows = calloc(map_area(map), sizeof *found->arrows);
    fp_error error = found->arrows == NULL ? FP_ERROR_MEMORY : fp_flow_create(NULL, &flow);
    if (error == FP_OK && query != NULL) {
        error = run_flow(self, flow, unit, query);
    }
    for (int32_t y = 0; error == FP_OK && y < fp_map_height(map); y++) {
        for (int32_t x = 0; x < fp_map_width(map); x++) {
            read_flow_cell(flow, map, (fp_cell){x, y}, found);
        }
        error = worker_progress(self, 1) ? FP_OK : FP_ERROR_CANCELLED;
    }
    fp_flow_destroy(flow);
    return error;
}

static const shading_def flow_shading = {.name = "Flow to the goal",
                                         .meaning = "Cost to the goal. Arrows point the way there",
                                         .has_limit = true,
                                         .has_arrows = true,
                                         .survey = survey_flow,
                                         .value = surveyed_value,
                                         .highest = surveyed_highest};

const shading_def *shading_at(size_t index) {
    static const shading_def plain = {.name = "No shading", .follows_search = true};
    static const shading_def *const all[] = {
        &plain,     &fits_shading, &reachable_shading, &clearance_shading, &g_shading,
        &h_shading, &f_shading,    &order_shading,     &flow_shading};
    return index < COUNT_OF(all) ? all[index] : NULL;
}
