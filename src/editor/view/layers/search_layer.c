#include "layers/search_layer.h"

#include "layers/variant_layer.h"
#include "search/narration.h"
#include "search/shadings.h"

#include <footpath/algorithm.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A mark inside each open or closed cell, with the terrain showing round it. Open and closed
 * differ in their rims as well as their colours. */

static const double thick_rim = 0.05;

mark_style mark_style_of(const theme *colors, pose_role role) {
    switch (role) {
    case ROLE_JUST_CLOSED:
        return (mark_style){colors->unit, colors->unit, 0xFFFFFF, 0};
    case ROLE_JUST_OPENED:
        return (mark_style){colors->just_opened, colors->ink, colors->ink, thick_rim};
    case ROLE_OPEN:
        return (mark_style){colors->open, colors->open_mark, colors->ink, 0.025};
    default:
        return (mark_style){colors->closed, colors->closed, colors->ink, 0};
    }
}

mark_style backward_mark_style(const theme *colors, pose_role role) {
    mark_style style = mark_style_of(colors, role);
    if (role == ROLE_OPEN) {
        style.fill = colors->back_open;
        style.rim = colors->back_open_mark;
    } else if (role == ROLE_CLOSED) {
        style.fill = style.rim = colors->back_closed;
    }
    return style;
}

static mark_style style_in(const scene *view, const search_recording *half, pose_role role) {
    return (half->is_backward ? backward_mark_style : mark_style_of)(view->colors, role);
}

static const search_recording *half_at(const scene *view, fp_cell cell) {
    return recording_cell_half(view->recording, cell, view->step);
}

/* Once the search has ended, its last step is no longer highlighted. */
static pose_role shown_role(const scene *view, pose_role role) {
    return !view->ended               ? role
           : role == ROLE_JUST_CLOSED ? ROLE_CLOSED
           : role == ROLE_JUST_OPENED ? ROLE_OPEN
                                      : role;
}

/* What the cell's mark shows; ROLE_UNSEEN if it has none. */
static pose_role mark_role(const scene *view, fp_cell cell) {
    if (!has_layer(view->layers, LAYER_SEARCH) || (recording_tile(view->recording, cell) == NULL &&
                                                   recording_backward(view->recording) == NULL)) {
        return ROLE_UNSEEN;
    }
    const pose_role role = shown_role(view, recording_cell_role(view->recording, cell, view->step));
    const shading_def *shading = view->cache->source.shading;
    const bool in_heat_map =
        role == ROLE_CLOSED && shading->follows_search && shading->value != NULL;
    return in_heat_map ? ROLE_UNSEEN : role;
}

/* Half a mark's width, as a share of the cell's size. */
static double mark_radius(const scene *view) {
    return view->recording->planes > 1 ? 0.35 : 0.42;
}

/* Squares get rounded squares, which have more room for a sum. */
static void fill_mark(const surface *target, const grid_projection *projection, point centre,
                      double radius, rgb color) {
    if (projection->grid != FP_GRID_SQUARE) {
        surface_disc(target, vertex_of(centre), radius, color, OPAQUE);
        return;
    }
    const int side = (int)projection->size;
    const int margin = (int)(side / 2.0 - radius + 0.5);
    const rect cell = {(int)(centre.x - side / 2.0), (int)(centre.y - side / 2.0), side - 1,
                       side - 1};
    surface_rounded(target, inset(cell, margin, margin), radius * 0.55, color, OPAQUE);
}

static double inner_radius(const scene *view, mark_style style) {
    const double rim =
        style.rim_width > 0 ? fmax(style.rim_width * view->projection.size, view->density) : 0;
    return mark_radius(view) * view->projection.size - rim;
}

/* A frame's marks have only three outlines. For an SVG the stamps are empty, and each mark is drawn
 * as a shape. */
typedef struct mark_stamps {
    stamp whole, inside_thin_rim, inside_thick_rim;
} mark_stamps;

static stamp stamp_of(const scene *view, double radius) {
    const point pitch = view->projection.pitch;
    surface drawn;
    if (view->target->pixels == NULL || !surface_create(&drawn, (int)pitch.x, (int)pitch.y)) {
        return (stamp){0};
    }
    fill_mark(&drawn, &view->projection, (point){pitch.x / 2, pitch.y / 2}, radius, 0xFFFFFF);
    return stamp_from(drawn, 0, 0, view->target);
}

