/* Heat maps of the closed cells. */
#include "overlay.h"

/* Of the heading that was closed first; negative throughout if none is closed yet. */
static fp_node closed_node(const overlay_input *input, fp_cell cell) {
    const recording *tape = input->tape;
    const uint32_t closed = recording_cell_mark(tape, cell).closed;
    if (closed > input->step) {
        return (fp_node){.g = -1, .h = -1, .f = -1};
    }
    return fp_search_node(tape->search, tape->planes > 1 ? recording_pose(tape, closed)
                                                         : plane_pose(tape, cell, 0));
}

static double g_value(const overlay_input *input, fp_cell cell) {
    return closed_node(input, cell).g;
}

static double h_value(const overlay_input *input, fp_cell cell) {
    return closed_node(input, cell).h;
}

static double f_value(const overlay_input *input, fp_cell cell) {
    return closed_node(input, cell).f;
}

static double order_value(const overlay_input *input, fp_cell cell) {
    const uint32_t closed = recording_cell_mark(input->tape, cell).closed;
    return closed <= input->step ? (double)closed : -1;
}

static double highest_g(const overlay_input *input) {
    return input->tape->highest_g;
}

static double highest_h(const overlay_input *input) {
    return input->tape->highest_h;
}

static double highest_f(const overlay_input *input) {
    return input->tape->highest_f;
}

static double lowest_f(const overlay_input *input) {
    return input->tape->lowest_f;
}

static double last_step(const overlay_input *input) {
    return input->tape->steps;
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
