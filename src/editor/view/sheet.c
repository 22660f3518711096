#include "sheet.h"

#include "clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STALE = 1, SEARCHED = 2, TILES_PER_GLANCE = 32, WIDEST_WINDOW = 16384 };

/* How much of a terrain's own colour the search covers. */
enum { SEARCH_ALPHA = 150 };

static size_t tile_count(const sheet *colored) {
    return (size_t)colored->tiles_across * (size_t)colored->tiles_down;
}

void sheet_free(sheet *colored) {
    free(colored->levels[0]);
    free(colored->flags);
    *colored = (sheet){0};
}

static bool resize(sheet *colored, cell_box box) {
    sheet_free(colored);
    colored->box = box;
    colored->tiles_across = box.right / TILE_SIDE + 1;
    colored->tiles_down = box.bottom / TILE_SIDE + 1;
    const size_t cells = tile_count(colored) * TILE_CELLS;
    colored->levels[0] = calloc(cells + cells / 3 + 1, sizeof(rgb));
    colored->flags = calloc(tile_count(colored), 1);
    if (colored->levels[0] == NULL || colored->flags == NULL) {
        sheet_free(colored);
        return false;
    }
    for (int level = 1; level < SHEET_LEVELS; level++) {
        colored->levels[level] = colored->levels[level - 1] + (cells >> 2 * (level - 1));
    }
    return true;
}

static void spoil_tile(sheet *colored, size_t tile) {
    colored->stale_count += !(colored->flags[tile] & STALE);
    colored->flags[tile] |= STALE;
}

static void spoil(sheet *colored, cell_box cells) {
    cells = box_overlap(cells, colored->box);
    for (int32_t y = cells.top / TILE_SIDE; !box_is_empty(cells) && y <= cells.bottom / TILE_SIDE;
         y++) {
        for (int32_t x = cells.left / TILE_SIDE; x <= cells.right / TILE_SIDE; x++) {
            spoil_tile(colored, (size_t)y * (size_t)colored->tiles_across + (size_t)x);
        }
    }
}

static void spoil_search(sheet *colored, const sheet_source *was, const sheet_source *now) {
    const uint32_t step = now->input.step;
    uint32_t from = was->input.step < step ? was->input.step : step;
    uint32_t to = was->input.step < step ? step : was->input.step;
    if (was->take != now->take) {
        for (size_t tile = 0; tile < tile_count(colored); tile++) {
            if (colored->flags[tile] & SEARCHED) {
                spoil_tile(colored, tile);
            }
        }
        from = 0;
        to = step;
    } else if (from == to && was->ended == now->ended) {
        return;
    }
    const recording *tape = now->input.tape;
    for (size_t i = 0; i < tape->tile_count && tape->tiles[i].first_step <= to; i++) {
        if (tape->tiles[i].last_step >= from) {
            spoil(colored, box_between(tape->tiles[i].corner, tape->tiles[i].corner));
        }
    }
}

static sheet_source source_of(editor *ed, size_t pane, const theme *colors) {
    const recording *tape = editor_tape(ed, pane);
    const analysis *work = editor_analysis(ed);
    const overlay *shading = overlay_at(ed->shading);
    /* Only the first pane's unit is surveyed. */
    if (tape->unit == NULL ||
        (shading->survey != NULL && pane_unit(ed, pane) != pane_unit(ed, 0))) {
        shading = overlay_at(0);
    }
    sheet_source source = {.colors = colors,
                           .map = ed->doc.level->map,
                           .shading = shading,
                           .input = {tape->unit, tape, pane_step(ed, pane), &work->surveyed,
                                     shading->has_limit ? ed->range_limit : 0},
                           .reachable =
                               pane == 0 && tape->steps == 0 ? work->diagnosed.why.reachable : NULL,
                           .take = tape->take,
                           .survey_count = work->survey_count,
                           .ended = pane_has_ended(ed, pane)};
    for (int kind = ' '; kind <= '~'; kind++) {
        const rgb own = kind_color(colors, ed->doc.level, (uint8_t)kind);
        const uint32_t alpha = kind == FP_FLOOR ? OPAQUE : SEARCH_ALPHA;
        source.palettes[FP_NODE_UNSEEN][kind] = own;
        source.palettes[FP_NODE_OPEN][kind] = mix(own, colors->open, alpha);
        source.palettes[FP_NODE_CLOSED][kind] = mix(own, colors->closed, alpha);
        source.palettes[LOOK_SWEPT][kind] = mix(own, colors->swept, alpha);
    }
    source.highest = shading->value != NULL ? shading->highest(&source.input) : 0;
    if (shading->lowest != NULL && recording_is_whole(tape)) {
        source.lowest = shading->lowest(&source.input);
    }
    if (shading->follows_search && !recording_is_whole(tape) && source.highest > 0) {
        /* While the range still grows, it grows in leaps, each of which colours everything again.
         */
        source.highest = exp2(ceil(log2(source.highest)));
    }
    return source;
}

