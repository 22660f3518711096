/* Seeded maps, and previewing one on the open level. To add a kind, write its function in
 * generators.c and list it in the table there. */
#ifndef MODEL_GENERATORS_H
#define MODEL_GENERATORS_H

#include "base/cells.h"
#include "state/state.h"

#include <platform/tasks.h>

typedef struct map_draft map_draft;

typedef struct generator {
    const char *name;
    const char *amount_name;
    int32_t least, usual, most;
    bool keeps_cells;               /* and edges: it sets only the heights */
    bool (*fill)(map_draft *draft); /* false when out of memory or cancelled */
} generator;

/* From 0 to bound - 1, and the same on every machine. It advances the seed. */
int32_t seeded_below(uint64_t *seed, int32_t bound);

/* NULL past the last. */
const generator *generator_at(size_t index);

/* Shows the generator's map as an open edit, which closing the dialog rolls back. */
void preview_generated(editor *ed, generation wanted);

#endif
