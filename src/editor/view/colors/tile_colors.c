#include "colors/tile_colors.h"

#include "base/cells.h"

#include <platform/compiler.h>

#include <math.h>

/* The part of a tile that is on the map. */
typedef struct tile_part {
    fp_cell corner;
    int32_t width, height;
    size_t first, pitch; /* among the map's cells */
} tile_part;

static void give_look(const uint16_t rows[TILE_SIDE], uint8_t look,
                      uint8_t looks[restrict TILE_CELLS]) {
    static const uint16_t bits[TILE_SIDE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                             256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    for (size_t y = 0; y < TILE_SIDE; y++, looks += TILE_SIDE) {
        FP_UNROLL(1)
        for (size_t x = 0; x < TILE_SIDE; x++) {
            looks[x] = (uint16_t)(rows[y] & bits[x]) != 0 ? look : looks[x];
        }
    }
}

static void read_marks(const pose_mark *marks, uint32_t step, uint8_t looks[restrict TILE_CELLS]) {
    for (size_t i = 0; i < TILE_CELLS; i++) {
        const uint8_t state = (uint8_t)((marks[i].opened <= step) + (marks[i].closed <= step));
        looks[i] = state > looks[i] ? state : looks[i];
    }
}

/* A long seek leaves most tiles settled, and fetching their marks would be most of its time. */
static void read_search(const color_source *source, const mark_tile *tile,
                        uint8_t looks[TILE_CELLS]) {
    if (tile_is_settled(tile, source->input.step)) {
        give_look(tile->reached, FP_NODE_CLOSED, looks);
    } else {
        for (int32_t plane = 0; plane < source->input.recording->planes; plane++) {
            read_marks(&tile->marks[mark_index((fp_cell){0, 0}, plane)], source->input.step, looks);
        }
    }
    if (source->shows_swept) {
        give_look(tile->swept, LOOK_SWEPT, looks);
    }
}

static void read_reachable(const uint8_t *reachable, tile_part part, uint8_t looks[TILE_CELLS]) {
    for (int32_t y = 0; y < part.height; y++) {
        const uint8_t *row = &reachable[part.first + (size_t)y * part.pitch];
        for (int32_t x = 0; x < part.width; x++) {
            looks[y * TILE_SIDE + x] = row[x] ? FP_NODE_CLOSED : FP_NODE_UNSEEN;
        }
    }
}

static void color_by_looks(const color_source *source, tile_part part,
                           const uint8_t looks[TILE_CELLS], rgb colors[restrict TILE_CELLS]) {
    const uint8_t *cells = fp_map_cells(source->map);
    for (int32_t y = 0; y < part.height; y++) {
        const uint8_t *kinds = &cells[part.first + (size_t)y * part.pitch];
        FP_UNROLL(16)
        for (int32_t x = 0; x < part.width; x++) {
            colors[y * TILE_SIDE + x] = source->palettes[looks[y * TILE_SIDE + x]][kinds[x]];
        }
    }
}

static rgb shade_color(const color_source *source, double value) {
    return ramp_color(source->colors,
                      (value - source->lowest) / fmax(source->highest - source->lowest, 1e-9));
}

/* A heat map takes the place of the search's tint. Any other shading lies under it. */
static void shade(const color_source *source, tile_part part, const uint8_t looks[TILE_CELLS],
                  rgb colors[TILE_CELLS]) {
    const bool covers_search = source->shading->follows_search || !source->shows_search;
    for (int32_t y = 0; y < part.height; y++) {
        for (int32_t x = 0; x < part.width; x++) {
            const double value = source->shading->value(
                &source->input, (fp_cell){part.corner.x + x, part.corner.y + y});
            if (value >= 0 && (covers_search || looks[y * TILE_SIDE + x] == FP_NODE_UNSEEN)) {
                colors[y * TILE_SIDE + x] = shade_color(source, value);
            }
        }
    }
}

static void repeat_edges(tile_part part, rgb colors[TILE_CELLS]) {
    for (int32_t y = 0; y < TILE_SIDE; y++) {
        const rgb *row = &colors[(size_t)lesser(y, part.height - 1) * TILE_SIDE];
        for (int32_t x = 0; x < TILE_SIDE; x++) {
            colors[y * TILE_SIDE + x] = row[lesser(x, part.width - 1)];
        }
    }
}

static rgb average(rgb a, rgb b) {
    return (a & b) + (((a ^ b) & 0xFEFEFE) >> 1);
}

static inline void halve(const rgb *restrict fine, size_t side, rgb *restrict coarse) {
    for (size_t y = 0; y < side / 2; y++, fine += 2 * side, coarse += side / 2) {
        for (size_t x = 0; x < side / 2; x++) {
            coarse[x] = average(average(fine[2 * x], fine[side + 2 * x]),
                                average(fine[2 * x + 1], fine[side + 2 * x + 1]));
        }
    }
}

void tile_colors_make(tile_colors *made, const color_source *source, const mark_tile *marks,
                      fp_cell corner) {
    const int32_t width = fp_map_width(source->map);
    const tile_part part = {corner, lesser(TILE_SIDE, width - corner.x),
                            lesser(TILE_SIDE, fp_map_height(source->map) - corner.y),
                            cell_index(source->map, corner), (size_t)width};
    const shading_def *shading = source->shading;
    uint8_t looks[TILE_CELLS] = {FP_NODE_UNSEEN};
    if (shading->value == NULL && source->reachable != NULL) {
        read_reachable(source->reachable, part, looks);
    } else if (marks != NULL) {
        read_search(source, marks, looks);
    }
    color_by_looks(source, part, looks, made->levels[0]);
    if (shading->value != NULL && (marks != NULL || !shading->follows_search)) {
        shade(source, part, looks, made->levels[0]);
    }
    if (part.width < TILE_SIDE || part.height < TILE_SIDE) {
        repeat_edges(part, made->levels[0]);
    }
    FP_UNROLL(4)
    for (int level = 1; level < CACHE_LEVELS; level++) {
        halve(made->levels[level - 1], TILE_SIDE >> (level - 1), made->levels[level]);
    }
}

rgb ground_color(const color_source *source, fp_cell cell) {
    const size_t index = cell_index(source->map, cell);
    const uint8_t kind = fp_map_cells(source->map)[index];
    if (source->shading->value != NULL) {
        const double value = source->shading->value(&source->input, cell);
        if (value >= 0) {
            return shade_color(source, value);
        }
    } else if (source->reachable != NULL && source->reachable[index]) {
        return source->palettes[FP_NODE_CLOSED][kind];
    }
    const mark_tile *tile =
        source->shows_swept ? recording_tile(source->input.recording, cell) : NULL;
    const bool swept =
        tile != NULL && (tile->swept[cell.y % TILE_SIDE] >> cell.x % TILE_SIDE & 1) != 0;
    return source->palettes[swept ? LOOK_SWEPT : FP_NODE_UNSEEN][kind];
}