bool sheet_follow(sheet *colored, editor *ed, size_t pane, const theme *colors) {
    const cell_box box = map_box(ed->doc.level->map);
    if ((colored->flags == NULL || memcmp(&box, &colored->box, sizeof box) != 0) &&
        !resize(colored, box)) {
        return false;
    }
    const changes change = document_take_changes(&ed->doc, (watcher)(WATCHER_PANE + pane));
    const sheet_source now = source_of(ed, pane, colors);
    const sheet_source *was = &colored->source;
    const bool follows_unit = !now.shading->follows_search && now.shading->survey == NULL;
    if (change.whole_map || was->colors != colors || was->shading != now.shading ||
        memcmp(was->palettes, now.palettes, sizeof now.palettes) != 0 ||
        was->highest != now.highest || was->lowest != now.lowest ||
        was->input.limit != now.input.limit || was->survey_count != now.survey_count ||
        was->reachable != now.reachable || (now.reachable != NULL && was->take != now.take) ||
        (follows_unit && was->take != now.take &&
         (change.settings || box_is_empty(change.cells)))) {
        spoil(colored, box);
    } else {
        const int32_t reach = follows_unit && !box_is_empty(change.cells) ? 2 * FP_MAX_OFFSET : 0;
        spoil(colored, (cell_box){change.cells.left - reach, change.cells.top - reach,
                                  change.cells.right + reach, change.cells.bottom + reach});
        spoil_search(colored, was, &now);
    }
    colored->source = now;
    return true;
}

static void color_tile(sheet *colored, size_t index) {
    const fp_cell corner = {(int32_t)index % colored->tiles_across * TILE_SIDE,
                            (int32_t)index / colored->tiles_across * TILE_SIDE};
    const mark_tile *marks = recording_tile(colored->source.input.tape, corner);
    marks = marks != NULL && marks->first_step <= colored->source.input.step ? marks : NULL;
    tile_colors made;
    tile_colors_make(&made, &colored->source, marks, corner);
#pragma GCC unroll 5
    for (int level = 0; level < SHEET_LEVELS; level++) {
        const size_t side = TILE_SIDE >> level;
        const size_t pitch = sheet_pitch(colored, level);
        rgb *first =
            &colored
                 ->levels[level][(size_t)(corner.y >> level) * pitch + (size_t)(corner.x >> level)];
        for (size_t y = 0; y < side; y++) {
            memcpy(&first[y * pitch], &made.levels[level][y * side], side * sizeof(rgb));
        }
    }
    colored->flags[index] = marks != NULL ? SEARCHED : 0;
    colored->stale_count--;
}

/* It goes on from the row at which it last ran out of time, so that no row starves. */
void sheet_refresh(sheet *colored, cell_box wanted, double deadline) {
    wanted = box_overlap(wanted, colored->box);
    const size_t top = (size_t)(wanted.top / TILE_SIDE);
    const size_t rows = box_is_empty(wanted) ? 0 : (size_t)(wanted.bottom / TILE_SIDE) - top + 1;
    size_t done = 0;
    for (size_t i = 0; i < rows && colored->stale_count > 0; i++) {
        const size_t row = (colored->cursor + i) % rows;
        for (int32_t x = wanted.left / TILE_SIDE; x <= wanted.right / TILE_SIDE; x++) {
            const size_t tile = (top + row) * (size_t)colored->tiles_across + (size_t)x;
            if (!(colored->flags[tile] & STALE)) {
                continue;
            }
            if (++done % TILES_PER_GLANCE == 0 && clock_seconds() > deadline) {
                colored->cursor = row;
                return;
            }
            color_tile(colored, tile);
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
    for (int x = first; x < end; x++) {
        row[x] = source[across[x]];
    }
    fill_pixels(row, end, width, backdrop);
}

void sheet_draw(const sheet *colored, const surface *target, const projection *lens, rgb backdrop) {
    const rect clip = rect_overlap(
        target->clip, (rect){target->clip.x, target->clip.y, WIDEST_WINDOW, INT16_MAX});
    const int level =
        clamped((int32_t)ceil(-log2(fmin(lens->pitch.x, lens->pitch.y))), 0, SHEET_LEVELS - 1);
    const bool staggers = level == 0 && lens->grid != FP_GRID_SQUARE;
    const bool by_column = staggers && is_flat_topped(lens->grid);
    int16_t columns[2][WIDEST_WINDOW];
    for (int x = 0; x < clip.w; x++) {
        for (int shifted = 0; shifted < 2; shifted++) {
            columns[shifted][x] = (int16_t)(line_under(clip.x + x, lens->origin.x, lens->pitch.x,
                                                       shifted, colored->box.right) >>
                                            level);
        }
    }
    int32_t before[2] = {-2, -2};
    for (int y = clip.y; y < clip.y + clip.h; y++) {
        int32_t lines[2];
        const rgb *sources[2]; /* for even and odd columns */
        for (int32_t parity = 0; parity < 2; parity++) {
            const bool shifted = by_column && line_is_shifted(lens->grid, parity);
            lines[parity] =
                line_under(y, lens->origin.y, lens->pitch.y, shifted, colored->box.bottom) >> level;
            sources[parity] =
                lines[parity] < 0
                    ? NULL
                    : &colored->levels[level][(size_t)lines[parity] * sheet_pitch(colored, level)];
        }
        rgb *row = surface_row(target, y) + clip.x;
        if (memcmp(lines, before, sizeof lines) == 0) {
            memcpy(row, row - target->pitch, (size_t)clip.w * sizeof *row);
            continue;
        }
        memcpy(before, lines, sizeof lines);
        const int16_t *across =
            columns[staggers && !by_column && line_is_shifted(lens->grid, lines[0])];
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
