/* What a map looks like in its own editor, in terms that know no format. No image is opened. */
#ifndef FORMATS_ART_H
#define FORMATS_ART_H

#include <footpath/footpath.h>

enum { FP_MAX_ART_TILES = 1 << 22 };

typedef struct fp_art_image {
    const char *path; /* ready to open; the file may be missing or broken */
    bool has_clear_color;
    uint32_t clear_color; /* 0xRRGGBB, to be drawn as transparent */
    /* The map does not say how wide this sheet of tiles is, so it gives their places as if they
     * were all in one row. The rows are broken once the image has been read. */
    bool is_one_row;
    int32_t margin, spacing;
} fp_art_image;

/* A rectangle of an image. It may reach past the image's edge. */
typedef struct fp_art_source {
    uint32_t image;              /* counted from 1; 0 for no picture */
    int32_t x, y, width, height; /* a width of 0 stands for the whole image */
} fp_art_source;

/* The diagonal flip, which swaps x and y, comes first. */
enum { FP_FLIP_X = 1, FP_FLIP_Y = 2, FP_FLIP_DIAGONAL = 4 };

/* The source is flipped, stretched to fill the box, and then turned about the box's middle. */
typedef struct fp_art_tile {
    fp_art_source source;
    float x, y, width, height; /* in map pixels; a width of 0 stands for the source's own size */
    float degrees;             /* clockwise */
    float opacity;             /* times that of the layer */
    uint8_t flips;
} fp_art_tile;

typedef struct fp_art_layer {
    const char *name;
    float opacity;
    fp_art_tile *tiles; /* in the order of drawing */
    size_t tile_count;
} fp_art_layer;

typedef struct fp_art_point {
    double x, y;
} fp_art_point;

typedef struct fp_art {
    fp_art_image *images;
    size_t image_count;
    fp_art_layer *layers; /* the visible ones, from the bottom up */
    size_t layer_count;
    size_t tile_count;
    /* The middle of cell x,y is at origin + (x,y) * step, in map pixels. A shifted row of this grid
     * lies half a step further right, and a shifted column half a step further down. */
    fp_grid grid;
    fp_art_point origin, step;
    const char *note; /* a sentence on art that the map has and this lacks; or NULL */
} fp_art;

#endif
