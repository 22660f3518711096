#include "overlay.h"

extern const overlay reach_overlay, clearance_overlay, g_overlay, h_overlay, f_overlay,
    order_overlay;

const overlay *overlay_at(size_t index) {
    static const overlay plain = {.name = "Open and closed", .follows_search = true};
    static const overlay *const all[] = {
        &plain,     &fits_overlay, &reach_overlay, &clearance_overlay,
        &g_overlay, &h_overlay,    &f_overlay,     &order_overlay};
    return index < COUNT_OF(all) ? all[index] : NULL;
}

double surveyed_value(const overlay_input *input, fp_cell cell) {
    if (input->surveyed->values == NULL) {
        return -1;
    }
    const double value = input->surveyed->values[cell_index(fp_unit_map(input->unit), cell)];
    return input->limit > 0 && value > input->limit * (1 + 1e-6) ? -1 : value;
}

double surveyed_highest(const overlay_input *input) {
    return input->limit > 0 ? input->limit : input->surveyed->highest;
}
