/* Seeded maps. To add a kind, write it in generators/ and list it in generators.c. */
#ifndef MODEL_GENERATOR_H
#define MODEL_GENERATOR_H

#include "cells.h"

typedef struct plot {
    uint8_t *kinds; /* all floor at first */
    int32_t width, height;
    int32_t amount; /* the generator's one setting */
    uint64_t seed;
} plot;

typedef struct generator {
    const char *name;
    const char *amount_name;
    int32_t least, usual, most;
    bool (*fill)(plot *land); /* false when out of memory */
} generator;

extern const generator noise_generator;

/* NULL past the last. */
const generator *generator_at(size_t index);

uint64_t scramble(uint64_t value);

/* From 0 to bound - 1. */
int32_t plot_random(plot *land, int32_t bound);

/* Clipped to the plot. */
void plot_fill(plot *land, cell_box box, uint8_t kind);

static inline cell_box plot_box(const plot *land) {
    return (cell_box){0, 0, land->width - 1, land->height - 1};
}

static inline uint8_t *plot_row(const plot *land, int32_t y) {
    return &land->kinds[(size_t)y * (size_t)land->width];
}

#endif
