/* Decodes the images, paints each tile from them (flipped, stretched, turned and translucent), and
 * then halves the picture again and again. An isometric map is turned and stretched as it is
 * painted, so that its diamonds lie on the editor's squares. */
#include "document/artwork.h"

#include <formats/import.h>
#include <formats/loading.h>
#include <level/message.h>
#include <math.h>
#include <platform/tasks.h>
#include <stdlib.h>

typedef struct art_images {
    const fp_art_image *named;
    fp_image *items; /* one for each of the art's; with no pixels if it could not be had */
    size_t count, loaded;
} art_images;

/* From the map's pixels to the picture's: `corner` is its 0,0, and a step along the map's x and y
 * moves by `across` and `down`. */
typedef struct art_placing {
    point corner, across, down;
} art_placing;

static point to_picture(const art_placing *placing, point by) {
    return (point){by.x * placing->across.x + by.y * placing->down.x,
                   by.x * placing->across.y + by.y * placing->down.y};
}

static point to_map(const art_placing *placing, point by) {
    const point a = placing->across;
    const point b = placing->down;
    const double area = a.x * b.y - a.y * b.x;
    return (point){(by.x * b.y - by.y * b.x) / area, (by.y * a.x - by.x * a.y) / area};
}

static void clear_color(const fp_image *image, uint32_t color) {
    const uint8_t *end = image->rgba + 4 * (size_t)image->width * (size_t)image->height;
    for (uint8_t *pixel = image->rgba; pixel < end; pixel += 4) {
        if ((uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == color) {
            pixel[3] = 0;
        }
    }
}

static bool load(const fp_art_image *named, size_t room, fp_image *image, fp_message *message) {
    char *bytes = NULL;
    size_t size = 0;
    const bool loaded = fp_load_file(named->path, &bytes, &size, message) &&
                        fp_image_decode(bytes, size, named->path, room, image, message);
    free(bytes);
    if (loaded && named->has_clear_color) {
        clear_color(image, named->clear_color);
    }
    return loaded;
}

/* `warning` names the first that failed, and counts the others. */
static void art_images_load(art_images *images, const fp_art *art, fp_task *task,
                            fp_message *warning) {
    *images = (art_images){.named = art->images,
                           .items = calloc(art->image_count + 1, sizeof *images->items)};
    if (images->items == NULL) {
        fp_fail(warning, "There is no memory for the map's images");
        return;
    }
    size_t room = (size_t)MOST_IMAGE_MEGAPIXELS << 20;
    size_t failed = 0;
    for (; images->count < art->image_count && fp_task_progress(task, 0); images->count++) {
        fp_image *image = &images->items[images->count];
        fp_message cause = {""};
        if (load(&art->images[images->count], room, image, &cause)) {
            room -= (size_t)image->width * (size_t)image->height;
            images->loaded++;
        } else if (failed++ == 0) {
            *warning = cause;
        }
    }
    if (failed > 1) {
        fp_message_add(warning, "; %zu more image%s cannot be shown either", failed - 1,
                       failed > 2 ? "s" : "");
    }
}

static void art_images_free(art_images *images) {
    for (size_t i = 0; i < images->count; i++) {
        free(images->items[i].rgba);
    }
    free(images->items);
}

/* A pixel of the picture, x and y, shows the source's pixel at `origin + x * across + y * down`. */
typedef struct tile_sampler {
    const fp_image *image;
    fp_art_source source;
    point origin, across, down;
} tile_sampler;

/* Converts an offset from the middle of the tile in the map to one in its source. */
static point to_source_offset(const fp_art_tile *tile, const fp_art_source *source, point size,
                              point turn, point at) {
    point share = {(at.x * turn.x + at.y * turn.y) / size.x,
                   (at.y * turn.x - at.x * turn.y) / size.y};
    share.x = tile->flips & FP_FLIP_X ? -share.x : share.x;
    share.y = tile->flips & FP_FLIP_Y ? -share.y : share.y;
    share = tile->flips & FP_FLIP_DIAGONAL ? (point){share.y, share.x} : share;
    return (point){share.x * source->width, share.y * source->height};
}

/* NULL outside the source. */
static const uint8_t *sample(const tile_sampler *sampler, double x, double y) {
    const fp_art_source *source = &sampler->source;
    const double across = sampler->origin.x + x * sampler->across.x + y * sampler->down.x;
    const double down = sampler->origin.y + x * sampler->across.y + y * sampler->down.y;
    if (!(across >= 0 && down >= 0 && across < source->width && down < source->height)) {
        return NULL;
    }
    const int64_t column = source->x + (int64_t)across;
    const int64_t row = source->y + (int64_t)down;
    const fp_image *image = sampler->image;
    return column >= 0 && row >= 0 && column < image->width && row < image->height
               ? &image->rgba[4 * (row * image->width + column)]
               : NULL;
}

/* The mean of `side` by `side` samples of the pixel, over what is under it. `opacity` is of 256. */
static uint32_t blend(const tile_sampler *sampler, int32_t x, int32_t y, uint32_t side,
                      uint32_t opacity, uint32_t under) {
    uint32_t sums[3] = {0};
    uint32_t covered = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t row = i / side;
        const uint8_t *rgba = sample(sampler, x + (i % side + 0.5) / side, y + (row + 0.5) / side);
        const uint32_t alpha = rgba == NULL ? 0 : (rgba[3] + rgba[3] / 128U) * opacity >> 8;
        for (size_t channel = 0; alpha > 0 && channel < 3; channel++) {
            sums[channel] += rgba[channel] * alpha;
        }
        covered += alpha;
    }
    const uint32_t shift = side == 1 ? 8 : 10;
    const uint32_t rest = (1U << shift) - covered;
    uint32_t color = 0;
    for (uint32_t channel = 0; channel < 3; channel++) {
        color = color << 8 | (sums[channel] + (under >> (16 - 8 * channel) & 0xFF) * rest) >> shift;
    }
    return color;
}

