#include "base/wording.h"

#include <level/words.h>

#include <math.h>
#include <stdio.h>

static double parts_shown(double cost) {
    return cost < 0.1 ? 1e5 : 100;
}

short_text cost_text(double cost) {
    short_text made;
    const double shown = round(cost * parts_shown(cost)) / parts_shown(cost);
    snprintf(made.text, sizeof made.text, "%s", fp_number_format(shown, 12).text);
    return made;
}

shown_sum rounded_sum(const fp_node *node, double per_unit) {
    per_unit = per_unit > 0 ? per_unit : parts_shown(node->f);
    const double f = round(node->f * per_unit);
    const double g = fmin(round(node->g * per_unit), f);
    return (shown_sum){g / per_unit, (f - g) / per_unit, f / per_unit};
}