static void draw_outline(const scene *view, const stamp *shape, fp_cell cell, double radius,
                         rgb color) {
    if (shape->groups != NULL) {
        stamp_cell(view->target, &view->projection, shape, cell, color);
    } else {
        fill_mark(view->target, &view->projection, cell_centre(&view->projection, cell), radius,
                  color);
    }
}

static void draw_mark(const scene *view, const mark_stamps *stamps, fp_cell cell,
                      mark_style style) {
    draw_outline(view, &stamps->whole, cell, mark_radius(view) * view->projection.size, style.rim);
    if (style.rim_width > 0) {
        const bool open = style.rim_width == mark_style_of(view->colors, ROLE_OPEN).rim_width;
        draw_outline(view, open ? &stamps->inside_thin_rim : &stamps->inside_thick_rim, cell,
                     inner_radius(view, style), style.fill);
    }
}

/* For a unit that turns: a pointer at the rim for each direction in which it has been here. */
static void draw_headings(const scene *view, fp_cell cell, point centre) {
    const double size = view->projection.size;
    const search_recording *half = half_at(view, cell);
    const rgb closed =
        half->is_backward ? view->colors->back_closed_mark : view->colors->closed_mark;
    for (int32_t heading = 0; heading < view->recording->planes; heading++) {
        const pose_role role =
            shown_role(view, recording_role(half, (fp_pose){cell, heading}, view->step));
        if (role == ROLE_UNSEEN) {
            continue;
        }
        const mark_style style = style_in(view, half, role);
        const vertex way = heading_vector(view->projection.grid, heading);
        const double width = size * (role >= ROLE_JUST_OPENED ? 0.19 : 0.15);
        const vertex tip = {centre.x + way.x * size * 0.5, centre.y + way.y * size * 0.5};
        draw_arrow(view->target, tip, way, width, role == ROLE_CLOSED ? closed : style.rim);
        if (style.rim_width > 0) {
            draw_arrow(view->target,
                       (vertex){tip.x - way.x * width * 0.3, tip.y - way.y * width * 0.3}, way,
                       width * 0.55, style.fill);
        }
    }
}

static void draw_parent_arrow(const scene *view, fp_cell cell, point centre, rgb ink) {
    const point to = cell_centre(
        &view->projection, recording_cell_node(view->recording, cell, view->step).node.parent.cell);
    const double length = hypot(to.x - centre.x, to.y - centre.y);
    const double size = view->projection.size;
    if (length == 0) {
        return;
    }
    const vertex way = {(to.x - centre.x) / length, (to.y - centre.y) / length};
    if (has_layer(view->layers, LAYER_NUMBERS) && has_room(view, NUMBER_ROOM)) {
        const double reach = (fmin(length, size * 1.42) / 2) + size * 0.1;
        draw_arrow(view->target, (vertex){centre.x + way.x * reach, centre.y + way.y * reach}, way,
                   size * 0.22, view->colors->ink);
        return;
    }
    surface_line(view->target,
                 (vertex){centre.x - way.x * size * 0.2, centre.y - way.y * size * 0.2},
                 (vertex){centre.x + way.x * size * 0.1, centre.y + way.y * size * 0.1},
                 fmax(1, size / 14), ink);
    draw_arrow(view->target, (vertex){centre.x + way.x * size * 0.3, centre.y + way.y * size * 0.3},
               way, size * 0.26, ink);
}

/* Where both halves of a bidirectional search have been, the second has a dot at the corner. */
static void draw_other_half(const scene *view, fp_cell cell) {
    const search_recording *other =
        half_at(view, cell)->is_backward ? view->recording : recording_backward(view->recording);
    const pose_role role = shown_role(view, recording_half_role(other, cell, view->step));
    if (role == ROLE_UNSEEN) {
        return;
    }
    const point centre = cell_centre(&view->projection, cell);
    const double size = view->projection.size;
    const vertex at = {centre.x + size * 0.3, centre.y - size * 0.3};
    surface_disc(view->target, at, size * 0.11 + view->density, view->colors->ink, OPAQUE);
    surface_disc(view->target, at, size * 0.11, style_in(view, other, role).fill, OPAQUE);
}

