/* Objects, with the defaults of their templates: their outlines, the point that each marks, and the
 * cells that it covers and the edges that it cuts. */
#ifndef FORMATS_TILED_OBJECTS_H
#define FORMATS_TILED_OBJECTS_H

#include "tiled/layers.h"

typedef struct fp_tiled_object {
    fp_tiled_node node;     /* its name and its properties may be the template's */
    fp_tiled_node template; /* the root of that file; absent if there is none */
} fp_tiled_object;

typedef enum fp_tiled_shape {
    FP_TILED_BOX, /* a point is one of no size */
    FP_TILED_ELLIPSE,
    FP_TILED_POLYGON,
    FP_TILED_POLYLINE,
    FP_TILED_CAPSULE
} fp_tiled_shape;

/* An object's shape in coordinates of its own, in which a box reaches from 0,0 to `size`. */
typedef struct fp_tiled_outline {
    fp_tiled_shape shape;
    fp_tiled_point size;
    fp_tiled_field vertices;
    fp_tiled_point origin, x_axis, y_axis; /* of those coordinates, on the screen */
    double degrees;
    bool is_tile;
    uint32_t id; /* with its flags; without them it is 0 if the map lacks the template's tileset */
    fp_tiled_tile tile;
} fp_tiled_outline;

fp_tiled_object fp_tiled_read_object(fp_tiled_node layer, json_t *json);

/* Appends to a buffer of fp_tiled_point, on the screen: at most `most` vertices, or the corners
 * of any other shape's box. */
void fp_tiled_read_vertices(const fp_tiled_outline *outline, size_t most, fp_tiled_buffer *points);

/* On the screen: the middle of a shape, or for a tile the middle of the cell that it stands on. */
fp_tiled_point fp_tiled_object_point(const fp_tiled_object *object, const fp_tiled_layout *layout,
                                     const fp_tiled_tilesets *tilesets);

/* Set `frame`, and leave the rest zero. Use one for all the objects of a map, since it counts their
 * work against the limits. */
typedef struct fp_tiled_cover {
    const fp_tiled_frame *frame;
    int64_t steps, cells;
    fp_tiled_buffer points, crossings, runs, cuts;
} fp_tiled_cover;

typedef enum fp_tiled_reach { FP_TILED_CELLS = 1, FP_TILED_EDGES = 2 } fp_tiled_reach;

/* Gives this label, in the layer being filled, to the cells whose centres the object covers, or to
 * the other edges whose centre-to-centre lines it cuts, or both. `offset` is its layer's. */
void fp_tiled_cover_object(fp_tiled_cover *cover, const fp_tiled_outline *outline,
                           fp_tiled_point offset, unsigned reach, uint32_t label);

/* The same for the edges that the polylines among a tile's shapes cut, where it is placed so. */
void fp_tiled_cut_fences(fp_tiled_cover *cover, const fp_tiled_tile *tile,
                         const fp_art_tile *placed, uint32_t label);

void fp_tiled_free_cover(fp_tiled_cover *cover);

/* An object's label is its tile's global id, or else its class, its name or "object". */
void fp_tiled_import_objects(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                             fp_tiled_cover *cover);

#endif
