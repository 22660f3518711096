#include "layers/search/number_layer.h"

#include "analysis/overlays/overlays.h"
#include "layers/search/mark_layer.h"
#include "search/words/narration.h"

#include <math.h>
#include <string.h>

/* In points. */
enum { SMALLEST_TEXT = 8 };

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

/* Shrinks the text a little, and then gives up rather than spill over. `width` is a share of the
 * cell. */
static notation notation_for(const scene *view, notation how, double width, const double *highest,
                             size_t count) {
    double widest[2];
    for (size_t i = 0; i < count; i++) {
        widest[i] = fmin((pow(10, floor(log10(fmax(highest[i], 1))) + 1) - 1) / 9 * 8 + 0.4, 1e15);
    }
    const short_text text = written(how, widest, count);
    const int smallest = (int)fmax(SMALLEST_TEXT * view->density, how.style.size * 0.6);
    for (; how.style.size >= smallest; how.style.size--) {
        if (text_width(view->letters, how.style, text.text, strlen(text.text)) <=
            width * view->projection.size) {
            return how;
        }
    }
    return (notation){0};
}

/* Decimals go only if there is no room for them. */
static notation lone_notation(const scene *view, double share, double width, double highest,
                              bool fractions) {
    const lettering style = {.size = (int)(view->projection.size * share), .bold = true};
    const notation how = notation_for(view, (notation){style, fractions}, width, &highest, 1);
    return how.style.size > 0 ? how
                              : notation_for(view, (notation){style, false}, width, &highest, 1);
}

static notations choose_notations(const scene *view) {
    const search_recording *recording = view->recording;
    const color_source *source = &view->cache->source;
    const double radius = mark_radius(view);
    const bool round = view->projection.grid != FP_GRID_SQUARE;
    notations chosen = {0};
    if (source->shading->value != NULL &&
        !(source->shading == &fits_overlay && source->highest == 1)) {
        chosen.value = lone_notation(view, 0.38, 0.84, source->highest,
                                     recording->has_fractions && !source->shading->counts);
    }
    chosen.total = lone_notation(view, radius * 0.9, radius * 1.6, recording->highest_f,
                                 recording->has_fractions);
    if (sorts_by_sum(recording->query.algorithm) && chosen.total.style.size > 0) {
        const double highest[] = {recording->highest_g, recording->highest_h};
        const notation sum = {
            {.size = (int)(view->projection.size * radius * (round ? 0.54 : 0.6))},
            chosen.total.tenths};
        chosen.sum = notation_for(view, sum, radius * 1.62, highest, 2);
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
    const shown_sum sum = rounded_sum(&node, how->total.tenths ? 10 : 1);
    const double parts[] = {sum.g, sum.h};
    const double line = how->sum.style.size;
    draw_written(view, (point){centre.x, centre.y - line * 0.56}, how->total, style.ink, &sum.f, 1);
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
        draw_written(view, cell_centre(&view->projection, cell), how->value, view->colors->ink,
                     &value, 1);
    } else if (role != ROLE_UNSEEN) {
        draw_costs(view, cell, how, mark_style_of(view->colors, role));
    } else if (!has_layer(view->layers, LAYER_SEARCH) &&
               recording_cell_mark(view->recording, cell).opened <= view->step) {
        draw_costs(view, cell, how, mark_style_of(view->colors, ROLE_CLOSED));
    }
}

/* Where there is no mark to cover it, the path's line would strike through the number. */
static void break_path(const scene *view) {
    for (size_t i = 0; i < view->path.count; i++) {
        const fp_cell cell = view->path.poses[i].cell;
        if (is_visible(view, cell) && mark_role(view, cell) == ROLE_UNSEEN &&
            recording_cell_mark(view->recording, cell).opened <= view->step) {
            surface_disc(view->target, vertex_of(cell_centre(&view->projection, cell)),
                         view->projection.size * 0.33, ground_color(&view->cache->source, cell),
                         OPAQUE);
        }
    }
}

void draw_numbers(const scene *view) {
    if (!shows_numbers(view) || view->recording->unit == NULL) {
        return;
    }
    const notations how = choose_notations(view);
    break_path(view);
    for (int32_t y = view->visible.top; y <= view->visible.bottom; y++) {
        for (int32_t x = view->visible.left; x <= view->visible.right; x++) {
            number_cell(view, (fp_cell){x, y}, &how);
        }
    }
}
