#include "layers/scene.h"

#include <platform/compiler.h>

#include <math.h>
#include <string.h>

double line_width(const scene *view, double share, double least) {
    return fmin(fmax(view->projection.size * share, least * view->scale), 3 * least * view->scale);
}

void draw_pose(const scene *view, fp_pose pose, figure_style style) {
    draw_footprint(view->target, &view->projection, &view->unit.shape,
                   cell_centre(&view->projection, pose.cell),
                   shape_heading(&view->unit, pose.heading), style);
}

/* A step goes one column and one row at most, so a path that is n cells out of view stays so for
 * its next n - 1 steps. */
static size_t next_in_box(cell_box box, const fp_pose *poses, size_t count, size_t index) {
    while (index < count && !box_holds(box, poses[index].cell)) {
        const fp_cell cell = poses[index].cell;
        index += (size_t)greater(greater(box.left - cell.x, cell.x - box.right),
                                 greater(box.top - cell.y, cell.y - box.bottom));
    }
    return index;
}

size_t next_visible_pose(const scene *view, size_t index) {
    if (view->unit.link_count == 0) {
        return next_in_box(view->visible, view->path.poses, view->path.count, index);
    }
    while (index < view->path.count && !is_visible(view, view->path.poses[index].cell)) {
        index++;
    }
    return index;
}

/* In small cells, the line of a very long path would take many frames' time, and hide the map. */
static void draw_dots(const scene *view, const fp_pose *poses, size_t count, rgb color) {
    const size_t stride = count / (size_t)(LONG_PATH * fmax(1, 4 * view->projection.size)) + 1;
    for (size_t i = next_in_box(view->visible, poses, count, 0); i < count;
         i = next_in_box(view->visible, poses, count, i + stride)) {
        FP_PREFETCH(&poses[i + 16 * stride < count ? i + 16 * stride : i]);
        const point at = cell_centre(&view->projection, poses[i].cell);
        const rect clip = view->target->clip;
        if (at.x >= clip.x && at.y >= clip.y && at.x < clip.x + clip.w - 1 &&
            at.y < clip.y + clip.h - 1) {
            rgb *pixel = surface_row(view->target, (int)at.y) + (int)at.x;
            pixel[0] = pixel[1] = pixel[view->target->pitch] = pixel[view->target->pitch + 1] =
                color;
        }
    }
}

/* The parts in view of a path that takes no link. */
static void draw_steps(const scene *view, const fp_pose *poses, size_t count, double width,
                       rgb color) {
    if (count > LONG_PATH && view->projection.size < SHAPE_ZOOM && view->target->pixels != NULL) {
        draw_dots(view, poses, count, color);
        return;
    }
    /* Wide enough for the line to end out of sight. */
    const cell_box box = box_grown(view->visible, 1 + (int32_t)(width / view->projection.size));
    for (size_t first = next_in_box(box, poses, count, 0); first < count;) {
        size_t end = first + 1;
        while (end < count && box_holds(box, poses[end].cell)) {
            end++;
        }
        draw_path(view->target, &view->projection, &poses[first], end - first, width, color);
        first = next_in_box(box, poses, count, end);
    }
}

void draw_path_with_links(const scene *view, const pose_list *way, double width, rgb color) {
    size_t first = 0;
    for (size_t i = 1; view->unit.link_count > 0 && i < way->count; i++) {
        const fp_cell from = way->poses[i - 1].cell;
        const fp_cell to = way->poses[i].cell;
        if (is_leap(view->projection.grid, from, to)) {
            draw_steps(view, &way->poses[first], i - first, width, color);
            draw_arch(view->target, &view->projection, from, to,
                      (arch_style){color, width, 0, true});
            first = i;
        }
    }
    if (first < way->count) {
        draw_steps(view, &way->poses[first], way->count - first, width, color);
    }
}

void draw_centred(const scene *view, point at, lettering style, rgb color, const char *text) {
    style.size = greater(style.size, view->least_text);
    const int width = text_width(view->letters, style, text, strlen(text));
    text_draw(view->letters, view->target, style, (int)floor(at.x - width / 2.0 + 0.5), at.y, text,
              strlen(text), color);
}

const fp_explanation *explanation_shown(const scene *view) {
    const diagnosis *diagnosed = &view->ed->analysis.diagnosed;
    return view->pane == 0 && view->ended && diagnosed->ready ? &diagnosed->why : NULL;
}

void for_each_cell(const scene *view, cell_box box, void (*draw)(const scene *view, fp_cell cell)) {
    box = box_overlap(box, view->visible);
    for (int32_t y = box.top; y <= box.bottom; y++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            draw(view, (fp_cell){x, y});
        }
    }
}
