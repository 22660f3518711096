/* Links: one-way moves that take the anchor from one cell to any other, keeping the heading. */
#ifndef ENGINE_MOVES_LINKS_H
#define ENGINE_MOVES_LINKS_H

#include "moves/steps.h"

/* One direction of an fp_link. */
typedef struct map_link {
    fp_cell from, to;
    double cost;
    size_t source; /* its index in the definition */
} map_link;

enum { MAX_LINK_GROUPS = 64 };

/* Links that run close together, which the estimate takes as one. */
typedef struct link_group {
    hull entrances, exits;
    double least_cost;
} link_group;

typedef struct link_table {
    /* The definition's links. Each is for every unit, or if not for this one then for none. */
    fp_link *given;

    map_link *links; /* those that the unit may take, in the order given */
    size_t count;
    uint64_t *sorted[2]; /* by direction: the cell at that end, above the link's index */
    link_group *groups;
    size_t group_count;
} link_table;

/* Fills a zeroed table. False when out of memory; free the table in any case. */
bool fp_links_create(const fp_allocator *allocator, fp_grid grid, const fp_unit_def *def,
                     link_table *table);
void fp_links_free(const fp_allocator *allocator, link_table *table);

/* The next link that leaves one of `count` cells along a row from `first`, or BACKWARD that enters
 * one; NULL after the last. A cell's links come in the order given. `position` is 0 before the
 * first. */
const map_link *fp_links_next(const link_table *table, fp_cell first, int32_t count, direction way,
                              uint32_t *position);

#endif
