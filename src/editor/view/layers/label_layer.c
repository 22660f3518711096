#include "layers/label_layer.h"

#include "analysis/overlays/overlays.h"
#include "tools/pointer.h"

#include <math.h>
#include <string.h>

/* The least sizes of a cell, in points. */
enum { DOT_ROOM = 12, ARROW_ROOM = 14, NUMBER_ROOM = 22, SUM_ROOM = 34 };

static bool has_room(const scene *view, int points) {
    return view->projection.size >= points * view->scale;
}

/* One way of writing numbers for a whole frame, so that the cells look alike. */
typedef struct notation {
    lettering style; /* of size 0 if there is no room */
    bool tenths;
} notation;

typedef struct notations {
    notation total, sum, value;
} notations;

/* By hand, from the last digit back: printf would take longer than drawing the frame's cells. */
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

/* Shrinks a little, then drops the decimals, and then gives up rather than spill over. */
static notation notation_for(const scene *view, lettering style, double highest, size_t count,
                             bool fractions) {
    const double eights =
        fmin((pow(10, floor(log10(fmax(highest, 1))) + 1) - 1) / 9 * 8 + 0.4, 1e15);
    const double widest[] = {eights, eights};
    const int smallest = (int)fmax(8 * view->scale, style.size * 0.75);
    const double room = view->projection.size * (view->recording->planes > 1 ? 0.64
                                                 : count > 1                 ? 0.94
                                                                             : 0.86);
    for (int tenths = fractions; tenths >= 0; tenths--) {
        for (notation how = {style, tenths}; how.style.size >= smallest; how.style.size--) {
            const short_text text = written(how, widest, count);
            if (text_width(view->letters, how.style, text.text, strlen(text.text)) <= room) {
                return how;
            }
        }
    }
    return (notation){0};
}

static notations choose_notations(const scene *view) {
    const double size = view->projection.size;
    const search_recording *recording = view->recording;
    const color_source *source = &view->cache->source;
    const fp_algorithm algorithm = recording->query.algorithm;
    const bool adds = algorithm == FP_ALGORITHM_ASTAR || algorithm == FP_ALGORITHM_JPS;
    notations chosen = {0};
    if (!has_room(view, view->ed->prefs.parent_arrows && source->shading->follows_search
                            ? 2 * NUMBER_ROOM
                            : NUMBER_ROOM)) {
        return chosen;
    }
    if (source->shading->value != NULL) {
        const bool fractions = recording->has_fractions && !source->shading->counts;
        chosen.value = source->shading == &fits_overlay && source->highest == 1
                           ? chosen.value
                           : notation_for(view, (lettering){(int)(size * 0.38), true, false},
                                          source->highest, 1, fractions);
        return chosen;
    }
    if (adds && has_room(view, recording->planes > 1 ? SUM_ROOM * 3 / 2 : SUM_ROOM)) {
        chosen.sum = notation_for(view, (lettering){(int)(size * 0.24), false, false},
                                  fmax(recording->highest_g, recording->highest_h), 2,
                                  recording->has_fractions);
    }
    const double share = chosen.sum.style.size > 0 || recording->planes > 1 ? 0.33 : 0.4;
    chosen.total = notation_for(view, (lettering){(int)(size * share), true, false},
                                recording->highest_f, 1, recording->has_fractions);
    return chosen;
}

static void draw_numbers(const scene *view, point at, notation how, rgb color, const double *values,
                         size_t count) {
    if (how.style.size > 0) {
        draw_centred(view, at, how.style, color, written(how, values, count).text);
    }
}

static void draw_costs(const scene *view, point centre, const notations *how, const fp_node *node) {
    const rgb ink = view->colors->ink;
    const double parts[] = {node->g, node->h};
    const double line = how->sum.style.size;
    draw_numbers(view, (point){centre.x, centre.y - line * 0.46}, how->total, ink, &node->f, 1);
    draw_numbers(view, (point){centre.x, centre.y + line * 0.2 + how->total.style.size * 0.5},
                 how->sum, mix(ink, view->colors->floor, 50), parts, 2);
}

/* A closed heading is a solid mark at the cell's rim, and an open one a ring. */
static void draw_headings(const scene *view, fp_cell cell, point centre) {
    const double size = view->projection.size;
    for (int32_t heading = 0; heading < view->recording->planes; heading++) {
        const fp_node_state state =
            mark_state(recording_mark(view->recording, (fp_pose){cell, heading}), view->step);
        const vertex way = heading_vector(view->projection.grid, heading);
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
    const point to = cell_centre(&view->projection, parent);
    const double length = hypot(to.x - centre.x, to.y - centre.y);
    const double size = view->projection.size;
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

static void label_seen(const scene *view, fp_cell cell, point centre, const notations *how) {
    const bool arrows = view->ed->prefs.parent_arrows && has_room(view, ARROW_ROOM);
    if (view->recording->planes > 1 && has_room(view, ARROW_ROOM)) {
        draw_headings(view, cell, centre);
    }
    if (!arrows && how->total.style.size == 0) {
        return;
    }
    const fp_node node = recording_cell_node(view->recording, cell, view->step).node;
    if (arrows) {
        draw_parent(view, centre, node.parent.cell,
                    how->total.style.size + how->value.style.size > 0);
    }
    draw_costs(view, centre, how, &node);
}

static bool is_passable_but_tight(const scene *view, fp_cell cell) {
    const fp_unit *unit = view->recording->unit;
    const overlay_input *asked = &view->cache->source.input;
    return fp_unit_definition(unit)->costs[fp_map_get(fp_unit_map(unit), cell)] != FP_IMPASSABLE &&
           fits_overlay.value(asked, cell) < 0;
}

static void label_cell(const scene *view, fp_cell cell, const notations *how) {
    const color_source *source = &view->cache->source;
    const point centre = cell_centre(&view->projection, cell);
    const double value =
        source->shading->value != NULL ? source->shading->value(&source->input, cell) : -1;
    const bool seen = source->shading->follows_search &&
                      recording_cell_mark(view->recording, cell).opened <= view->step;
    if (seen) {
        label_seen(view, cell, centre, how);
    }
    if (value >= 0) {
        draw_numbers(view, centre, how->value, view->colors->ink, &value, 1);
    } else if (!seen && is_passable_but_tight(view, cell)) {
        surface_disc(view->target, vertex_of(centre),
                     fmax(1.2 * view->scale, view->projection.size / 18), view->colors->ink, 80);
    }
}

void draw_labels(const scene *view) {
    const fp_route *route = editor_route(view->ed);
    if (!has_room(view, DOT_ROOM) || view->recording->unit == NULL) {
        return;
    }
    const notations how = choose_notations(view);
    for (int32_t y = view->visible.top; y <= view->visible.bottom; y++) {
        for (int32_t x = view->visible.left; x <= view->visible.right; x++) {
            const fp_cell cell = {x, y};
            if (route == NULL ||
                !(same_cell(cell, route->goal) ||
                  start_covers(view->projection.grid, &view->shape, route, cell))) {
                label_cell(view, cell, &how);
            }
        }
    }
}
