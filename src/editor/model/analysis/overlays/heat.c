/* Heat maps of the closed cells. */
#include "analysis/overlay.h"

/* Of the heading that was closed first; negative throughout if none is closed yet. */
static fp_node closed_node(const overlay_input *shown, fp_cell cell) {
    const search_recording *recording = shown->recording;
    const uint32_t closed = recording_cell_mark(recording, cell).closed;
    if (closed > shown->step) {
        return (fp_node){.g = -1, .h = -1, .f = -1};
    }
    return fp_search_node(recording->search, recording->planes > 1
                                                 ? recording_pose(recording, closed)
                                                 : plane_pose(recording, cell, 0));
}

static double g_value(const overlay_input *shown, fp_cell cell) {
    return closed_node(shown, cell).g;
}

static double h_value(const overlay_input *shown, fp_cell cell) {
    return closed_node(shown, cell).h;
}

static double f_value(const overlay_input *shown, fp_cell cell) {
    return closed_node(shown, cell).f;
}

static double order_value(const overlay_input *shown, fp_cell cell) {
    const uint32_t closed = recording_cell_mark(shown->recording, cell).closed;
    return closed <= shown->step ? (double)closed : -1;
}

static double highest_g(const overlay_input *shown) {
    return shown->recording->highest_g;
}

static double highest_h(const overlay_input *shown) {
    return shown->recording->highest_h;
}

static double highest_f(const overlay_input *shown) {
    return shown->recording->highest_f;
}

static double lowest_f(const overlay_input *shown) {
    return shown->recording->lowest_f;
}

static double last_step(const overlay_input *shown) {
    return shown->recording->steps;
}

#define HEAT(title, meaning) .name = (title), .legend = (meaning), .follows_search = true

const overlay g_overlay = {HEAT("Heat map of g", "g, the cost so far"), .value = g_value,
                           .highest = highest_g};
const overlay h_overlay = {HEAT("Heat map of h", "h, the estimate of the rest"), .value = h_value,
                           .highest = highest_h};
const overlay f_overlay = {HEAT("Heat map of f", "f, what the open list sorts by"),
                           .value = f_value, .highest = highest_f, .lowest = lowest_f};
const overlay order_overlay = {HEAT("Heat map of order", "Step at which it was closed"),
                               .counts = true, .value = order_value, .highest = last_step};
