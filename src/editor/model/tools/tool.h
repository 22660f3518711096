/* What dragging on the map does. To add a tool, write it in tools/ and list it in tools.c. */
#ifndef MODEL_TOOL_H
#define MODEL_TOOL_H

#include "document/raster.h"
#include "input.h"

typedef struct editor editor;
typedef struct tool tool;

/* A drag that is under way. */
typedef struct gesture {
    const tool *with; /* NULL if there is none */
    input_button button;
    brush tip;
    fp_cell origin, previous, cell;
    fp_cell held; /* where the thing being dragged was at first */
    size_t item;  /* the index of the goal being dragged */
    bool moving, ending;
    bool removes;       /* it takes away what the tool would otherwise add */
    bool has_travelled; /* beyond its first cell */
    cell_box outline;   /* drawn in place of a preview that would be too slow */
} gesture;

struct tool {
    const char *name;
    int key;
    const char *icon; /* a character of the Material Icons font */
    const char *hint;
    bool paints, uses_brush, follows_every_move;
    bool follows_pixels;    /* `drag` follows moves within a cell too */
    bool uses_right_button; /* which otherwise erases cells */
    bool keeps_selection;   /* and leaves its edit open, for the next drag to go on with */

    /* Either may be NULL. `drag` follows the press, each new cell, and the release with `ending`
     * set. */
    void (*press)(editor *ed, gesture *drag);
    void (*drag)(editor *ed, gesture *drag);
};

/* Past this many cells, a drag shows an outline until it ends. */
enum { LIVE_PREVIEW_CELLS = 1 << 18 };

#endif
