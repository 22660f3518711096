/* A figure has the same shape on the same side of every cell, so in a window each is rasterised
 * once a frame and then stamped. */
#include "layers/edge_layer.h"

#include "tools/edge_tools.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Each but a stroke and its core lies on its own cell's side of the edge, or points out of that
 * cell. */
typedef enum figure {
    FIGURE_STROKE,
    FIGURE_CORE,
    FIGURE_HALF_STROKE,
    FIGURE_TEETH,
    FIGURE_CHEVRON,
    FIGURE_SHADOW,
    FIGURE_COUNT
} figure;

/* The least sizes of a cell, in pixels, at which squares have lines and any cell has chevrons. */
enum { LINE_ZOOM = 4, CHEVRON_ZOOM = 9 };

/* The thinnest stroke that has room for a core. */
enum { CORE_WIDTH = 3 };

typedef struct side_line {
    vertex from, to, inward;
    double size, width; /* of the cell, and of a stroke */
} side_line;

static side_line line_of(const grid_projection *projection, point centre, int32_t side,
                         double width) {
    vertex corners[MAX_SIDES];
    const size_t count = cell_corners(projection, centre, 0, corners);
    const vertex out = heading_vector(projection->grid, side);
    return (side_line){corners[side], corners[((size_t)side + 1) % count], (vertex){-out.x, -out.y},
                       projection->size, width};
}

/* `along` is in pixels from the middle of the side, and `depth` into the cell. */
static vertex beside(const side_line *line, double along, double depth) {
    return (vertex){
        (line->from.x + line->to.x) / 2 + line->inward.y * along + line->inward.x * depth,
        (line->from.y + line->to.y) / 2 - line->inward.x * along + line->inward.y * depth};
}

static void draw_teeth(const surface *target, const side_line *line, double half, rgb color) {
    const int count = line->size < 20 ? 2 : half > line->size * 0.4 ? 4 : 3;
    const double base = 2 * half / count;
    surface_line(target, line->from, line->to, fmax(line->width * 0.6, 1), color);
    for (int i = 0; i < count; i++) {
        const double first = -half + base * i;
        const vertex corners[] = {beside(line, first, 0), beside(line, first + base, 0),
                                  beside(line, first + base / 2, line->size * 0.16)};
        surface_polygon(target, corners, COUNT_OF(corners), color, OPAQUE);
    }
}

static void draw_shadow(const surface *target, const side_line *line, double half, rgb color) {
    /* The light comes from the top left. */
    const bool is_shaded = line->inward.x + line->inward.y > 0;
    const double depth = line->size * (is_shaded ? 0.15 : 0.06);
    const double narrowing = half > line->size * 0.4 ? 0 : depth * 0.577;
    const vertex corners[] = {line->from, line->to, beside(line, half - narrowing, depth),
                              beside(line, narrowing - half, depth)};
    surface_polygon(target, corners, COUNT_OF(corners), color, OPAQUE / 4);
}

static void draw_figure(const surface *target, const side_line *line, figure which, rgb color) {
    const double half = hypot(line->to.x - line->from.x, line->to.y - line->from.y) / 2;
    if (which == FIGURE_STROKE) {
        surface_line(target, line->from, line->to, line->width, color);
    } else if (which == FIGURE_CORE) {
        surface_line(target, line->from, line->to, line->width * 0.4, color);
    } else if (which == FIGURE_HALF_STROKE) {
        surface_line(target, beside(line, -half, line->width / 3),
                     beside(line, half, line->width / 3), line->width * 2 / 3, color);
    } else if (which == FIGURE_TEETH) {
        draw_teeth(target, line, half, color);
    } else if (which == FIGURE_SHADOW) {
        draw_shadow(target, line, half, color);
    } else {
        const double arm = fmax(fmin(line->size * 0.15, line->width * 2), 2.5);
        const double width = fmax(line->width * 0.42, 1.2);
        const vertex tip = beside(line, 0, -arm - line->width * 0.4);
        surface_line(target, beside(line, -arm, 0), tip, width, color);
        surface_line(target, beside(line, arm, 0), tip, width, color);
    }
}

void draw_side(const surface *target, const grid_projection *projection, cell_side edge,
               double width, rgb color) {
    const side_line line =
        line_of(projection, cell_centre(projection, edge.cell), edge.side, width);
    draw_figure(target, &line, FIGURE_STROKE, color);
}

