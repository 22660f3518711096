/* The inside of an occupant. The map's rows are cut into strips, and each strip lists the spans of
 * it that are held. So a move relinks only the unit's own spans, and asking about an area reads
 * only that area's strips, however many occupants there are. */
#ifndef ENGINE_GAME_OCCUPANT_H
#define ENGINE_GAME_OCCUPANT_H

#include "fit/overlay.h"

#include <footpath/occupant.h>

enum { STRIP_CELLS = 64 };

typedef struct holding {
    cell_span span; /* within one strip */
    fp_occupant *occupant;
    struct holding *next;
    struct holding **place; /* what points at this holding in its strip's list */
} holding;

struct fp_occupant {
    fp_map *map;
    fp_occupant *next;
    fp_occupant **place; /* what points at this occupant in its map's list */
    const fp_unit *unit;
    void *owner;
    fp_pose pose;
    size_t standing, held; /* how many of the holdings are the pose's, and how many are in use */
    holding holdings[];    /* the pose's, then the reservation's */
};

/* The cells in which occupants count, for a query from this start. It may be empty. */
cell_box fp_avoided_box(const fp_map *map, const fp_avoid *avoid, fp_cell start);

/* The cells that a run covers with the stencil's anchor at a cell. */
static inline cell_box run_box(stencil_run run, fp_cell anchor) {
    const fp_cell first = {anchor.x + run.dx, anchor.y + run.dy};
    return (cell_box){first.x, first.y, first.x + run.length - 1, first.y};
}

/* Goes through the holdings that meet a box, but for those of `self`. */
typedef struct holding_cursor {
    const fp_map *map;
    const fp_occupant *self;
    cell_box box;
    fp_cell unread;      /* in the next strip to read */
    const holding *next; /* in the strip being read */
} holding_cursor;

/* The box is on the map, or empty. */
static inline holding_cursor holdings_in(const fp_map *map, cell_box box, const fp_occupant *self) {
    const bool none = map->occupant_count == 0 || box.left > box.right;
    return (holding_cursor){map, self, box, {box.left, none ? box.bottom + 1 : box.top}, NULL};
}

/* NULL after the last. */
const holding *fp_next_holding(holding_cursor *cursor);

#endif
