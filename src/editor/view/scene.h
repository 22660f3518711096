/* One pane's map and search, ready to be drawn layer by layer. */
#ifndef VIEW_SCENE_H
#define VIEW_SCENE_H

#include "figures.h"
#include "sheet.h"

typedef struct scene {
    editor *ed;
    size_t pane;
    const theme *colors;
    fonts *letters;
    const surface *target; /* clipped to the pane */
    double scale;
    projection lens; /* to the target's pixels */
    cell_box visible;
    sheet *colored;

    const recording *tape;
    uint32_t step;
    bool ended;
    fp_shape shape;
} scene;

/* Draws all but what follows the pointer. Colouring cells stops at `deadline`; false if some are
 * left for another frame. The caller fills in the fields down to `scale`, and `colored`. */
bool scene_draw(scene *view, rect area, double deadline);

/* The layers, from the bottom up. */
void draw_cells(const scene *view);
void draw_under_labels(const scene *view);
void draw_labels(const scene *view);
void draw_over_labels(const scene *view);
void draw_pointer(const scene *view);

/* A share of the cell's size, but no thinner than `least` points and no wider than three times
 * that. */
double line_width(const scene *view, double share, double least);
void draw_pose(const scene *view, fp_pose pose, figure_style style);
void draw_centred(const scene *view, point at, lettering style, rgb color, const char *text);

#endif
