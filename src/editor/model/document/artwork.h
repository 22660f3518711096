/* A map's own art as one picture, with the same at a half, a quarter and so on, so that drawing it
 * takes the same time however many tiles and layers it has. */
#ifndef MODEL_ARTWORK_H
#define MODEL_ARTWORK_H

#include "base/camera.h"

#include <formats/import.h>
#include <platform/tasks.h>

/* In millions of pixels: of the decoded images together, and of the picture. A map that would have
 * more is drawn at a half or less of its own size. */
enum { MOST_IMAGE_MEGAPIXELS = 32, MOST_PICTURE_MEGAPIXELS = 16 };

enum { MAX_ART_LEVELS = 14, THUMBNAIL_SIDE = 32, MAX_THUMBNAILS = 4096 };

/* Where there is no art. See draw_art in the view. */
enum { ART_BLANK = 0x808080 };

typedef struct art_picture {
    uint32_t *pixels; /* 0xRRGGBB */
    int32_t width, height;
} art_picture;

typedef struct artwork {
    art_picture levels[MAX_ART_LEVELS];
    size_t level_count; /* 0 if there is nothing to show */
    fp_grid grid;
    int32_t columns, rows;
    point origin, step; /* as in fp_art, but in the first level's pixels */
    /* For each label, layer after layer. */
    uint32_t *thumbnails;
    size_t thumbnail_count;
    fp_message warning;
} artwork;

/* Whatever goes wrong is a warning, and leaves the rest of the art. */
void artwork_make(artwork *made, const fp_import *import, fp_task *task);
void artwork_free(artwork *art);

/* No pixels if the label has no picture. */
art_picture artwork_thumbnail(const artwork *art, const fp_import *import, const fp_layer *layer,
                              const fp_label *label);

#endif
