/* Links: one-way moves that take the anchor from one cell to any other, keeping the heading. */
#ifndef ENGINE_MOVES_LINKS_H
#define ENGINE_MOVES_LINKS_H

#include "moves/steps.h"

/* Both cells are on the map, and the cost is 0 to FP_MAX_LENGTH. */
typedef struct map_link {
    fp_cell from, to;
    double cost;
} map_link;

typedef struct link_table {
    map_link *links; /* in the order given */
    size_t count;
    uint64_t *sorted[2]; /* by direction: the cell at that end, above the link's index */
} link_table;

/* Copies the links into a zeroed table. False when out of memory; free the table in any case. */
bool fp_links_create(const fp_allocator *allocator, const map_link *links, size_t count,
                     link_table *table);
void fp_links_free(const fp_allocator *allocator, link_table *table);

/* The next link that leaves a cell, or BACKWARD that enters it, in the order given; NULL after the
 * last. `position` is 0 before the first. */
const map_link *fp_links_next(const link_table *table, fp_cell cell, direction way,
                              uint32_t *position);

#endif
