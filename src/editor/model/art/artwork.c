#include "art/artwork.h"

#include "art/images.h"
#include "art/tiles.h"

#include <level/message.h>

#include <math.h>
#include <stdlib.h>

enum { TILES_PER_REPORT = 256, THUMBNAIL_PIXELS = THUMBNAIL_SIDE * THUMBNAIL_SIDE };

void artwork_free(artwork *art) {
    for (size_t i = 0; i < MAX_ART_LEVELS; i++) {
        free(art->levels[i].pixels);
    }
    free(art->thumbnails);
    *art = (artwork){0};
}

static void blank(const art_picture *picture) {
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++) {
        picture->pixels[i] = ART_BLANK;
    }
}

static bool create(art_picture *picture, int32_t width, int32_t height) {
    *picture = (art_picture){calloc((size_t)width * (size_t)height, sizeof *picture->pixels), width,
                             height};
    return picture->pixels != NULL;
}

/* The part of the map's pixels that its cells cover. Hexes stick out of their rows and columns. */
static bool lay_out(artwork *made, const fp_import *import, art_placing *placing) {
    const fp_art *art = &import->art;
    const double before = art->grid == FP_GRID_SQUARE ? 0.5 : 0.75;
    const double after = art->grid == FP_GRID_SQUARE ? -0.5 : 0.25;
    const point corner = {floor(art->origin.x - before * art->step.x),
                          floor(art->origin.y - before * art->step.y)};
    const point size = {art->origin.x + (import->width + after) * art->step.x - corner.x,
                        art->origin.y + (import->height + after) * art->step.y - corner.y};
    if (!(size.x > 0 && size.y > 0 && isfinite(size.x * size.y))) {
        return false;
    }
    double scale = 1;
    while (ceil(size.x * scale) * ceil(size.y * scale) > MOST_PICTURE_MEGAPIXELS << 20) {
        scale /= 2;
    }
    *placing = (art_placing){corner, scale};
    made->grid = art->grid;
    made->columns = import->width;
    made->rows = import->height;
    made->origin = (point){(art->origin.x - corner.x) * scale, (art->origin.y - corner.y) * scale};
    made->step = (point){art->step.x * scale, art->step.y * scale};
    return create(&made->levels[0], (int32_t)ceil(size.x * scale), (int32_t)ceil(size.y * scale));
}

/* False if cancelled. A file can heap large tiles without end, so the painting has a limit. */
static bool paint_layers(artwork *made, const fp_art *art, const art_images *images,
                         art_placing placing, fp_task *task) {
    const uint64_t pixels_per_report = 1 << 17;
    const uint64_t most_painted = (uint64_t)32 * MOST_PICTURE_MEGAPIXELS << 20;
    uint64_t painted = 0;
    uint64_t reported = 0;
    blank(&made->levels[0]);
    for (const fp_art_layer *layer = art->layers; layer < art->layers + art->layer_count; layer++) {
        for (size_t i = 0; i < layer->tile_count; i++) {
            fp_art_tile tile = layer->tiles[i];
            tile.opacity *= layer->opacity;
            painted += paint_tile(&made->levels[0], placing, images, &tile);
            if (i % TILES_PER_REPORT == 0 || painted > reported + pixels_per_report) {
                reported = painted;
                if (!fp_task_progress(task, 0.5)) {
                    return false;
                }
            }
            if (painted > most_painted) {
                fp_fail(&made->warning, "The map has too many tiles on top of each other to draw");
                return true;
            }
        }
    }
    return true;
}

static uint32_t mean_of_four(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t ends = 0xFF00FF;
    const uint32_t middle = 0x00FF00;
    return (((a & ends) + (b & ends) + (c & ends) + (d & ends)) >> 2 & ends) |
           (((a & middle) + (b & middle) + (c & middle) + (d & middle)) >> 2 & middle);
}

static bool halve(const art_picture *fine, art_picture *coarse, fp_task *task) {
    if (!create(coarse, (fine->width + 1) / 2, (fine->height + 1) / 2)) {
        return false;
    }
    uint32_t *out = coarse->pixels;
    for (int32_t y = 0; y < fine->height; y += 2) {
        const uint32_t *upper = &fine->pixels[(size_t)y * (size_t)fine->width];
        const uint32_t *lower = y + 1 < fine->height ? upper + fine->width : upper;
        for (int32_t x = 0; x < fine->width; x += 2) {
            const int32_t next = lesser(x + 1, fine->width - 1);
            *out++ = mean_of_four(upper[x], upper[next], lower[x], lower[next]);
        }
        if (y % 128 == 0 && !fp_task_progress(task, 0.9)) {
            return false;
        }
    }
    return true;
}

static bool make_levels(artwork *made, fp_task *task) {
    size_t count = 1;
    for (; count < MAX_ART_LEVELS; count++) {
        if (!halve(&made->levels[count - 1], &made->levels[count], task)) {
            return false;
        }
    }
    made->level_count = count;
    return true;
}

static art_picture thumbnail_at(const artwork *art, size_t index) {
    return (art_picture){&art->thumbnails[index * THUMBNAIL_PIXELS], THUMBNAIL_SIDE,
                         THUMBNAIL_SIDE};
}

static size_t labels_before(const fp_import *import, const fp_layer *end) {
    size_t count = 0;
    for (const fp_layer *layer = import->layers; layer < end; layer++) {
        count += layer->label_count;
    }
    return count;
}

static bool make_thumbnails(artwork *made, const fp_import *import, const art_images *images) {
    const fp_layer *end = import->layers + import->layer_count;
    const size_t labels = labels_before(import, end);
    const size_t count = labels < MAX_THUMBNAILS ? labels : MAX_THUMBNAILS;
    made->thumbnails = malloc((count * THUMBNAIL_PIXELS + 1) * sizeof *made->thumbnails);
    for (const fp_layer *layer = import->layers; made->thumbnails != NULL && layer < end; layer++) {
        for (size_t i = 0; i < layer->label_count && made->thumbnail_count < count; i++) {
            const art_picture picture = thumbnail_at(made, made->thumbnail_count++);
            const fp_art_tile tile = {.source = layer->labels[i].picture,
                                      .width = THUMBNAIL_SIDE,
                                      .height = THUMBNAIL_SIDE,
                                      .opacity = 1};
            blank(&picture);
            paint_tile(&picture, (art_placing){.scale = 1}, images, &tile);
        }
    }
    return made->thumbnails != NULL;
}

void artwork_make(artwork *made, const fp_import *import, fp_task *task) {
    *made = (artwork){0};
    art_images images = {0};
    art_placing placing = {0};
    art_images_load(&images, &import->art, task, &made->warning);
    const bool whole =
        images.loaded == 0 ||
        (make_thumbnails(made, import, &images) &&
         (import->art.tile_count == 0 ||
          (lay_out(made, import, &placing) &&
           paint_layers(made, &import->art, &images, placing, task) && make_levels(made, task))));
    art_images_free(&images);
    if (!whole) {
        artwork_free(made);
        fp_fail(&made->warning, "There is no memory for the map's art");
    }
}

art_picture artwork_thumbnail(const artwork *art, const fp_import *import, const fp_layer *layer,
                              const fp_label *label) {
    const size_t index = labels_before(import, layer) + (size_t)(label - layer->labels);
    return label->picture.image != 0 && index < art->thumbnail_count ? thumbnail_at(art, index)
                                                                     : (art_picture){0};
}
