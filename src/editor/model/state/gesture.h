/* What the user is in the middle of: a drag with some tool, or a change to the level's settings. */
#ifndef MODEL_GESTURE_H
#define MODEL_GESTURE_H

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

/* What dragging on the map does. The tools are in tools/. */
struct tool {
    const char *name;
    int key;
    const char *icon; /* a character of the Material Icons font */
    const char *hint;
    bool paints, uses_brush, follows_every_move;
    bool follows_pixels;    /* `drag` follows moves within a cell too */
    bool uses_right_button; /* which otherwise erases cells */
    bool selects_links;
    bool keeps_selection; /* and leaves its edit open, for the next drag to go on with */

    /* Either may be NULL. `drag` follows the press, each new cell, and the release with `ending`
     * set. */
    void (*press)(editor *ed, gesture *drag);
    void (*drag)(editor *ed, gesture *drag);
};

/* Ends a drag, keeping what it did or not. */
void editor_end_gesture(editor *ed, bool keep);

/* Ends any drag, lets go of the selection and commits the open edit. */
void editor_settle(editor *ed);

/* Ends what the user was doing, and gives the level to change; NULL when out of memory. */
fp_level *begin_change(editor *ed);

/* Commits the change if it is `whole`. */
void end_change(editor *ed, bool whole);

#endif