static void draw_cell_mark(const scene *view, const mark_stamps *stamps, fp_cell cell,
                           bool on_path) {
    const pose_role role = mark_role(view, cell);
    if (role == ROLE_UNSEEN) {
        return;
    }
    mark_style style = style_in(view, half_at(view, cell), role);
    if (on_path && !view->recording->slides && role < ROLE_JUST_OPENED) {
        style.rim = view->colors->unit;
        style.rim_width = thick_rim;
    }
    draw_mark(view, stamps, cell, style);
    if (recording_backward(view->recording) != NULL) {
        draw_other_half(view, cell);
    }
    if (view->recording->planes > 1) {
        draw_headings(view, cell, cell_centre(&view->projection, cell));
    }
}

static void draw_spoke(const scene *view, fp_cell cell) {
    if (mark_role(view, cell) != ROLE_JUST_OPENED) {
        return;
    }
    const fp_pose from = recording_pose(view->recording, view->step);
    const double width = line_width(view, 0.06, 1.5);
    if (view->recording->slides &&
        recording_slide(view->recording, view->step, (fp_pose){cell, from.heading}) ==
            FP_SLIDE_TAKEN) {
        return;
    }
    /* A run that ends in a turn goes straight. */
    if (is_leap(view->projection.grid, from.cell, cell) &&
        recording_role(half_at(view, cell), (fp_pose){cell, from.heading}, view->step) ==
            ROLE_JUST_OPENED) {
        draw_arch(view->target, &view->projection, from.cell, cell,
                  (arch_style){view->colors->ink, width, 0, true});
    } else {
        surface_line(view->target, vertex_of(cell_centre(&view->projection, from.cell)),
                     vertex_of(cell_centre(&view->projection, cell)), width, view->colors->ink);
    }
}

static void draw_cell_marks(const scene *view) {
    mark_stamps stamps = {
        stamp_of(view, mark_radius(view) * view->projection.size),
        stamp_of(view, inner_radius(view, mark_style_of(view->colors, ROLE_OPEN))),
        stamp_of(view, inner_radius(view, (mark_style){.rim_width = thick_rim}))};
    for (int32_t y = view->visible.top; y <= view->visible.bottom; y++) {
        for (int32_t x = view->visible.left; x <= view->visible.right; x++) {
            draw_cell_mark(view, &stamps, (fp_cell){x, y}, is_on_path(view, (fp_cell){x, y}));
        }
    }
    stamp_free(&stamps.whole);
    stamp_free(&stamps.inside_thin_rim);
    stamp_free(&stamps.inside_thick_rim);
}

static void draw_arrow_of(const scene *view, fp_cell cell) {
    const pose_role role =
        has_layer(view->layers, LAYER_SEARCH) ? mark_role(view, cell) : ROLE_UNSEEN;
    if (recording_cell_mark(view->recording, cell).opened <= view->step) {
        draw_parent_arrow(view, cell, cell_centre(&view->projection, cell),
                          mark_style_of(view->colors, role).ink);
    }
}

static void cross_if_unit_cannot_fit(const scene *view, fp_cell cell) {
    const fp_unit *unit = view->recording->unit;
    if (fp_unit_definition(unit)->costs[fp_map_get(fp_unit_map(unit), cell)] != FP_IMPASSABLE &&
        fits_shading.value(&view->cache->source.input, cell) < 0) {
        draw_cross(view->target, vertex_of(cell_centre(&view->projection, cell)),
                   view->projection.size * 0.1, line_width(view, 0.03, 1),
                   mix(view->colors->floor, view->colors->ink, 140));
    }
}

