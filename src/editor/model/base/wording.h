/* Numbers as the window writes them. */
#ifndef MODEL_WORDING_H
#define MODEL_WORDING_H

#include <footpath/footpath.h>

typedef struct short_text {
    char text[64];
} short_text;

/* To two decimals, without trailing zeros. */
short_text cost_text(double cost);

/* A sum as it is shown. g and f are rounded and h is what lies between, so that the three add up
 * and cells that tie show the same f. */
typedef struct shown_sum {
    double g, h, f;
} shown_sum;

/* `per_unit` is 10 for tenths, and so on; 0 for as many decimals as cost_text gives f. */
shown_sum rounded_sum(const fp_node *node, double per_unit);

#endif
