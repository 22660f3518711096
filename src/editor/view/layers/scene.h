/* One pane's map and search, ready to be drawn layer by layer. */
#ifndef VIEW_SCENE_H
#define VIEW_SCENE_H

#include "edits/legend.h"
#include "layers/color_cache.h"
#include "layers/figures.h"

typedef struct scene {
    const editor *ed;
    size_t pane;
    const camera *camera;
    const playback *play;
    layer_set layers;
    const fp_pose *pointed_pose; /* the row of a list that the pointer is on, or NULL */
    legend_entry pointed_entry;  /* the row of the legend that it is on, if any */
    bool follows_pointer;        /* in the window, but not in a picture */
    bool is_moving;              /* another frame follows at once, so what does not show can wait */
    const theme *colors;
    fonts *letters;
    const surface *target; /* clipped to the pane */
    double density; /* pixels to a point of the screen: it decides what a cell has room for */
    double scale;   /* the same, times the size of the interface: for lines, badges and rulers */
    int least_text; /* in pixels: a number that has no room at this size is left out */
    grid_projection projection; /* to the target's pixels */
    cell_box visible;
    color_cache *cache;

    const search_recording *recording;
    uint32_t step;
    bool ended;
    fp_unit_def unit;
    pose_list path; /* the path so far, the one found, or the partial one; borrowed */
    bool *on_path;  /* for each visible cell, if they have room for marks; else NULL */
    rgb path_color;
} scene;

/* A share of the cell's size, but no thinner than `least` points and no wider than three times
 * that. */
double line_width(const scene *view, double share, double least);
void draw_pose(const scene *view, fp_pose pose, figure_style style);

/* Through the anchors of the poses, with a dashed arch wherever the path takes a link. */
void draw_path_with_links(const scene *view, const pose_list *way, double width, rgb color);

/* For `on_path`. The caller frees it. */
bool *find_path_cells(const scene *view);

void draw_centred(const scene *view, point at, lettering style, rgb color, const char *text);

/* The least sizes of a cell, in points, at which it has a mark in place of a tint, and a number. */
enum { MARK_ROOM = 14, NUMBER_ROOM = 22 };

static inline bool has_room(const scene *view, int points) {
    return view->projection.size >= points * view->density;
}

static inline bool shows_numbers(const scene *view) {
    return has_layer(view->layers, LAYER_NUMBERS) && has_room(view, NUMBER_ROOM);
}

static inline bool is_visible(const scene *view, fp_cell cell) {
    return box_holds(view->visible, cell);
}

static inline size_t visible_index(const scene *view, fp_cell cell) {
    const cell_box box = view->visible;
    return (size_t)(cell.y - box.top) * (size_t)(box.right - box.left + 1) +
           (size_t)(cell.x - box.left);
}

/* Of a visible cell. */
static inline bool is_on_path(const scene *view, fp_cell cell) {
    return view->on_path != NULL && view->on_path[visible_index(view, cell)];
}

/* NULL unless the pane's search has ended and its failure has been explained. */
const fp_explanation *explanation_shown(const scene *view);

/* Those of the box that are visible. */
void for_each_cell(const scene *view, cell_box box, void (*draw)(const scene *view, fp_cell cell));

#endif