void draw_edge_sample(const surface *target, vertex centre, double size, bool is_cliff, rgb color) {
    const double y = centre.y + size * (is_cliff ? -0.1 : 0.18);
    const side_line line = {
        {centre.x - size * 0.38, y}, {centre.x + size * 0.38, y}, {0, 1}, size * 1.9, size / 6};
    draw_figure(target, &line, is_cliff ? FIGURE_TEETH : FIGURE_STROKE, color);
    if (!is_cliff) {
        draw_figure(target, &line, FIGURE_CHEVRON, color);
    }
}

/* Stamping. */

/* Both sides of an edge, and what the map has on them. */
typedef struct edge_view {
    cell_side near, far;
    uint8_t out, back;
    int32_t rise;
} edge_view;

typedef struct painter {
    const edge_picture *picture;
    int32_t sides;
    stamp stamps[FIGURE_COUNT][MAX_SIDES]; /* each is empty until it is first used */
    edge_view *signs; /* the edges that may have one, which is drawn after all strokes */
    size_t sign_count, sign_capacity;
} painter;

static painter painter_for(const edge_picture *picture) {
    return (painter){.picture = picture, .sides = fp_grid_headings(picture->projection->grid)};
}

static void painter_free(painter *with) {
    for (size_t which = 0; which < FIGURE_COUNT; which++) {
        for (size_t side = 0; side < MAX_SIDES; side++) {
            stamp_free(&with->stamps[which][side]);
        }
    }
    free(with->signs);
}

static bool make_stamp(stamp *made, const edge_picture *picture, figure which, int32_t side) {
    const grid_projection *projection = picture->projection;
    /* An odd stroke between squares falls on one side, so that it is sharp. */
    const double nudge = projection->grid == FP_GRID_SQUARE && which != FIGURE_SHADOW
                             ? fmod(picture->width, 2) / 2
                             : 0;
    const point centre = {projection->pitch.x / 2 - nudge, projection->pitch.y / 2 - nudge};
    const side_line own = line_of(projection, centre, side, picture->width);
    const double margin =
        picture->width + 3 + (which <= FIGURE_HALF_STROKE ? 0 : projection->size * 0.22);
    const fp_cell corner = {(int32_t)floor(fmin(own.from.x, own.to.x) - margin),
                            (int32_t)floor(fmin(own.from.y, own.to.y) - margin)};
    surface drawn;
    if (!surface_create(&drawn, (int)(fabs(own.to.x - own.from.x) + 2 * margin) + 2,
                        (int)(fabs(own.to.y - own.from.y) + 2 * margin) + 2)) {
        return false;
    }
    const side_line line = line_of(projection, (point){centre.x - corner.x, centre.y - corner.y},
                                   side, picture->width);
    draw_figure(&drawn, &line, which, 0xFFFFFF);
    *made = stamp_from(drawn, corner.x, corner.y, picture->target);
    return made->groups != NULL;
}

static void paint(painter *with, cell_side edge, figure which, rgb color) {
    const edge_picture *picture = with->picture;
    const grid_projection *projection = picture->projection;
    stamp *ready = &with->stamps[which][edge.side];
    if (picture->is_aligned &&
        (ready->groups != NULL || make_stamp(ready, picture, which, edge.side))) {
        stamp_cell(picture->target, projection, ready, edge.cell, color);
        return;
    }
    const side_line line =
        line_of(projection, cell_centre(projection, edge.cell), edge.side, picture->width);
    draw_figure(picture->target, &line, which, color);
}

/* Visiting each edge once. */

typedef void edge_visitor(painter *with, const edge_view *edge);

/* Skips the edges with no kind and no rise, and with `needs_rise` all that are level. */
static inline void visit_edges(painter *with, bool needs_rise, edge_visitor *visit) {
    const fp_map *map = with->picture->map;
    const fp_grid grid = fp_map_grid(map);
    const cell_box whole = map_box(map);
    const cell_box box = box_overlap(with->picture->cells, whole);
    const uint8_t *heights = fp_map_heights(map);
    const ptrdiff_t width = whole.right + 1;
    for (int32_t y = box.top; y <= box.bottom; y++) {
        for (int32_t side = 0; side < with->sides / 2; side++) {
            const int32_t opposite = fp_grid_opposite(grid, side);
            const uint8_t *outs = needs_rise ? NULL : fp_map_edges(map, side);
            const uint8_t *backs = fp_map_edges(map, opposite);
            const row_side row = row_side_of(grid, y, side);
            for (int32_t x = box.left; x <= box.right; x++) {
                const fp_cell beyond = cell_beside(&row, x);
                if (!box_holds(whole, beyond)) {
                    continue;
                }
                const ptrdiff_t here = y * width + x;
                const ptrdiff_t there = beyond.y * width + beyond.x;
                const uint8_t out = outs != NULL ? outs[here] : FP_NO_EDGE;
                const uint8_t back = outs != NULL ? backs[there] : FP_NO_EDGE;
                const int32_t rise = heights != NULL ? heights[there] - heights[here] : 0;
                if (out != FP_NO_EDGE || back != FP_NO_EDGE || rise != 0) {
                    visit(with, &(edge_view){{{x, y}, side}, {beyond, opposite}, out, back, rise});
                }
            }
        }
    }
}

