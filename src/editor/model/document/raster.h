/* Painting shapes of cells, heights and edges, on any grid. */
#ifndef MODEL_RASTER_H
#define MODEL_RASTER_H

#include "document/document.h"

#include <platform/tasks.h>

enum { MAX_BRUSH = 32 };

typedef struct brush {
    uint8_t kind;
    int32_t size; /* cells across on squares; rings on hexes */
} brush;

/* The brush's cells about the origin. */
fp_shape brush_shape(fp_grid grid, int32_t size);

/* Leaves no gap that a unit could slip through, not even diagonally. */
void raster_line(document *doc, fp_cell from, fp_cell to, brush tip);
void raster_box(document *doc, cell_box box, brush tip, bool filled);

typedef struct height_brush {
    int32_t size;
    int32_t rise;  /* added to each cell, once in an edit */
    uint8_t level; /* given to each cell if `rise` is 0 */
} height_brush;

void raster_heights(document *doc, fp_cell from, fp_cell to, height_brush tip);

/* Removes the edges between the cells that such lines have covered in the open edit. */
void raster_erase_edges(document *doc, fp_cell from, fp_cell to, int32_t size);

/* Sets every edge between the box and the cells round it, as document_set_edge does from inside. */
void raster_room(document *doc, cell_box box, uint8_t out, uint8_t back);

/* Removes the edges in and round the box. */
void raster_clear_edges(document *doc, cell_box box);

/* Repaints the cells of one kind that can be reached from this one across empty edges. False if it
 * stopped half way. */
bool raster_fill(document *doc, fp_cell seed, uint8_t kind, fp_task *task);

#endif
