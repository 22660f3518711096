/* Where the unit fits, and for one that turns in how many headings. */
#include "analysis/overlay.h"

static double headings(const overlay_input *shown) {
    return fp_unit_definition(shown->unit)->turns
               ? fp_grid_headings(fp_map_grid(fp_unit_map(shown->unit)))
               : 1;
}

static double fitting(const overlay_input *shown, fp_cell cell) {
    const int32_t planes = (int32_t)headings(shown);
    int32_t count = 0;
    for (int32_t plane = 0; plane < planes; plane++) {
        const int32_t heading = planes > 1 ? plane : shown->recording->query.start.heading;
        count += fp_unit_fits(shown->unit, (fp_pose){cell, heading});
    }
    return count > 0 ? count : -1;
}

const overlay fits_overlay = {.name = "Where it can stand",
                              .legend = "In how many directions the unit can stand here",
                              .counts = true,
                              .value = fitting,
                              .highest = headings};
