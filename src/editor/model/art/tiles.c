#include "art/tiles.h"

#include <math.h>

/* A pixel of the picture, x and y, shows the source's pixel at `origin + x * across + y * down`. */
typedef struct tile_sampler {
    const fp_image *image;
    fp_art_source source;
    point origin, across, down;
} tile_sampler;

/* From a distance to the middle of the tile's box, in the picture, to one in its source. */
static point undo_placing(const fp_art_tile *tile, const fp_art_source *source, point size,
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

size_t paint_tile(const art_picture *picture, art_placing placing, const art_images *images,
                  const fp_art_tile *tile) {
    const uint32_t number = tile->source.image;
    if (number == 0 || number > images->count || images->items[number - 1].rgba == NULL) {
        return 0;
    }
    tile_sampler sampler = {.image = &images->items[number - 1]};
    sampler.source = place_in(sampler.image, &images->named[number - 1], tile->source);
    const fp_art_source *source = &sampler.source;
    const point size = {(tile->width != 0 ? (double)tile->width : source->width) * placing.scale,
                        (tile->width != 0 ? (double)tile->height : source->height) * placing.scale};
    const point middle = {(tile->x - placing.corner.x) * placing.scale + size.x / 2,
                          (tile->y - placing.corner.y) * placing.scale + size.y / 2};
    const double radians = tile->degrees * atan(1) / 45;
    const point turn = {cos(radians), sin(radians)};
    sampler.across = undo_placing(tile, source, size, turn, (point){1, 0});
    sampler.down = undo_placing(tile, source, size, turn, (point){0, 1});
    sampler.origin = undo_placing(tile, source, size, turn, (point){-middle.x, -middle.y});
    sampler.origin.x += source->width / 2.0;
    sampler.origin.y += source->height / 2.0;

    const point reach = {(fabs(size.x * turn.x) + fabs(size.y * turn.y)) / 2,
                         (fabs(size.x * turn.y) + fabs(size.y * turn.x)) / 2};
    const int32_t left = pixel_from(middle.x - reach.x, picture->width);
    const int32_t right = pixel_from(middle.x + reach.x, picture->width);
    const int32_t top = pixel_from(middle.y - reach.y, picture->height);
    const int32_t bottom = pixel_from(middle.y + reach.y, picture->height);
    const uint32_t side = hypot(sampler.across.x, sampler.across.y) > 1.5 && size.x >= 2 ? 2 : 1;
    const uint32_t opacity = (uint32_t)(256 * fmin(fmax(tile->opacity, 0), 1));
    for (int32_t y = top; y < bottom; y++) {
        uint32_t *row = &picture->pixels[(size_t)y * (size_t)picture->width];
        for (int32_t x = left; x < right; x++) {
            row[x] = blend(&sampler, x, y, side, opacity, row[x]);
        }
    }
    return (size_t)greater(right - left, 0) * (size_t)greater(bottom - top, 0);
}