void draw_marks(const scene *view) {
    if (view->recording->unit == NULL) {
        return;
    }
    draw_scans(view);
    if (!has_room(view, MARK_ROOM)) {
        return;
    }
    if (has_layer(view->layers, LAYER_FITS)) {
        for_each_cell(view, view->visible, cross_if_unit_cannot_fit);
    }
    if (!view->ended && view->step > 0 &&
        !fp_algorithm_describe(view->recording->query.algorithm)->jumps) {
        const fp_cell from = recording_pose(view->recording, view->step).cell;
        const int32_t reach = moves_beyond_neighbours(view->recording) ? FP_MAX_SIDE : 1;
        for_each_cell(view,
                      (cell_box){from.x - reach, from.y - reach, from.x + reach, from.y + reach},
                      draw_spoke);
    }
    draw_cell_marks(view);
    if (has_layer(view->layers, LAYER_ARROWS)) {
        for_each_cell(view, view->visible, draw_arrow_of);
    }
}

/* The numbers in the cells, as far as there is room: what the search sorts by, or else the
 * shading's value. */

/* In points. */
enum { SMALLEST_TEXT = 8 };

/* One way of writing numbers for a whole frame, so that the cells look alike. */
typedef struct notation {
    lettering style; /* of size 0 if there is no room */
    bool tenths;
    bool rounds; /* the numbers have fractions, but only those under 10 have room for tenths */
} notation;

typedef struct notations {
    notation total, sum, value;
} notations;

/* Formats the values with + between them. printf would take longer than drawing the frame's cells.
 */
static short_text written(notation how, const double *values, size_t count) {
    short_text made;
    char *at = &made.text[sizeof made.text - 1];
    *at = '\0';
    for (size_t i = count; i-- > 0;) {
        const uint64_t tenths = (uint64_t)(fmin(values[i], 1e17) * 10 + 0.5);
        if (how.tenths && tenths % 10 != 0) {
            *--at = (char)('0' + tenths % 10);
            *--at = '.';
        }
        uint64_t whole = (tenths + (how.tenths ? 0 : 5)) / 10;
        do {
            *--at = (char)('0' + whole % 10);
            whole /= 10;
        } while (whole > 0);
        if (i > 0) {
            *--at = '+';
        }
    }
    memmove(made.text, at, strlen(at) + 1);
    return made;
}

/* Shrinks the text until the widest number fits, or gives size 0 if it would be too small to read.
 * `width` is a share of the cell. */
static notation notation_for(const scene *view, notation how, double width, const double *highest,
                             size_t count) {
    double widest[2];
    for (size_t i = 0; i < count; i++) {
        widest[i] = fmin((pow(10, floor(log10(fmax(highest[i], 1))) + 1) - 1) / 9 * 8 + 0.4, 1e15);
    }
    const short_text text = written(how, widest, count);
    const int smallest = (int)fmax(SMALLEST_TEXT * view->density, how.style.size * 0.6);
    how.style.size = greater(how.style.size, view->least_text);
    for (; how.style.size >= greater(smallest, view->least_text); how.style.size--) {
        if (text_width(view->letters, how.style, text.text, strlen(text.text)) <=
            width * view->projection.size) {
            return how;
        }
    }
    return (notation){0};
}

/* Decimals are dropped only if the whole width of the cell has no room for them. */
static notation lone_notation(const scene *view, double share, double width, double highest,
                              bool fractions) {
    const lettering style = {.size = (int)(view->projection.size * share), .bold = true};
    notation how = notation_for(view, (notation){style, fractions, false}, width, &highest, 1);
    if (how.style.size == 0 && fractions) {
        how = notation_for(view, (notation){style, true, false}, 0.92, &highest, 1);
    }
    return how.style.size > 0
               ? how
               : notation_for(view, (notation){style, false, fractions}, width, &highest, 1);
}

static notation notation_of(notation how, double value) {
    how.tenths |= how.rounds && value < 10;
    return how;
}

