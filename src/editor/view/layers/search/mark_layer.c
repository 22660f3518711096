#include "layers/search/mark_layer.h"

#include "analysis/overlays/overlays.h"

#include <math.h>
#include <stdlib.h>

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

/* Once the search has ended, its last step is no more news than the others. */
static pose_role shown_role(const scene *view, pose_role role) {
    return !view->ended               ? role
           : role == ROLE_JUST_CLOSED ? ROLE_CLOSED
           : role == ROLE_JUST_OPENED ? ROLE_OPEN
                                      : role;
}

pose_role mark_role(const scene *view, fp_cell cell) {
    if (!has_layer(view->layers, LAYER_SEARCH) || recording_tile(view->recording, cell) == NULL) {
        return ROLE_UNSEEN;
    }
    const pose_role role = shown_role(view, recording_cell_role(view->recording, cell, view->step));
    const shading_def *shading = view->cache->source.shading;
    const bool in_heat_map =
        role == ROLE_CLOSED && shading->follows_search && shading->value != NULL;
    return in_heat_map ? ROLE_UNSEEN : role;
}

double mark_radius(const scene *view) {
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

/* A frame's marks have only three outlines, which are drawn once and then stamped.
 * Without pixels in them, each mark is drawn as a shape. */
typedef struct mark_stamps {
    mask whole, inside_thin_rim, inside_thick_rim;
} mark_stamps;

/* Of a cell's box, which starts on a whole pixel. */
static point box_corner(const scene *view, point centre) {
    return (point){centre.x - view->projection.pitch.x / 2,
                   centre.y - view->projection.pitch.y / 2};
}

static mask stamp_of(const scene *view, double radius) {
    const point pitch = view->projection.pitch;
    surface drawn;
    if (view->target->pixels == NULL ||
        !surface_create(&drawn, ((int)pitch.x + MASK_STRIDE - 1) / MASK_STRIDE * MASK_STRIDE,
                        (int)pitch.y)) {
        return (mask){0};
    }
    fill_mark(&drawn, &view->projection, (point){pitch.x / 2, pitch.y / 2}, radius, 0xFFFFFF);
    return (mask){drawn.pixels, drawn.width, drawn.height};
}

static void draw_outline(const scene *view, const mask *stamp, point centre, double radius,
                         rgb color) {
    const point corner = box_corner(view, centre);
    if (stamp->coverage != NULL) {
        surface_mask(view->target, stamp, (int)floor(corner.x), (int)floor(corner.y), color);
    } else {
        fill_mark(view->target, &view->projection, centre, radius, color);
    }
}

static void draw_mark(const scene *view, const mark_stamps *stamps, point centre,
                      mark_style style) {
    draw_outline(view, &stamps->whole, centre, mark_radius(view) * view->projection.size,
                 style.rim);
    if (style.rim_width > 0) {
        const bool open = style.rim_width == mark_style_of(view->colors, ROLE_OPEN).rim_width;
        draw_outline(view, open ? &stamps->inside_thin_rim : &stamps->inside_thick_rim, centre,
                     inner_radius(view, style), style.fill);
    }
}

/* For a unit that turns: a pointer at the rim for each direction in which it has been here. */
static void draw_headings(const scene *view, fp_cell cell, point centre) {
    const double size = view->projection.size;
    for (int32_t heading = 0; heading < view->recording->planes; heading++) {
        const pose_role role =
            shown_role(view, recording_role(view->recording, (fp_pose){cell, heading}, view->step));
        if (role == ROLE_UNSEEN) {
            continue;
        }
        const mark_style style = mark_style_of(view->colors, role);
        const vertex way = heading_vector(view->projection.grid, heading);
        const double width = size * (role >= ROLE_JUST_OPENED ? 0.19 : 0.15);
        const vertex tip = {centre.x + way.x * size * 0.5, centre.y + way.y * size * 0.5};
        draw_arrow(view->target, tip, way, width,
                   role == ROLE_CLOSED ? view->colors->closed_mark : style.rim);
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

static void draw_cell_mark(const scene *view, const mark_stamps *stamps, fp_cell cell,
                           bool on_path) {
    const pose_role role = mark_role(view, cell);
    if (role == ROLE_UNSEEN) {
        return;
    }
    const point centre = cell_centre(&view->projection, cell);
    mark_style style = mark_style_of(view->colors, role);
    if (on_path && role < ROLE_JUST_OPENED) {
        style.rim = view->colors->unit;
        style.rim_width = thick_rim;
    }
    draw_mark(view, stamps, centre, style);
    if (view->recording->planes > 1) {
        draw_headings(view, cell, centre);
    }
}

static void draw_spoke(const scene *view, fp_cell cell) {
    if (mark_role(view, cell) != ROLE_JUST_OPENED) {
        return;
    }
    const fp_pose from = recording_pose(view->recording, view->step);
    const double width = line_width(view, 0.06, 1.5);
    /* A jump, or a run that ends in a turn, goes straight. */
    if (view->recording->query.algorithm != FP_ALGORITHM_JPS &&
        is_leap(view->projection.grid, from.cell, cell) &&
        recording_role(view->recording, (fp_pose){cell, from.heading}, view->step) ==
            ROLE_JUST_OPENED) {
        draw_arch(view->target, &view->projection, from.cell, cell,
                  (arch_style){view->colors->ink, width, 0, true});
    } else {
        surface_line(view->target, vertex_of(cell_centre(&view->projection, from.cell)),
                     vertex_of(cell_centre(&view->projection, cell)), width, view->colors->ink);
    }
}

static void draw_cell_marks(const scene *view) {
    const mark_stamps stamps = {
        stamp_of(view, mark_radius(view) * view->projection.size),
        stamp_of(view, inner_radius(view, mark_style_of(view->colors, ROLE_OPEN))),
        stamp_of(view, inner_radius(view, (mark_style){.rim_width = thick_rim}))};
    for (int32_t y = view->visible.top; y <= view->visible.bottom; y++) {
        for (int32_t x = view->visible.left; x <= view->visible.right; x++) {
            draw_cell_mark(view, &stamps, (fp_cell){x, y}, false);
        }
    }
    for (size_t i = 0; i < view->path.count; i++) {
        if (is_visible(view, view->path.poses[i].cell)) {
            draw_cell_mark(view, &stamps, view->path.poses[i].cell, true);
        }
    }
    free(stamps.whole.coverage);
    free(stamps.inside_thin_rim.coverage);
    free(stamps.inside_thick_rim.coverage);
}

static void draw_arrow_of(const scene *view, fp_cell cell) {
    const pose_role role =
        has_layer(view->layers, LAYER_SEARCH) ? mark_role(view, cell) : ROLE_UNSEEN;
    if (recording_cell_mark(view->recording, cell).opened <= view->step) {
        draw_parent_arrow(view, cell, cell_centre(&view->projection, cell),
                          mark_style_of(view->colors, role).ink);
    }
}

static void cross_if_tight(const scene *view, fp_cell cell) {
    const fp_unit *unit = view->recording->unit;
    if (fp_unit_definition(unit)->costs[fp_map_get(fp_unit_map(unit), cell)] != FP_IMPASSABLE &&
        fits_overlay.value(&view->cache->source.input, cell) < 0) {
        draw_cross(view->target, vertex_of(cell_centre(&view->projection, cell)),
                   view->projection.size * 0.1, line_width(view, 0.03, 1),
                   mix(view->colors->floor, view->colors->ink, 140));
    }
}

void draw_marks(const scene *view) {
    if (!has_room(view, MARK_ROOM) || view->recording->unit == NULL) {
        return;
    }
    if (has_layer(view->layers, LAYER_FITS)) {
        for_each_cell(view, view->visible, cross_if_tight);
    }
    if (!view->ended && view->step > 0) {
        const fp_cell from = recording_pose(view->recording, view->step).cell;
        const int32_t reach = view->recording->query.algorithm == FP_ALGORITHM_JPS ||
                                      moves_beyond_neighbours(view->recording)
                                  ? FP_MAX_SIDE
                                  : 1;
        for_each_cell(view,
                      (cell_box){from.x - reach, from.y - reach, from.x + reach, from.y + reach},
                      draw_spoke);
    }
    draw_cell_marks(view);
    if (has_layer(view->layers, LAYER_ARROWS)) {
        for_each_cell(view, view->visible, draw_arrow_of);
    }
}
