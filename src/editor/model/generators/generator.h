/* Seeded maps. To add a kind, write it in generators/ and list it in generators.c. */
#ifndef MODEL_GENERATOR_H
#define MODEL_GENERATOR_H

#include "base/cells.h"

#include <platform/tasks.h>

typedef struct map_draft {
    uint8_t *kinds; /* all floor at first */
    int32_t width, height;
    int32_t amount; /* the generator's one setting */
    uint64_t seed;
    fp_task *task;
} map_draft;

typedef struct generator {
    const char *name;
    const char *amount_name;
    int32_t least, usual, most;
    bool (*fill)(map_draft *draft); /* false when out of memory or cancelled */
} generator;

uint64_t scramble(uint64_t value);

/* For a generator to call every few milliseconds. False once the user has cancelled. */
bool draft_progress(const map_draft *draft, double share);

/* From 0 to bound - 1. */
int32_t draft_random(map_draft *draft, int32_t bound);

/* Clipped to the map. */
void draft_fill(map_draft *draft, cell_box box, uint8_t kind);

static inline cell_box draft_box(const map_draft *draft) {
    return (cell_box){0, 0, draft->width - 1, draft->height - 1};
}

static inline uint8_t *draft_row(const map_draft *draft, int32_t y) {
    return &draft->kinds[(size_t)y * (size_t)draft->width];
}

#endif