static notations choose_notations(const scene *view) {
    const search_recording *recording = view->recording;
    const color_source *source = &view->cache->source;
    const double radius = mark_radius(view);
    const bool round = view->projection.grid != FP_GRID_SQUARE;
    notations chosen = {0};
    if (source->shading->value != NULL &&
        !(source->shading == &fits_shading && source->highest == 1)) {
        chosen.value = lone_notation(view, 0.38, 0.84, source->highest,
                                     recording->has_fractions && !source->shading->counts);
    }
    chosen.total = lone_notation(view, radius * 0.9, radius * 1.6, recording->highest_f,
                                 recording->has_fractions);
    if (sorts_by_sum(recording->query.algorithm) && chosen.total.style.size > 0) {
        const double highest[] = {recording->highest_g, recording->highest_h};
        const notation sum = {
            {.size = (int)(view->projection.size * radius * (round ? 0.54 : 0.6))},
            chosen.total.tenths,
            false};
        chosen.sum =
            chosen.total.rounds ? chosen.sum : notation_for(view, sum, radius * 1.62, highest, 2);
    }
    if (chosen.sum.style.size == 0) {
        chosen.total = lone_notation(view, radius * 1.1, radius * 1.6, recording->highest_f,
                                     recording->has_fractions);
    }
    return chosen;
}

static void draw_written(const scene *view, point at, notation how, rgb color, const double *values,
                         size_t count) {
    if (how.style.size > 0) {
        draw_centred(view, at, how.style, color, written(how, values, count).text);
    }
}

static void draw_costs(const scene *view, fp_cell cell, const notations *how, mark_style style) {
    const point centre = cell_centre(&view->projection, cell);
    const fp_node node = recording_cell_node(view->recording, cell, view->step).node;
    const notation total = notation_of(how->total, node.f);
    /* A student would take a rounded number at its word, and be marked wrong. */
    if (view->ed->predict.on && total.rounds && !total.tenths) {
        return;
    }
    const shown_sum sum = rounded_sum(&node, total.tenths ? 10 : 1);
    const double parts[] = {sum.g, sum.h};
    const double line = how->sum.style.size;
    if (view->recording->slides && total.style.size > 0) {
        /* Fades the lines that would strike through the numbers. */
        const int width = (int)(view->projection.size * mark_radius(view) * 1.6);
        const int height = total.style.size + (int)line;
        surface_rounded(
            view->target,
            (rect){(int)centre.x - width / 2, (int)centre.y - height / 2, width, height},
            height / 3.0, style.fill, 170);
    }
    draw_written(view, (point){centre.x, centre.y - line * 0.56}, total, style.ink, &sum.f, 1);
    draw_written(view, (point){centre.x, centre.y + line * 0.16 + how->total.style.size * 0.42},
                 how->sum, mix(style.ink, style.fill, 24), parts, 2);
}

static void number_cell(const scene *view, fp_cell cell, const notations *how) {
    const color_source *source = &view->cache->source;
    const pose_role role = mark_role(view, cell);
    const double value = role == ROLE_UNSEEN && source->shading->value != NULL
                             ? source->shading->value(&source->input, cell)
                             : -1;
    if (value >= 0) {
        draw_written(view, cell_centre(&view->projection, cell), notation_of(how->value, value),
                     view->colors->ink, &value, 1);
    } else if (role != ROLE_UNSEEN) {
        draw_costs(view, cell, how, style_in(view, half_at(view, cell), role));
    } else if (!has_layer(view->layers, LAYER_SEARCH) &&
               recording_cell_mark(view->recording, cell).opened <= view->step) {
        draw_costs(view, cell, how, mark_style_of(view->colors, ROLE_CLOSED));
    }
}

/* Where there is no mark to cover it, the path's line would strike through the number. */
static void erase_path_under_number(const scene *view, fp_cell cell) {
    if (is_on_path(view, cell) && mark_role(view, cell) == ROLE_UNSEEN &&
        recording_cell_mark(view->recording, cell).opened <= view->step) {
        surface_disc(view->target, vertex_of(cell_centre(&view->projection, cell)),
                     view->projection.size * 0.33, ground_color(&view->cache->source, cell),
                     OPAQUE);
    }
}

void draw_numbers(const scene *view) {
    if (!shows_numbers(view) || view->recording->unit == NULL) {
        return;
    }
    const notations how = choose_notations(view);
    if (how.total.style.size == 0 && how.value.style.size == 0) {
        return;
    }
    for_each_cell(view, view->visible, erase_path_under_number);
    for (int32_t y = view->visible.top; y <= view->visible.bottom; y++) {
        for (int32_t x = view->visible.left; x <= view->visible.right; x++) {
            number_cell(view, (fp_cell){x, y}, &how);
        }
    }
}

