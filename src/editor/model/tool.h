/* What dragging on the map does. To add a tool, write it in tools/ and list it in tools.c. */
#ifndef MODEL_TOOL_H
#define MODEL_TOOL_H

#include "camera.h"
#include "input.h"
#include "raster.h"

typedef struct editor editor;
typedef struct tool tool;

/* A drag that is under way. */
typedef struct gesture {
    const tool *with; /* NULL if there is none */
    input_button button;
    brush tip;
    fp_cell origin, previous, cell;
    fp_cell held; /* where the thing being dragged was at first */
    bool moving, ending;
    cell_box outline; /* drawn in place of a preview that would be too slow */
} gesture;

struct tool {
    const char *name;
    int key;
    const char *hint;
    bool paints, uses_brush, follows_every_move;

    /* Optional. `drag` follows the press, each new cell, and the release with `ending` set. */
    void (*press)(editor *ed, gesture *drag);
    void (*drag)(editor *ed, gesture *drag);
};

extern const tool brush_tool, erase_tool, select_tool, start_tool, goal_tool;

/* NULL past the last. */
const tool *tool_at(size_t index);

/* Past this many cells, a drag shows an outline until it ends. */
enum { LIVE_PREVIEW_CELLS = 1 << 18 };

bool start_covers(fp_grid grid, const fp_shape *shape, const fp_route *route, fp_cell cell);

/* A pointer event over a pane, in the pane's pixels. */
void editor_point(editor *ed, size_t pane, const input *event);

/* Ends a drag, keeping what it did or not. */
void editor_end_gesture(editor *ed, bool keep);

#endif
