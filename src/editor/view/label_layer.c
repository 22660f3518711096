/* What is written in each cell, as far as there is room: costs, headings, parents, and a dot where
 * the unit does not fit. */
#include "scene.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The least sizes of a cell, in points. */
enum { DOT_ROOM = 12, ARROW_ROOM = 14, NUMBER_ROOM = 22, SUM_ROOM = 34 };

static bool has_room(const scene *view, int points) {
    return view->lens.size >= points * view->scale;
}

static short_text rounded(double value, bool tenths) {
    short_text made;
    const bool whole = !tenths || fabs(value - round(value)) < 0.05;
    snprintf(made.text, sizeof made.text, whole ? "%.0f" : "%.1f", value);
    return made;
}

/* Drops the decimals, then shrinks a little, and then gives up rather than spill over. */
static void draw_numbers(const scene *view, point at, lettering style, rgb color,
                         const double *values, size_t count) {
    const int smallest = (int)fmax(8 * view->scale, style.size * 0.72);
    for (int attempt = 0; attempt < 4; attempt++) {
        const bool tenths = attempt < 2;
        const lettering tried = {attempt % 2 == 0 ? style.size : lesser(smallest, style.size),
                                 style.bold};
        char text[2 * sizeof(short_text)];
        snprintf(text, sizeof text, "%s%s%s", rounded(values[0], tenths).text, count > 1 ? "+" : "",
                 count > 1 ? rounded(values[1], tenths).text : "");
        if (text_width(view->letters, tried, text, strlen(text)) <= view->lens.size * 0.86) {
            draw_centred(view, at, tried, color, text);
            return;
        }
    }
}

static void draw_costs(const scene *view, point centre, const fp_node *node) {
    const double size = view->lens.size;
    const rgb ink = view->colors->ink;
    const bool turns = view->tape->planes > 1;
    const bool sums = has_room(view, turns ? 2 * NUMBER_ROOM + 10 : SUM_ROOM);
    const fp_algorithm algorithm = view->tape->query.algorithm;
    const double shrink = turns ? 0.8 : 1;
    const lettering large = {(int)(size * (sums ? 0.33 : 0.42) * shrink), true};
    draw_numbers(view, (point){centre.x, centre.y - (sums ? size * 0.11 * shrink : 0)}, large, ink,
                 &node->f, 1);
    if (sums && algorithm != FP_ALGORITHM_DIJKSTRA) {
        const double parts[] = {node->g, node->h};
        draw_numbers(view, (point){centre.x, centre.y + size * 0.21 * shrink},
                     (lettering){(int)(size * 0.24 * shrink), false},
                     mix(ink, view->colors->floor, 50), parts,
                     algorithm == FP_ALGORITHM_ASTAR || algorithm == FP_ALGORITHM_JPS ? 2 : 1);
    }
}

/* A closed heading is a solid mark at the cell's rim, and an open one a ring. */
static void draw_headings(const scene *view, fp_cell cell, point centre) {
    const double size = view->lens.size;
    for (int32_t heading = 0; heading < view->tape->planes; heading++) {
        const fp_node_state state =
            mark_state(recording_mark(view->tape, (fp_pose){cell, heading}), view->step);
        const vertex way = heading_vector(view->lens.grid, heading);
        const vertex at = {centre.x + way.x * size * 0.37, centre.y + way.y * size * 0.37};
        if (state == FP_NODE_CLOSED) {
            surface_disc(view->target, at, size * 0.065, view->colors->closed_mark, OPAQUE);
        } else if (state == FP_NODE_OPEN) {
            surface_disc(view->target, at, size * 0.08, view->colors->open_mark, OPAQUE);
            surface_disc(view->target, at, size * 0.045, view->colors->open, OPAQUE);
        }
    }
}

static void draw_parent(const scene *view, point centre, fp_cell parent, bool beside_numbers) {
    const point to = cell_centre(&view->lens, parent);
    const double length = hypot(to.x - centre.x, to.y - centre.y);
    const double size = view->lens.size;
    if (length == 0) {
        return;
    }
    const vertex way = {(to.x - centre.x) / length, (to.y - centre.y) / length};
    const double reach =
        beside_numbers ? fmin(length * 0.5, size * 0.62) + size * 0.08 : size * 0.36;
    const rgb color = view->colors->closed_mark;
    if (!beside_numbers) {
        surface_line(view->target,
                     (vertex){centre.x - way.x * size * 0.25, centre.y - way.y * size * 0.25},
                     (vertex){centre.x + way.x * size * 0.15, centre.y + way.y * size * 0.15},
                     fmax(1, size / 14), color);
    }
    draw_arrow(view->target, (vertex){centre.x + way.x * reach, centre.y + way.y * reach}, way,
               size * (beside_numbers ? 0.2 : 0.3), color);
}

static void label_seen(const scene *view, fp_cell cell, point centre, bool numbers) {
    const bool arrows = view->ed->prefs.parent_arrows && has_room(view, ARROW_ROOM);
    const bool writes = has_room(view, view->tape->planes > 1 ? SUM_ROOM - 6 : NUMBER_ROOM);
    if (view->tape->planes > 1 && has_room(view, ARROW_ROOM)) {
        draw_headings(view, cell, centre);
    }
    if (!arrows && !(numbers && writes)) {
        return;
    }
    const fp_node node = recording_cell_node(view->tape, cell, view->step).node;
    if (arrows) {
        draw_parent(view, centre, node.parent.cell, writes);
    }
    if (numbers && writes) {
        draw_costs(view, centre, &node);
    }
}

static bool is_passable_but_tight(const scene *view, fp_cell cell) {
    const fp_unit *unit = view->tape->unit;
    const overlay_input *asked = &view->colored->source.input;
    return fp_unit_definition(unit)->costs[fp_map_get(fp_unit_map(unit), cell)] != FP_IMPASSABLE &&
           fits_overlay.value(asked, cell) < 0;
}

static void label_cell(const scene *view, fp_cell cell) {
    const sheet_source *source = &view->colored->source;
    const point centre = cell_centre(&view->lens, cell);
    const double value =
        source->shading->value != NULL ? source->shading->value(&source->input, cell) : -1;
    const bool seen = source->shading->follows_search &&
                      recording_cell_mark(view->tape, cell).opened <= view->step;
    if (seen) {
        label_seen(view, cell, centre, source->shading->value == NULL);
    }
    if (value >= 0 && has_room(view, NUMBER_ROOM) && source->highest != 1) {
        draw_numbers(view, centre, (lettering){(int)(view->lens.size * 0.38), true},
                     view->colors->ink, &value, 1);
    } else if (value < 0 && !seen && is_passable_but_tight(view, cell)) {
        surface_disc(view->target, vertex_of(centre), fmax(1.2 * view->scale, view->lens.size / 18),
                     view->colors->ink, 80);
    }
}

void draw_labels(const scene *view) {
    const fp_route *route = editor_route(view->ed);
    if (!has_room(view, DOT_ROOM) || view->tape->unit == NULL) {
        return;
    }
    for (int32_t y = view->visible.top; y <= view->visible.bottom; y++) {
        for (int32_t x = view->visible.left; x <= view->visible.right; x++) {
            const fp_cell cell = {x, y};
            if (route == NULL || !(same_cell(cell, route->goal) ||
                                   start_covers(view->lens.grid, &view->shape, route, cell))) {
                label_cell(view, cell);
            }
        }
    }
}
