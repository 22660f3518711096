/* What lies between cells: edges as strokes, hollow where the unit can cross, cliffs with teeth on
 * their lower side, a chevron on each that is easier one way, and the shadows of higher ground. */
#ifndef VIEW_EDGE_LAYER_H
#define VIEW_EDGE_LAYER_H

#include "layers/scene.h"

/* Enough to draw a map's edges anywhere, with or without a scene. */
typedef struct edge_picture {
    const surface *target;
    const grid_projection *projection;
    const fp_map *map;
    cell_box cells;
    const fp_unit_def *unit; /* decides what is a cliff, and which way is easier */
    const edge_inks *inks;
    double width;    /* of a stroke, in pixels */
    bool is_aligned; /* every cell's box starts on a pixel, which is quicker to draw */
} edge_picture;

void draw_edge_picture(const edge_picture *picture);

/* A stroke along one side of a cell. */
void draw_side(const surface *target, const grid_projection *projection, cell_side edge,
               double width, rgb color);

/* For a colour key: a piece of cliff, or of one-way edge, across a square about `centre`. */
void draw_edge_sample(const surface *target, vertex centre, double size, bool is_cliff, rgb color);

/* Whether the scene's cells are large enough for strokes. Smaller ones are tinted instead. */
bool strokes_edges(const scene *view);

void draw_relief(const scene *view);
void draw_edges(const scene *view);

/* Those that an explanation names. */
void draw_edges_to_open(const scene *view);

/* While the height brush is chosen, cells show their heights in place of the search's numbers. */
bool shows_heights(const scene *view);
void draw_height_numbers(const scene *view);

#endif