/* The first pixel whose middle is at or past `place`. */
static int32_t pixel_from(double place, int32_t limit) {
    return (int32_t)fmin(fmax(ceil(place - 0.5), 0), limit);
}

static fp_art_source place_in(const fp_image *image, const fp_art_image *named,
                              fp_art_source source) {
    if (source.width == 0) {
        return (fp_art_source){source.image, 0, 0, image->width, image->height};
    }
    const int64_t across = (int64_t)source.width + named->spacing;
    const int64_t columns = ((int64_t)image->width - named->margin + named->spacing) / across;
    if (named->is_one_row && columns > 0) {
        const int64_t row = (source.x - named->margin) / across / columns;
        const int64_t y = source.y + row * ((int64_t)source.height + named->spacing);
        source.x -= (int32_t)(row * columns * across);
        source.y = y < image->height ? (int32_t)y : image->height;
    }
    return source;
}

/* Returns how many pixels it looked at. */
static size_t paint_tile(const art_picture *picture, art_placing placing, const art_images *images,
                         const fp_art_tile *tile) {
    const uint32_t number = tile->source.image;
    if (number == 0 || number > images->count || images->items[number - 1].rgba == NULL) {
        return 0;
    }
    tile_sampler sampler = {.image = &images->items[number - 1]};
    sampler.source = place_in(sampler.image, &images->named[number - 1], tile->source);
    const fp_art_source *source = &sampler.source;
    const point size = {tile->width != 0 ? (double)tile->width : source->width,
                        tile->width != 0 ? (double)tile->height : source->height};
    const point from_corner = {tile->x - placing.corner.x + size.x / 2,
                               tile->y - placing.corner.y + size.y / 2};
    const point middle = to_picture(&placing, from_corner);
    const double radians = tile->degrees * atan(1) / 45;
    const point turn = {cos(radians), sin(radians)};
    sampler.across = to_source_offset(tile, source, size, turn, to_map(&placing, (point){1, 0}));
    sampler.down = to_source_offset(tile, source, size, turn, to_map(&placing, (point){0, 1}));
    sampler.origin =
        to_source_offset(tile, source, size, turn, (point){-from_corner.x, -from_corner.y});
    sampler.origin.x += source->width / 2.0;
    sampler.origin.y += source->height / 2.0;

    const point wide = to_picture(&placing, (point){size.x * turn.x, size.x * turn.y});
    const point high = to_picture(&placing, (point){-size.y * turn.y, size.y * turn.x});
    const point half_extent = {(fabs(wide.x) + fabs(high.x)) / 2,
                               (fabs(wide.y) + fabs(high.y)) / 2};
    const int32_t left = pixel_from(middle.x - half_extent.x, picture->width);
    const int32_t right = pixel_from(middle.x + half_extent.x, picture->width);
    const int32_t top = pixel_from(middle.y - half_extent.y, picture->height);
    const int32_t bottom = pixel_from(middle.y + half_extent.y, picture->height);
    const uint32_t side =
        hypot(sampler.across.x, sampler.across.y) > 1.5 && hypot(wide.x, wide.y) >= 2 ? 2 : 1;
    const uint32_t opacity = (uint32_t)(256 * fmin(fmax(tile->opacity, 0), 1));
    for (int32_t y = top; y < bottom; y++) {
        uint32_t *row = &picture->pixels[(size_t)y * (size_t)picture->width];
        for (int32_t x = left; x < right; x++) {
            row[x] = blend(&sampler, x, y, side, opacity, row[x]);
        }
    }
    return (size_t)greater(right - left, 0) * (size_t)greater(bottom - top, 0);
}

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
    point origin = {art->origin.x, art->origin.y};
    point step = {art->step.x, art->step.y};
    art_placing upright = {.across = {1, 0}, .down = {0, 1}};
    if (art->skew.x != 0 || art->skew.y != 0) {
        /* A square gets twice the pixels of its diamond, since turning blurs them. */
        const art_placing cells = {.across = {step.x, art->skew.y}, .down = {art->skew.x, step.y}};
        const double side = ceil(sqrt(2 * fabs(step.x * step.y - art->skew.x * art->skew.y)));
        upright.across = to_map(&cells, (point){side, 0});
        upright.down = to_map(&cells, (point){0, side});
        origin = to_picture(&upright, origin);
        step = (point){side, side};
    }
    const point corner = {floor(origin.x - before * step.x), floor(origin.y - before * step.y)};
    const point size = {origin.x + (import->width + after) * step.x - corner.x,
                        origin.y + (import->height + after) * step.y - corner.y};
    if (!(size.x > 0 && size.y > 0 && isfinite(size.x * size.y))) {
        return false;
    }
    double scale = 1;
    while (ceil(size.x * scale) * ceil(size.y * scale) > MOST_PICTURE_MEGAPIXELS << 20) {
        scale /= 2;
    }
    *placing = (art_placing){to_map(&upright, corner),
                             {upright.across.x * scale, upright.across.y * scale},
                             {upright.down.x * scale, upright.down.y * scale}};
    made->grid = art->grid;
    made->columns = import->width;
    made->rows = import->height;
    made->origin = (point){(origin.x - corner.x) * scale, (origin.y - corner.y) * scale};
    made->step = (point){step.x * scale, step.y * scale};
    return create(&made->levels[0], (int32_t)ceil(size.x * scale), (int32_t)ceil(size.y * scale));
}

/* False if cancelled. A file can stack any number of large tiles, so the pixels painted are
 * limited. */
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
            paint_tile(&picture, (art_placing){.across = {1, 0}, .down = {0, 1}}, images, &tile);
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