static inline bool is_steep(const fp_unit_def *unit, uint8_t kind, int32_t rise) {
    return (rise > unit->climb || -rise > unit->drop) && (kind == FP_NO_EDGE || !unit->ramps[kind]);
}

static inline bool is_cliff(const edge_picture *picture, const edge_view *edge) {
    return is_steep(picture->unit, edge->out, edge->rise) ||
           is_steep(picture->unit, edge->back, -edge->rise);
}

/* When out of memory the sign is left out. */
static void note_sign(painter *with, const edge_view *edge) {
    edge_view *signs =
        grown(with->signs, &with->sign_capacity, with->sign_count + 1, sizeof *signs);
    if (signs != NULL) {
        with->signs = signs;
        signs[with->sign_count++] = *edge;
    }
}

static inline void paint_strokes(painter *with, const edge_view *edge) {
    const edge_inks *inks = with->picture->inks;
    const bool has_teeth = is_cliff(with->picture, edge);
    if (has_teeth) {
        paint(with, edge->rise > 0 ? edge->near : edge->far, FIGURE_TEETH, inks->cliff);
    }
    if (has_teeth || edge->out != edge->back ||
        (edge->out != FP_NO_EDGE && with->picture->unit->edge_costs[edge->out] != FP_SHUT)) {
        note_sign(with, edge);
    }
    if (edge->out != edge->back && edge->out != FP_NO_EDGE && edge->back != FP_NO_EDGE) {
        paint(with, edge->near, FIGURE_HALF_STROKE, inks->kinds[edge->out]);
        paint(with, edge->far, FIGURE_HALF_STROKE, inks->kinds[edge->back]);
    } else if (edge->out != FP_NO_EDGE || edge->back != FP_NO_EDGE) {
        paint(with, edge->near, FIGURE_STROKE,
              inks->kinds[edge->out != FP_NO_EDGE ? edge->out : edge->back]);
    }
}

/* For comparing the two ways across an edge: its kind counts first, and then its height. */
static double hardship(const edge_picture *picture, uint8_t kind, int32_t rise) {
    const double cost = kind == FP_NO_EDGE ? -1 : picture->unit->edge_costs[kind];
    const bool is_shut = kind != FP_NO_EDGE && cost == FP_SHUT;
    return is_shut ? 4 * FP_MAX_LENGTH
                   : cost + (is_steep(picture->unit, kind, rise) ? 2 * FP_MAX_LENGTH : 0);
}

/* What goes over the strokes: a pale core if the unit can cross both ways, and the chevron. */
static void paint_signs(painter *with, const edge_view *edge) {
    const double *costs = with->picture->unit->edge_costs;
    const uint8_t drawn = edge->out != FP_NO_EDGE ? edge->out : edge->back;
    if (drawn != FP_NO_EDGE && costs[drawn] != FP_SHUT && with->picture->width >= CORE_WIDTH &&
        (edge->out == edge->back || edge->out == FP_NO_EDGE || edge->back == FP_NO_EDGE)) {
        paint(with, edge->near, FIGURE_CORE, mix(with->picture->inks->kinds[drawn], 0xFFFFFF, 190));
    }
    if (edge->out == edge->back && !is_cliff(with->picture, edge)) {
        return;
    }
    const double out = hardship(with->picture, edge->out, edge->rise);
    const double back = hardship(with->picture, edge->back, -edge->rise);
    const uint8_t kind = out < back ? edge->back : edge->out;
    const edge_inks *inks = with->picture->inks;
    if (out != back) {
        paint(with, out < back ? edge->near : edge->far, FIGURE_CHEVRON,
              kind != FP_NO_EDGE ? inks->kinds[kind] : inks->cliff);
    }
}

static void paint_shadow(painter *with, const edge_view *edge) {
    paint(with, edge->rise > 0 ? edge->near : edge->far, FIGURE_SHADOW, 0x000000);
}

