#include "base/wording.h"

#include <level/words.h>

#include <math.h>
#include <stdio.h>

short_text cost_text(double cost) {
    short_text made;
    const double shown = cost < 0.1 ? round(cost * 1e5) / 1e5 : round(cost * 100) / 100;
    snprintf(made.text, sizeof made.text, "%s", fp_number_format(shown, 12).text);
    return made;
}