/* The arrows of a flow field, when that is the shading. */

/* In points. Where cells are smaller, a block of them shows only its middle cell's arrow. */
enum { LEAST_SPACING = 18 };

static vertex ahead(point from, vertex way, double distance) {
    return (vertex){from.x + way.x * distance, from.y + way.y * distance};
}

static void draw_flow_arrow(const scene *view, fp_cell cell, flow_arrow arrow, double size) {
    const grid_projection *projection = &view->projection;
    const fp_cell next = {arrow.x, arrow.y};
    const point from = cell_centre(projection, cell);
    const point to = cell_centre(projection, next);
    const double length = pixels_between(from, to);
    if (same_cell(cell, next)) {
        return;
    }
    const vertex way = {(to.x - from.x) / length, (to.y - from.y) / length};
    const rgb color = arrow.takes_link ? view->colors->link : view->colors->ink;
    if (shows_numbers(view)) {
        /* Across the edge, between the numbers. */
        const double edge =
            projection->grid == FP_GRID_SQUARE ? 0.5 / fmax(fabs(way.x), fabs(way.y)) : 0.5;
        surface_line(view->target, ahead(from, way, size * (edge - 0.15)),
                     ahead(from, way, size * edge), view->density, color);
        draw_arrow(view->target, ahead(from, way, size * (edge + 0.14)), way, size * 0.16, color);
        return;
    }
    surface_line(view->target, ahead(from, way, size * -0.28), ahead(from, way, size * 0.1),
                 fmax(size * 0.05, view->density), color);
    draw_arrow(view->target, ahead(from, way, size * 0.32), way, size * 0.28, color);
}

void draw_flow(const scene *view) {
    const color_source *source = &view->cache->source;
    const flow_arrow *arrows = source->input.surveyed->arrows;
    if (arrows == NULL || !source->shading->has_arrows) {
        return;
    }
    const cell_box box = view->visible;
    const int32_t stride = (int32_t)ceil(LEAST_SPACING * view->density / view->projection.size);
    for (int32_t y = box.top / stride * stride + stride / 2; y <= box.bottom; y += stride) {
        for (int32_t x = box.left / stride * stride + stride / 2; x <= box.right; x += stride) {
            const fp_cell cell = {x, y};
            if (source->shading->value(&source->input, cell) >= 0) {
                draw_flow_arrow(view, cell, arrows[cell_index(source->map, cell)],
                                view->projection.size * stride);
            }
        }
    }
}

/* The landmarks of a prepared search. */

static void draw_diamond(const surface *target, vertex at, double radius, rgb color) {
    const vertex corners[] = {
        {at.x, at.y - radius}, {at.x + radius, at.y}, {at.x, at.y + radius}, {at.x - radius, at.y}};
    surface_polygon(target, corners, COUNT_OF(corners), color, OPAQUE);
}

void draw_landmark(const surface *target, vertex centre, double radius, rgb color) {
    draw_diamond(target, centre, radius, 0xFFFFFF);
    draw_diamond(target, centre, radius * 0.8, color);
}

void draw_landmarks(const scene *view) {
    const pose_list *landmarks = &view->ed->panes[view->pane].preparation.landmarks;
    if (view->recording->query.preparation == NULL || !has_layer(view->layers, LAYER_SEARCH)) {
        return;
    }
    const double size = view->projection.size;
    for (size_t i = 0; i < landmarks->count; i++) {
        const fp_cell cell = landmarks->poses[i].cell;
        if (!is_visible(view, cell)) {
            continue;
        }
        vertex at = vertex_of(cell_centre(&view->projection, cell));
        double radius = fmax(size * 0.42, 7 * view->scale);
        /* Where the search has been, it stands at a corner and leaves the numbers free. */
        if (has_room(view, NUMBER_ROOM) &&
            (view->cache->source.shading->value != NULL ||
             recording_cell_mark(view->recording, cell).opened <= view->step)) {
            vertex corners[MAX_SIDES];
            cell_corners(&view->projection, (point){at.x, at.y}, 0, corners);
            at = corners[1];
            radius = size * 0.25;
        }
        draw_landmark(view->target, at, radius, view->colors->landmark);
    }
}