/* Between small squares, a line of one pixel where color_cache_draw changes cell. */
static void paint_line(painter *with, const edge_view *edge) {
    const edge_picture *picture = with->picture;
    const uint8_t kind = edge->out != FP_NO_EDGE ? edge->out : edge->back;
    if (kind == FP_NO_EDGE && !is_cliff(picture, edge)) {
        return;
    }
    const rgb color = kind != FP_NO_EDGE ? picture->inks->kinds[kind] : picture->inks->cliff;
    const point centre = cell_centre(picture->projection, edge->near.cell);
    const double half = picture->projection->size / 2;
    const rect clip = picture->target->clip;
    /* Offset, so that the casts round down left of and above the target too. */
    const int shift = 64;
    const int right = (int)(centre.x + half - 0.5 + shift) - shift;
    const int bottom = (int)(centre.y + half - 0.5 + shift) - shift;
    const int left = edge->near.side == 0 ? right : (int)(centre.x - half - 0.5 + shift) - shift;
    const int top = edge->near.side == 1 ? bottom : (int)(centre.y - half - 0.5 + shift) - shift;
    for (int y = greater(top, clip.y); y <= lesser(bottom, clip.y + clip.h - 1); y++) {
        fill_pixels(surface_row(picture->target, y), greater(left, clip.x),
                    lesser(right + 1, clip.x + clip.w), color);
    }
}

void draw_edge_picture(const edge_picture *picture) {
    const fp_map *map = picture->map;
    if (!fp_map_has_edges(map) && !fp_map_has_heights(map)) {
        return;
    }
    painter with = painter_for(picture);
    visit_edges(&with, false, paint_strokes);
    for (size_t i = 0; picture->projection->size >= CHEVRON_ZOOM && i < with.sign_count; i++) {
        paint_signs(&with, &with.signs[i]);
    }
    painter_free(&with);
}

/* In a scene. */

bool strokes_edges(const scene *view) {
    return view->projection.size >=
           (view->projection.grid == FP_GRID_SQUARE ? LINE_ZOOM : SHAPE_ZOOM);
}

static edge_picture picture_of(const scene *view) {
    const color_source *source = &view->cache->source;
    const double width = fmin(view->projection.size * 0.13, 7 * view->density);
    return (edge_picture){view->target,
                          &view->projection,
                          source->map,
                          view->visible,
                          &source->climber,
                          &source->inks,
                          fmax(round(width), view->projection.size < 10 ? 1 : 2),
                          view->target->pixels != NULL};
}

void draw_relief(const scene *view) {
    const edge_picture picture = picture_of(view);
    if (has_room(view, MARK_ROOM) && fp_map_has_heights(picture.map)) {
        painter with = painter_for(&picture);
        visit_edges(&with, true, paint_shadow);
        painter_free(&with);
    }
}

void draw_edges(const scene *view) {
    const edge_picture picture = picture_of(view);
    if (!view->cache->source.shows_edges || !strokes_edges(view)) {
        return;
    }
    if (view->projection.size >= SHAPE_ZOOM) {
        draw_edge_picture(&picture);
    } else {
        painter with = painter_for(&picture);
        visit_edges(&with, false, paint_line);
    }
}

static void mark_edges(const scene *view, fp_edge_list list, rgb color) {
    const double width = line_width(view, 0.18, 3);
    for (size_t i = 0; i < list.count; i++) {
        const cell_side edge = {list.edges[i].cell, list.edges[i].side};
        const side_line line =
            line_of(&view->projection, cell_centre(&view->projection, edge.cell), edge.side, width);
        if (has_room(view, 10)) {
            surface_line(view->target, line.from, line.to, width + 3 * view->scale, 0xFFFFFF);
            surface_line(view->target, line.from, line.to, width, color);
        } else {
            surface_disc(view->target, beside(&line, 0, 0), 5 * view->scale, color, OPAQUE);
        }
    }
}

void draw_edges_to_open(const scene *view) {
    const fp_explanation *why = explanation_shown(view);
    if (why != NULL) {
        mark_edges(view, why->blocking_edges, view->colors->goal);
        mark_edges(view, why->clear_edges, view->colors->repair);
    }
}

static void draw_height_number(const scene *view, fp_cell cell) {
    const int height = fp_map_height_at(view->ed->doc.level->map, cell);
    if (height > 0) {
        char text[16];
        snprintf(text, sizeof text, "%d", height);
        draw_centred(view, cell_centre(&view->projection, cell),
                     (lettering){.size = (int)fmin(view->projection.size * 0.42, 18 * view->scale),
                                 .bold = true},
                     view->cache->source.inks.cliff, text);
    }
}

bool shows_heights(const scene *view) {
    return view->follows_pointer && view->ed->chosen_tool == &height_tool &&
           has_room(view, NUMBER_ROOM);
}

void draw_height_numbers(const scene *view) {
    for_each_cell(view, view->visible, draw_height_number);
}
