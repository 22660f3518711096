/* One pane's map and search, ready to be drawn layer by layer. */
#ifndef VIEW_SCENE_H
#define VIEW_SCENE_H

#include "layers/figures.h"

typedef struct scene {
    const editor *ed;
    size_t pane;
    const camera *camera;
    const playback *play;
    const theme *colors;
    fonts *letters;
    const surface *target; /* clipped to the pane */
    double scale;
    grid_projection projection; /* to the target's pixels */
    cell_box visible;
    color_cache *cache;

    const search_recording *recording;
    uint32_t step;
    bool ended;
    fp_shape shape;
} scene;

/* A share of the cell's size, but no thinner than `least` points and no wider than three times
 * that. */
double line_width(const scene *view, double share, double least);
void draw_pose(const scene *view, fp_pose pose, figure_style style);
void draw_centred(const scene *view, point at, lettering style, rgb color, const char *text);

#endif
