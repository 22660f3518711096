#include "layers/color_cache.h"

#include "base/planes.h"
#include "document/artwork.h"
#include "search/shadings.h"
#include "update/source.h"

#include <footpath/algorithm.h>
#include <platform/compiler.h>
#include <platform/process.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct tile_colors {
    rgb levels[CACHE_LEVELS][TILE_CELLS]; /* each level's rows lie end to end */
} tile_colors;

/* Colouring one tile. */

/* The part of a tile that is on the map. */
typedef struct tile_part {
    fp_cell corner;
    int32_t width, height;
    size_t first, pitch; /* among the map's cells */
    int32_t ahead;       /* how far along its rows to prefetch, for the tiles that come next */
} tile_part;

static void set_looks(const uint16_t rows[TILE_SIDE], uint8_t look,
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

/* A settled tile, whose reached cells are all closed, needs only its bitmap. After a long seek most
 * tiles are settled, and reading their marks would take most of the time. */
static void read_search(const color_source *source, const mark_tile *tile,
                        uint8_t looks[TILE_CELLS]) {
    if (tile_is_settled(tile, source->input.step)) {
        set_looks(tile->reached, FP_NODE_CLOSED, looks);
    } else {
        for (int32_t plane = 0; plane < source->input.recording->planes; plane++) {
            read_marks(&tile->marks[mark_index((fp_cell){0, 0}, plane)], source->input.step, looks);
        }
    }
}

/* Where both halves have been, the backward one shows if it has got further. */
static void read_backward(const color_source *source, const mark_tile *tile,
                          uint8_t looks[TILE_CELLS]) {
    uint8_t states[TILE_CELLS] = {FP_NODE_UNSEEN};
    read_search(source, tile, states);
    for (size_t i = 0; i < TILE_CELLS; i++) {
        looks[i] =
            states[i] > looks[i] ? (uint8_t)(states[i] - FP_NODE_OPEN + LOOK_BACK_OPEN) : looks[i];
    }
}

/* The tiles of a search's forward and backward halves. Each is NULL where it has not been yet. */
typedef struct tile_marks {
    const mark_tile *forward, *backward;
} tile_marks;

static void read_halves(const color_source *source, tile_marks marks, uint8_t looks[TILE_CELLS]) {
    if (marks.forward != NULL) {
        read_search(source, marks.forward, looks);
    }
    if (marks.backward != NULL) {
        read_backward(source, marks.backward, looks);
    }
    if (marks.forward != NULL && source->shows_swept) {
        set_looks(marks.forward->swept, LOOK_SWEPT, looks);
    }
}

static bool is_searched(tile_marks marks) {
    return marks.forward != NULL || marks.backward != NULL;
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
        FP_PREFETCH(&kinds[part.ahead]);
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

/* Heights and edges. */

enum { HIGH_GROUND = 0xB89A5E, CLIFF = 0x6E4018, CLIFF_ON_ART = 0xE08A1E, WALL_ON_ART = 0xE0344C };

rgb edge_kind_color(const theme *colors, const fp_level *level, uint8_t kind) {
    const fp_terrain *terrain = fp_level_edge_terrain(level, kind);
    if (terrain == NULL) {
        return kind == FP_NO_EDGE ? colors->floor : colors->wall;
    }
    return terrain->has_color ? terrain->color
                              : terrain_swatch((size_t)(terrain - level->edge_terrains) + 1);
}

edge_inks edge_inks_of(const theme *colors, const fp_level *level, bool on_art) {
    edge_inks inks = {.kinds = {[FP_WALL] = on_art ? WALL_ON_ART : colors->wall},
                      .cliff = on_art ? CLIFF_ON_ART : CLIFF};
    for (size_t i = 0; i < level->edge_terrain_count; i++) {
        const uint8_t kind = level->edge_terrains[i].kind;
        inks.kinds[kind] = edge_kind_color(colors, level, kind);
    }
    return inks;
}

/* The tint does not depend on the map's highest cell, so that no edit changes all of it. It grows
 * fastest at first, since most maps have only a few heights. */
static rgb height_tint(uint32_t height) {
    return mix(0xFFFFFF, HIGH_GROUND, 230 * height / (height + 7));
}

/* Multiplied, so that a dark wall stays dark and water stays blue. */
static inline rgb multiplied(rgb color, rgb tint) {
    return ((color & 0xFF0000) * ((tint >> 16) + 1) >> 8 & 0xFF0000) |
           ((color & 0xFF00) * ((tint >> 8 & 0xFF) + 1) >> 8 & 0xFF00) |
           (color & 0xFF) * ((tint & 0xFF) + 1) >> 8;
}

rgb raised_color(rgb color, uint8_t height) {
    return multiplied(color, height_tint(height));
}

/* One byte for each cell of a tile, from a plane of the map. Each comes from `back` columns and
 * rows before its cell, or from the map's edge. With whole rows, the loops below use vectors. */
static void read_plane(const uint8_t *plane, tile_part part, fp_cell back,
                       uint8_t bytes[TILE_CELLS]) {
    memset(bytes, 0, TILE_CELLS);
    for (int32_t y = 0; y < part.height; y++, bytes += TILE_SIDE) {
        const uint8_t *row = &plane[(size_t)greater(part.corner.y + y - back.y, 0) * part.pitch +
                                    (size_t)part.corner.x];
        FP_PREFETCH(&row[part.ahead]);
        if (part.width == TILE_SIDE && part.corner.x >= back.x) {
            memcpy(bytes, row - back.x, TILE_SIDE);
            continue;
        }
        for (int32_t x = 0; x < part.width; x++) {
            bytes[x] = row[greater(x - back.x, -part.corner.x)];
        }
    }
}

/* Slopes that face the top left are lit, and the others shaded. A cliff counts for the cell to its
 * right or below it. */
static void add_relief(const color_source *source, tile_part part, rgb colors[restrict TILE_CELLS],
                       uint8_t cliffs[restrict TILE_CELLS]) {
    const uint8_t *heights = fp_map_heights(source->map);
    const int32_t most = lesser(source->climber.climb, source->climber.drop);
    uint8_t own[TILE_CELLS];
    uint8_t left[TILE_CELLS];
    uint8_t above[TILE_CELLS];
    read_plane(heights, part, (fp_cell){0, 0}, own);
    read_plane(heights, part, (fp_cell){1, 0}, left);
    read_plane(heights, part, (fp_cell){0, 1}, above);
    if (memcmp(own, left, sizeof own) == 0 && memcmp(own, above, sizeof own) == 0) {
        for (size_t i = 0; own[0] > 0 && i < TILE_CELLS; i++) {
            colors[i] = multiplied(colors[i], source->height_tints[own[0]]);
        }
        return;
    }
    for (size_t i = 0; i < TILE_CELLS; i++) {
        colors[i] = multiplied(colors[i], source->height_tints[own[i]]);
    }
    for (size_t i = 0; i < TILE_CELLS; i++) {
        const int32_t slope = 2 * own[i] - left[i] - above[i];
        colors[i] = mix(colors[i], slope > 0 ? 0xFFFFFF : 0, (uint32_t)lesser(abs(slope), 4) * 20);
        cliffs[i] = greater(abs(own[i] - left[i]), abs(own[i] - above[i])) > most;
    }
}

/* Each edge deepens the tint of the cell that it is on the way out of. Of several kinds, one shows.
 */
static void tint_by_edges(const color_source *source, tile_part part,
                          const uint8_t cliffs[TILE_CELLS], rgb colors[restrict TILE_CELLS]) {
    const int32_t sides = fp_grid_headings(fp_map_grid(source->map));
    const uint8_t alpha = sides == 4 ? 48 : 30;
    uint8_t kinds[TILE_CELLS] = {0};
    uint8_t alphas[TILE_CELLS] = {0};
    for (int32_t side = 0; side < sides && fp_map_has_edges(source->map); side++) {
        uint8_t edges[TILE_CELLS];
        read_plane(fp_map_edges(source->map, side), part, (fp_cell){0, 0}, edges);
        for (size_t i = 0; i < TILE_CELLS; i++) {
            kinds[i] = edges[i] != FP_NO_EDGE ? edges[i] : kinds[i];
            alphas[i] = (uint8_t)(alphas[i] + (edges[i] != FP_NO_EDGE ? alpha : 0));
        }
    }
    const rgb cliff = source->inks.cliff;
    rgb inks[TILE_CELLS];
    for (size_t i = 0; i < TILE_CELLS; i++) {
        inks[i] = source->inks.kinds[kinds[i]];
    }
    for (size_t i = 0; i < TILE_CELLS; i++) {
        inks[i] = cliffs[i] ? cliff : inks[i];
        alphas[i] = cliffs[i] ? 170 : alphas[i];
    }
    for (size_t i = 0; i < TILE_CELLS; i++) {
        colors[i] = mix(colors[i], inks[i], alphas[i]);
    }
}

static void repeat_border(tile_part part, rgb colors[TILE_CELLS]) {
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

/* Past the map's edge, the edge repeats. */
static void tile_colors_make(tile_colors *made, const color_source *source, tile_marks marks,
                             fp_cell corner) {
    const int32_t width = fp_map_width(source->map);
    const tile_part part = {corner,
                            lesser(TILE_SIDE, width - corner.x),
                            lesser(TILE_SIDE, fp_map_height(source->map) - corner.y),
                            cell_index(source->map, corner),
                            (size_t)width,
                            lesser(4 * TILE_SIDE, width - 1 - corner.x)};
    const shading_def *shading = source->shading;
    uint8_t looks[TILE_CELLS] = {FP_NODE_UNSEEN};
    if (shading->value == NULL && source->reachable != NULL) {
        read_reachable(source->reachable, part, looks);
    } else {
        read_halves(source, marks, looks);
    }
    memset(made->levels[0], 0, sizeof made->levels[0]);
    color_by_looks(source, part, looks, made->levels[0]);
    uint8_t cliffs[TILE_CELLS] = {0};
    if (fp_map_heights(source->map) != NULL) {
        add_relief(source, part, made->levels[0], cliffs);
    }
    if (shading->value != NULL && (is_searched(marks) || !shading->follows_search)) {
        shade(source, part, looks, made->levels[0]);
    }
    rgb tinted[TILE_CELLS];
    rgb *finest = made->levels[0];
    if (source->shows_edges) {
        finest = source->leaves_edges ? memcpy(tinted, finest, sizeof tinted) : finest;
        tint_by_edges(source, part, cliffs, finest);
    }
    if (part.width < TILE_SIDE || part.height < TILE_SIDE) {
        repeat_border(part, made->levels[0]);
        repeat_border(part, finest);
    }
    FP_UNROLL(4)
    for (int level = 1; level < CACHE_LEVELS; level++) {
        halve(level == 1 ? finest : made->levels[level - 1], TILE_SIDE >> (level - 1),
              made->levels[level]);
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
    const rgb color = source->palettes[swept ? LOOK_SWEPT : FP_NODE_UNSEEN][kind];
    const uint8_t *heights = fp_map_heights(source->map);
    return heights != NULL ? multiplied(color, source->height_tints[heights[index]]) : color;
}

/* The colours of cells that lie on a map's art; see draw_art. */

/* Each is visible on both black and white art. */
enum {
    WALL_TINT = 0x9B4150,
    OPEN_TINT = 0xC8A514,
    CLOSED_TINT = 0x4678D2,
    SWEPT_TINT = 0x9169BE,
    BACK_OPEN_TINT = 0x1EAA82,
    BACK_CLOSED_TINT = 0xC8647D
};

/* The colour's hue, a little darker than mid grey, which is no tint. */
static rgb tint_of(rgb color) {
    const int32_t mean = (int32_t)((color >> 16) + (color >> 8 & 0xFF) + (color & 0xFF)) / 3;
    rgb tint = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        tint |= (rgb)clamped((int32_t)(color >> shift & 0xFF) - mean + 104, 0, 255) << shift;
    }
    return tint;
}

/* Fills in the source's palettes. Without `shows_walls`, every kind of cell is clear. */
static void choose_art_tints(color_source *source, const fp_level *level, bool shows_walls) {
    for (int kind = ' '; kind <= '~'; kind++) {
        const rgb own = !shows_walls || kind == FP_FLOOR ? ART_BLANK
                        : kind == FP_WALL
                            ? WALL_TINT
                            : tint_of(kind_color(source->colors, level, (uint8_t)kind));
        const uint32_t alpha = own == ART_BLANK ? OPAQUE : OPAQUE * 2 / 3;
        const uint32_t search_alpha = source->shows_search ? alpha : 0;
        source->palettes[FP_NODE_UNSEEN][kind] = own;
        source->palettes[FP_NODE_OPEN][kind] = mix(own, OPEN_TINT, search_alpha);
        source->palettes[FP_NODE_CLOSED][kind] = mix(own, CLOSED_TINT, search_alpha);
        source->palettes[LOOK_BACK_OPEN][kind] = mix(own, BACK_OPEN_TINT, search_alpha);
        source->palettes[LOOK_BACK_CLOSED][kind] = mix(own, BACK_CLOSED_TINT, search_alpha);
        source->palettes[LOOK_SWEPT][kind] = mix(own, SWEPT_TINT, alpha);
    }
}

/* Finding the tiles that have changed, and drawing from the cache. */

/* A tile's flags. STALE is for any level, so COARSE_STALE comes with it. */
enum { STALE = 1, COARSE_STALE = 2, SEARCHED = 4, KNOWS_UNSEARCHED = 8 };

enum { TILES_PER_CLOCK_CHECK = 32, WIDEST_WINDOW = 16384 };

/* How much of a terrain's own colour the search covers. */
enum { SEARCH_ALPHA = 150, SWEPT_ALPHA = 110 };

static size_t tile_count(const color_cache *cache) {
    return (size_t)cache->tiles_across * (size_t)cache->tiles_down;
}

void color_cache_free(color_cache *cache) {
    free(cache->levels[0]);
    free(cache->flags);
    *cache = (color_cache){0};
}

static bool resize(color_cache *cache, cell_box box) {
    const bool leaves_edges = cache->leaves_edges;
    color_cache_free(cache);
    cache->leaves_edges = leaves_edges;
    cache->box = box;
    cache->tiles_across = box.right / TILE_SIDE + 1;
    cache->tiles_down = box.bottom / TILE_SIDE + 1;
    const size_t cells = tile_count(cache) * TILE_CELLS;
    cache->to_unsearched = (cells >> 2 * (COARSE_LEVEL - 1)) / 3;
    cache->levels[0] = calloc(cells + cells / 3 + cache->to_unsearched, sizeof(rgb));
    cache->flags = calloc(tile_count(cache), 1);
    if (cache->levels[0] == NULL || cache->flags == NULL) {
        color_cache_free(cache);
        return false;
    }
    for (int level = 1; level < CACHE_LEVELS; level++) {
        cache->levels[level] = cache->levels[level - 1] + (cells >> 2 * (level - 1));
    }
    return true;
}

static void invalidate(color_cache *cache, cell_box cells, bool search_only) {
    const uint8_t kept = search_only ? SEARCHED | KNOWS_UNSEARCHED : SEARCHED;
    cells = box_overlap(cells, cache->box);
    for (int32_t y = cells.top / TILE_SIDE; !box_is_empty(cells) && y <= cells.bottom / TILE_SIDE;
         y++) {
        for (int32_t x = cells.left / TILE_SIDE; x <= cells.right / TILE_SIDE; x++) {
            uint8_t *flags = &cache->flags[(size_t)y * (size_t)cache->tiles_across + (size_t)x];
            cache->stale_count += !(*flags & STALE);
            *flags = (uint8_t)((*flags & kept) | STALE | COARSE_STALE);
        }
    }
}

static void invalidate_searched(color_cache *cache) {
    uint8_t *flags = cache->flags;
    uint32_t count = 0;
    for (size_t tile = 0, end = tile_count(cache); tile < end; tile++) {
        count += (flags[tile] & (SEARCHED | STALE)) == SEARCHED;
        flags[tile] |= flags[tile] & SEARCHED ? STALE | COARSE_STALE : 0;
    }
    cache->stale_count += count;
}

/* A search may come back to a tile many times, as in a maze, so the tile's span of steps says
 * little. Where each step changes only its own cell and the neighbours, a few steps are followed
 * one by one. */
static bool follows_steps(const search_recording *recording, uint32_t count) {
    return count < 16 * recording->tile_count && !moves_beyond_neighbours(recording) &&
           !fp_algorithm_describe(recording->query.algorithm)->jumps;
}

static void invalidate_search(color_cache *cache, const color_source *was,
                              const color_source *now) {
    const uint32_t step = now->input.step;
    uint32_t from = was->input.step < step ? was->input.step : step;
    uint32_t to = was->input.step < step ? step : was->input.step;
    if (was->revision != now->revision) {
        invalidate_searched(cache);
        from = 0;
        to = step;
    } else if (was->shows_swept == now->shows_swept &&
               (from == to || follows_steps(now->input.recording, to - from))) {
        while (from++ < to) {
            const fp_cell cell = recording_pose(now->input.recording, from).cell;
            invalidate(cache, box_grown(box_between(cell, cell), 1), true);
        }
        return;
    }
    for (const search_recording *half = now->input.recording; half != NULL;
         half = recording_backward(half)) {
        for (size_t i = 0; i < half->tile_count && half->tiles[i].first_step <= to; i++) {
            if (half->tiles[i].last_step >= from) {
                invalidate(cache, box_between(half->tiles[i].corner, half->tiles[i].corner), true);
            }
        }
    }
}

static color_source source_of(const editor *ed, size_t pane, search_moment moment, layer_set layers,
                              const theme *colors) {
    const search_recording *recording = moment.recording;
    const analysis *work = &ed->analysis;
    const shading_def *shading = shading_at(ed->shading);
    /* Only the first pane's unit is surveyed. */
    if (recording->unit == NULL ||
        (shading->survey != NULL && pane_unit(ed, pane) != pane_unit(ed, 0))) {
        shading = shading_at(0);
    }
    color_source source = {
        .colors = colors,
        .map = ed->doc.level->map,
        .shading = shading,
        .input = {recording->unit, recording, moment.step, &work->surveyed,
                  shading->has_limit ? ed->range_limit : 0},
        .reachable = pane == 0 && recording->steps == 0 ? work->diagnosed.why.reachable : NULL,
        .revision = recording->revision,
        .survey_count = work->survey_count,
        .shows_search = has_layer(layers, LAYER_SEARCH),
        .shows_swept = moment.ended && has_layer(layers, LAYER_PATH)};
    const bool on_art = editor_shows_art(ed, layers);
    for (int kind = ' '; !on_art && kind <= '~'; kind++) {
        const rgb own = kind_color(colors, ed->doc.level, (uint8_t)kind);
        const uint32_t alpha = kind == FP_FLOOR ? OPAQUE : SEARCH_ALPHA;
        source.palettes[FP_NODE_UNSEEN][kind] = own;
        source.palettes[FP_NODE_OPEN][kind] =
            mix(own, colors->open, source.shows_search ? alpha : 0);
        source.palettes[FP_NODE_CLOSED][kind] =
            mix(own, colors->closed, source.shows_search ? alpha : 0);
        source.palettes[LOOK_BACK_OPEN][kind] =
            mix(own, colors->back_open, source.shows_search ? alpha : 0);
        source.palettes[LOOK_BACK_CLOSED][kind] =
            mix(own, colors->back_closed, source.shows_search ? alpha : 0);
        source.palettes[LOOK_SWEPT][kind] =
            mix(own, colors->swept, kind == FP_FLOOR ? OPAQUE : SWEPT_ALPHA);
    }
    if (on_art) {
        choose_art_tints(&source, ed->doc.level, has_layer(layers, LAYER_WALLS));
    }
    const fp_map *map = source.map;
    source.shows_edges = (fp_map_edges(map, 0) != NULL || fp_map_heights(map) != NULL) &&
                         (!on_art || has_layer(layers, LAYER_WALLS));
    for (uint32_t height = 0; fp_map_heights(map) != NULL && height <= FP_MAX_HEIGHT; height++) {
        source.height_tints[height] = height_tint(height);
    }
    source.inks = edge_inks_of(colors, ed->doc.level, on_art);
    source.climber = fp_level_unit_def(ed->doc.level, climbing_unit(ed, pane));
    source.climber.links = NULL;
    source.climber.link_count = 0;
    source.highest = shading->value != NULL ? shading->highest(&source.input) : 0;
    if (shading->lowest != NULL && recording_is_whole(recording)) {
        source.lowest = shading->lowest(&source.input);
    }
    if (shading->follows_search && !recording_is_whole(recording) && source.highest > 0) {
        /* A new range colours every cell again, so a growing one is rounded up to a power of 2. */
        source.highest = exp2(ceil(log2(source.highest)));
    }
    return source;
}

static bool same_edge_looks(const color_source *was, const color_source *now) {
    return was->shows_edges == now->shows_edges &&
           (!now->shows_edges ||
            (was->leaves_edges == now->leaves_edges && was->climber.climb == now->climber.climb &&
             was->climber.drop == now->climber.drop &&
             memcmp(&was->inks, &now->inks, sizeof now->inks) == 0));
}

bool color_cache_follow(color_cache *cache, const editor *ed, size_t pane, search_moment moment,
                        layer_set layers, const theme *colors) {
    const cell_box box = map_box(ed->doc.level->map);
    if ((cache->flags == NULL || memcmp(&box, &cache->box, sizeof box) != 0) &&
        !resize(cache, box)) {
        return false;
    }
    const changes change = change_log_since(&ed->doc.log, cache->level_revision);
    cache->level_revision = ed->doc.revision;
    color_source now = source_of(ed, pane, moment, layers, colors);
    now.leaves_edges = cache->leaves_edges;
    const color_source *was = &cache->source;
    const bool follows_unit = !now.shading->follows_search && now.shading->survey == NULL;
    if (change.whole_map || was->colors != colors || was->shading != now.shading ||
        !same_edge_looks(was, &now) ||
        memcmp(was->palettes, now.palettes, sizeof now.palettes) != 0 ||
        was->highest != now.highest || was->lowest != now.lowest ||
        was->input.limit != now.input.limit || was->survey_count != now.survey_count ||
        was->reachable != now.reachable ||
        (now.reachable != NULL && was->revision != now.revision) ||
        (follows_unit && was->revision != now.revision &&
         (change.settings || box_is_empty(change.cells)))) {
        invalidate(cache, box, false);
    } else {
        /* A cell's slope depends on its neighbours' heights. */
        const int32_t reach = box_is_empty(change.cells)        ? 0
                              : follows_unit                    ? 2 * FP_MAX_OFFSET
                              : fp_map_heights(now.map) != NULL ? 1
                                                                : 0;
        invalidate(cache,
                   (cell_box){change.cells.left - reach, change.cells.top - reach,
                              change.cells.right + reach, change.cells.bottom + reach},
                   false);
        invalidate_search(cache, was, &now);
    }
    cache->source = now;
    /* A stroke shows at once, however much of the search is left to colour again. */
    const double stroke_seconds = 0.001;
    color_cache_refresh(cache, change.cells, false, fp_clock_seconds() + stroke_seconds);
    return true;
}

static const mark_tile *tile_by(const search_recording *half, fp_cell corner, uint32_t step) {
    const mark_tile *tile = half != NULL ? recording_tile(half, corner) : NULL;
    return tile != NULL && tile->first_step <= step ? tile : NULL;
}

static inline rgb *tile_in(const color_cache *cache, int level, fp_cell corner) {
    return &cache->levels[level][(size_t)(corner.y >> level) * color_cache_pitch(cache, level) +
                                 (size_t)(corner.x >> level)];
}

/* Stores the levels from `first` on, `shift` past their usual place. */
FP_ALWAYS_INLINE void store_tile(color_cache *cache, fp_cell corner, const tile_colors *made,
                                 int first, size_t shift) {
    FP_UNROLL(5)
    for (int level = first; level < CACHE_LEVELS; level++) {
        const size_t side = TILE_SIDE >> level;
        const size_t pitch = color_cache_pitch(cache, level);
        rgb *place = tile_in(cache, level, corner) + shift;
        for (size_t y = 0; y < side; y++) {
            memcpy(&place[y * pitch], &made->levels[level][y * side], side * sizeof(rgb));
        }
    }
}

static void wipe_coarse_levels(color_cache *cache, fp_cell corner) {
    FP_UNROLL(5)
    for (int level = COARSE_LEVEL; level < CACHE_LEVELS; level++) {
        const size_t side = TILE_SIDE >> level;
        rgb *row = tile_in(cache, level, corner);
        for (size_t y = 0; y < side; y++, row += color_cache_pitch(cache, level)) {
            memcpy(row, row + cache->to_unsearched, side * sizeof *row);
        }
    }
}

#if FP_MAY_HAVE_AVX2
FP_AVX2 __attribute__((flatten)) static void
make_by_avx2(tile_colors *made, const color_source *source, tile_marks marks, fp_cell corner) {
    tile_colors_make(made, source, marks, corner);
}
#endif

static void make_tile(tile_colors *made, const color_source *source, tile_marks marks,
                      fp_cell corner) {
#if FP_MAY_HAVE_AVX2
    if (FP_HAS_AVX2()) {
        make_by_avx2(made, source, marks, corner);
        return;
    }
#endif
    tile_colors_make(made, source, marks, corner);
}

static void color_tile(color_cache *cache, fp_cell corner, uint8_t *flags, bool coarse_only) {
    const shading_input *shown = &cache->source.input;
    const tile_marks marks = {tile_by(shown->recording, corner, shown->step),
                              tile_by(recording_backward(shown->recording), corner, shown->step)};
    if (coarse_only && !is_searched(marks) && (*flags & KNOWS_UNSEARCHED)) {
        wipe_coarse_levels(cache, corner);
        *flags = STALE | KNOWS_UNSEARCHED;
        return;
    }
    tile_colors made;
    make_tile(&made, &cache->source, marks, corner);
    store_tile(cache, corner, &made, 0, 0);
    if (!(*flags & KNOWS_UNSEARCHED)) {
        if (is_searched(marks)) {
            make_tile(&made, &cache->source, (tile_marks){0}, corner);
        }
        store_tile(cache, corner, &made, COARSE_LEVEL, cache->to_unsearched);
    }
    *flags = (is_searched(marks) ? SEARCHED : 0) | KNOWS_UNSEARCHED;
    cache->stale_count--;
}

/* Resumes at the row where it last ran out of time, so that every row is coloured in the end. */
void color_cache_refresh(color_cache *cache, cell_box wanted, bool coarse_only, double deadline) {
    wanted = box_overlap(wanted, cache->box);
    const uint8_t needed = coarse_only ? COARSE_STALE : STALE;
    const int32_t left = wanted.left / TILE_SIDE;
    const int32_t right = wanted.right / TILE_SIDE;
    const size_t top = (size_t)(wanted.top / TILE_SIDE);
    const size_t rows = box_is_empty(wanted) ? 0 : (size_t)(wanted.bottom / TILE_SIDE) - top + 1;
    size_t done = 0;
    for (size_t i = 0; i < rows && cache->stale_count > 0; i++) {
        const size_t row = (cache->cursor + i) % rows;
        uint8_t *flags = &cache->flags[(top + row) * (size_t)cache->tiles_across];
        uint8_t any = 0;
        for (int32_t x = left; x <= right; x++) {
            any |= flags[x];
        }
        for (int32_t x = left; (any & needed) && x <= right; x++) {
            if (!(flags[x] & needed)) {
                continue;
            }
            if (++done % TILES_PER_CLOCK_CHECK == 0 && fp_clock_seconds() > deadline) {
                cache->cursor = row;
                return;
            }
            color_tile(cache, (fp_cell){x * TILE_SIDE, (int32_t)(top + row) * TILE_SIDE}, &flags[x],
                       coarse_only);
        }
    }
}

/* The column or row under a pixel, or -1 if that is off the map. */
static int32_t line_under(double pixel, double origin, double pitch, bool shifted, int32_t last) {
    const double line = (pixel + 0.5 - origin) / pitch + (shifted ? 0 : 0.5);
    return line < 0 || line >= last + 1 ? -1 : (int32_t)line;
}

static void sample_row(rgb *row, int width, const int16_t *across, const rgb *source,
                       rgb backdrop) {
    int first = 0;
    int end = source == NULL ? 0 : width;
    while (first < end && across[first] < 0) {
        first++;
    }
    while (first < end && across[end - 1] < 0) {
        end--;
    }
    fill_pixels(row, 0, first, backdrop);
    FP_UNROLL(8)
    for (int x = first; x < end; x++) {
        row[x] = source[across[x]];
    }
    fill_pixels(row, end, width, backdrop);
}

void color_cache_draw(const color_cache *cache, const surface *target,
                      const grid_projection *projection, rgb backdrop) {
    const rect clip = rect_overlap(
        target->clip, (rect){target->clip.x, target->clip.y, WIDEST_WINDOW, INT16_MAX});
    const int level = clamped((int32_t)ceil(-log2(fmin(projection->pitch.x, projection->pitch.y))),
                              0, CACHE_LEVELS - 1);
    const bool staggers = level == 0 && projection->grid != FP_GRID_SQUARE;
    const bool by_column = staggers && is_flat_topped(projection->grid);
    int16_t columns[2][WIDEST_WINDOW];
    for (int x = 0; x < clip.w; x++) {
        for (int shifted = 0; shifted < 2; shifted++) {
            columns[shifted][x] =
                (int16_t)(line_under(clip.x + x, projection->origin.x, projection->pitch.x, shifted,
                                     cache->box.right) >>
                          level);
        }
    }
    int32_t before[2] = {-2, -2};
    for (int y = clip.y; y < clip.y + clip.h; y++) {
        int32_t lines[2];
        const rgb *sources[2]; /* for even and odd columns */
        for (int32_t parity = 0; parity < 2; parity++) {
            const bool shifted = by_column && line_is_shifted(projection->grid, parity);
            lines[parity] = line_under(y, projection->origin.y, projection->pitch.y, shifted,
                                       cache->box.bottom) >>
                            level;
            sources[parity] =
                lines[parity] < 0
                    ? NULL
                    : &cache
                           ->levels[level][(size_t)lines[parity] * color_cache_pitch(cache, level)];
        }
        rgb *row = surface_row(target, y) + clip.x;
        if (memcmp(lines, before, sizeof lines) == 0) {
            memcpy(row, row - target->pitch, (size_t)clip.w * sizeof *row);
            continue;
        }
        memcpy(before, lines, sizeof lines);
        const int16_t *across =
            columns[staggers && !by_column && line_is_shifted(projection->grid, lines[0])];
        if (!by_column) {
            sample_row(row, clip.w, across, sources[0], backdrop);
            continue;
        }
        for (int x = 0; x < clip.w; x++) {
            const rgb *source = sources[across[x] & 1];
            row[x] = across[x] < 0 || source == NULL ? backdrop : source[across[x]];
        }
    }
}
