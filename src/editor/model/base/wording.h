/* Numbers as the window writes them. */
#ifndef MODEL_WORDING_H
#define MODEL_WORDING_H

typedef struct short_text {
    char text[64];
} short_text;

/* To two decimals, without trailing zeros. */
short_text cost_text(double cost);

#endif
