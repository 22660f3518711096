#include "analysis/overlay.h"

#include "base/cells.h"

#include <stdlib.h>

void survey_free(survey *found) {
    free(found->values);
    free(found->arrows);
    *found = (survey){0};
}

double surveyed_value(const overlay_input *shown, fp_cell cell) {
    if (shown->surveyed->values == NULL) {
        return -1;
    }
    const double value = shown->surveyed->values[cell_index(fp_unit_map(shown->unit), cell)];
    return shown->limit > 0 && value > shown->limit * (1 + 1e-6) ? -1 : value;
}

double surveyed_highest(const overlay_input *shown) {
    return shown->limit > 0 ? shown->limit : shown->surveyed->highest;
}
