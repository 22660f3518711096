/* Painting shapes of cells, on any grid. */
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

/* Repaints the cells of one kind that share edges with this one. False if it stopped half way. */
bool raster_fill(document *doc, fp_cell seed, uint8_t kind, fp_task *task);

#endif
