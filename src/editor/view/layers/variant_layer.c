#include "layers/variant_layer.h"

#include "search/variants.h"

#include <level/edit.h>

#include <math.h>
#include <stdlib.h>

static vertex centre_of(const scene *view, fp_cell cell) {
    return vertex_of(cell_centre(&view->projection, cell));
}

/* Bidirectional A*. */

void draw_best_path_so_far(const scene *view) {
    const meeting_note *best = meeting_by(view->recording, view->step);
    /* Reading a path through a large maze would hold up every frame. */
    if (best == NULL || view->ended || !has_layer(view->layers, LAYER_PATH) ||
        (best->step > LONG_PATH && best->cost > LONG_PATH * view->unit.rules.straight)) {
        return;
    }
    const search_recording *halves[] = {view->recording, recording_backward(view->recording)};
    pose_list path = {0};
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        recording_path_to(halves[i], best->pose, best->step, &path);
        draw_path_with_links(view, &path, 2 * line_width(view, 0.13, 2.2), view->colors->meeting);
    }
    free(path.poses);
}

static void draw_meeting(const scene *view) {
    const meeting_note *best = meeting_by(view->recording, view->step);
    if (best == NULL) {
        return;
    }
    const point centre = cell_centre(&view->projection, best->pose.cell);
    if (has_room(view, MARK_ROOM)) {
        outline_cell(view->target, &view->projection, centre, line_width(view, 0.1, 2.2),
                     view->colors->meeting);
    } else {
        surface_disc(view->target, vertex_of(centre), 7 * view->scale, view->colors->meeting,
                     OPAQUE);
        surface_disc(view->target, vertex_of(centre), 3.5 * view->scale, 0xFFFFFF, OPAQUE);
    }
}

/* Theta*. */

/* With more cells than this in view, the lines of the closed ones would hide the map. */
enum { MOST_CELLS_WITH_LINES = 1200 };

static bool is_link(const scene *view, fp_cell from, fp_cell to) {
    bool found = false;
    for (size_t i = 0; i < view->unit.link_count && !found; i++) {
        const fp_link *link = &view->unit.links[i];
        found = fp_link_is_for(link, view->unit.id) &&
                ((same_cell(link->from, from) && same_cell(link->to, to)) ||
                 (link->two_way && same_cell(link->to, from) && same_cell(link->from, to)));
    }
    return found;
}

static void draw_slide(const scene *view, fp_cell from, fp_cell to, double width, rgb color) {
    if (same_cell(from, to) || !boxes_meet(box_between(from, to), box_grown(view->visible, 2))) {
        return;
    }
    if (is_link(view, from, to)) {
        draw_arch(view->target, &view->projection, from, to, (arch_style){color, width, 0, true});
    } else {
        surface_line(view->target, centre_of(view, from), centre_of(view, to), width, color);
    }
}

void draw_slides_to(const scene *view, fp_pose pose, double width, rgb color) {
    past_node past = recording_node(view->recording, pose, view->step);
    for (size_t drawn = 0; drawn < LONG_PATH / 10 && past.node.state != FP_NODE_UNSEEN &&
                           !same_pose(past.node.parent, past.pose);
         drawn++) {
        draw_slide(view, past.node.parent.cell, past.pose.cell, width, color);
        past = recording_node(view->recording, past.node.parent, view->step);
    }
}

rgb parent_line_color(const theme *colors) {
    return mix(colors->closed, colors->closed_mark, 150);
}

static void draw_parent_line(const scene *view, fp_cell cell) {
    const pose_mark mark = recording_cell_mark(view->recording, cell);
    if (mark.opened > view->step ||
        (mark.closed <= view->step && box_area(view->visible) > MOST_CELLS_WITH_LINES)) {
        return;
    }
    const past_node past = recording_cell_node(view->recording, cell, view->step);
    draw_slide(view, past.node.parent.cell, cell, view->density, parent_line_color(view->colors));
}

rgb slide_test_color(const theme *colors, fp_slide_test outcome) {
    return outcome == FP_SLIDE_TAKEN     ? colors->start
           : outcome == FP_SLIDE_BLOCKED ? colors->goal
                                         : mix(colors->floor, colors->ink, 170);
}

/* A blocked line is dashed too, for those who cannot tell red from green. */
static void draw_tested_line(const scene *view, fp_cell from, fp_cell to, fp_slide_test outcome) {
    const vertex a = centre_of(view, from);
    const vertex b = centre_of(view, to);
    const double width = line_width(view, 0.05, 1.5);
    const double dashes = fmin(hypot(b.x - a.x, b.y - a.y) / (5 * width), 200);
    const int pieces = outcome == FP_SLIDE_BLOCKED ? 2 * (int)dashes + 1 : 1;
    const vertex piece = {(b.x - a.x) / pieces, (b.y - a.y) / pieces};
    for (int i = 0; i < pieces; i += 2) {
        const vertex begin = {a.x + i * piece.x, a.y + i * piece.y};
        surface_line(view->target, begin, (vertex){begin.x + piece.x, begin.y + piece.y}, width,
                     slide_test_color(view->colors, outcome));
    }
}

void draw_variants(const scene *view) {
    if (!has_layer(view->layers, LAYER_SEARCH)) {
        return;
    }
    draw_meeting(view);
    if (view->recording->slides && has_room(view, MARK_ROOM)) {
        for_each_cell(view, view->visible, draw_parent_line);
    }
}

void draw_slide_tests(const scene *view) {
    if (view->ended || !has_layer(view->layers, LAYER_SEARCH)) {
        return;
    }
    const slide_tests tests = slides_tested(view->recording, view->step);
    for (size_t i = 0; i < tests.count; i++) {
        draw_tested_line(view, tests.from.cell, tests.ends[i].cell, tests.outcomes[i]);
    }
}

/* Jump point search. */

rgb scan_color(const theme *colors) {
    return mix(colors->floor, colors->ink, 110);
}

/* Every line thinly, and over them the jumps: along a run to where a line began, and along that. */
void draw_scans(const scene *view) {
    if (view->ended || !has_layer(view->layers, LAYER_SEARCH)) {
        return;
    }
    fp_scan scans[MOST_SCANS];
    const size_t count = lines_scanned(view->recording, view->step, scans);
    for (size_t i = 0; i < count; i++) {
        draw_slide(view, scans[i].from, scans[i].to, line_width(view, 0.03, 1),
                   scan_color(view->colors));
    }
    for (size_t i = 0; i < count; i++) {
        if (scans[i].found) {
            const double width = line_width(view, 0.06, 1.5);
            draw_slide(view, recording_pose(view->recording, view->step).cell, scans[i].from, width,
                       view->colors->ink);
            draw_slide(view, scans[i].from, scans[i].to, width, view->colors->ink);
        }
    }
}
