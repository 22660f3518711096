#include "layers/scene.h"

#include <platform/compiler.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

double line_width(const scene *view, double share, double least) {
    return fmin(fmax(view->projection.size * share, least * view->scale), 3 * least * view->scale);
}

void draw_pose(const scene *view, fp_pose pose, figure_style style) {
    draw_footprint(view->target, &view->projection, &view->unit.shape,
                   cell_centre(&view->projection, pose.cell),
                   shape_heading(&view->unit, pose.heading), style);
}

static inline fp_cell cell_along(const pose_list *way, size_t index) {
    return way->samples != NULL && index % SAMPLE_STRIDE == 0 ? way->samples[index / SAMPLE_STRIDE]
                                                              : way->poses[index].cell;
}

/* In columns or rows; 0 or less inside the box. */
static inline int32_t distance_from(cell_box box, fp_cell cell) {
    return greater(greater(box.left - cell.x, cell.x - box.right),
                   greater(box.top - cell.y, cell.y - box.bottom));
}

/* A step goes one column and one row at most, so a path that is n cells out of view stays so for
 * its next n - 1 steps. Hops go to multiples of a power of 2, so long ones land on samples. One
 * length is kept while it suits, so that the processor need not wait for a cell to read the next.
 */
static size_t next_in_box(cell_box box, const pose_list *way, size_t index, size_t end) {
    int32_t away = index < end ? distance_from(box, cell_along(way, index)) : 0;
    while (away > 0) {
        const int32_t hop = 1 << (63 - fp_leading_zeros((uint64_t)away));
        do {
            index = (index | (size_t)(hop - 1)) + 1;
            away = index < end ? distance_from(box, cell_along(way, index)) : 0;
        } while (away >= hop && away < 4 * hop);
    }
    return index;
}

bool *find_path_cells(const scene *view) {
    const cell_box box = view->visible;
    const pose_list *way = &view->path;
    if (!has_room(view, MARK_ROOM) || box_is_empty(box)) {
        return NULL;
    }
    bool *cells = calloc(visible_index(view, (fp_cell){box.right, box.bottom}) + 1, sizeof *cells);
    for (size_t i = 0; cells != NULL && i < way->count; i++) {
        i = view->unit.link_count == 0 ? next_in_box(box, way, i, way->count) : i;
        if (i < way->count && box_holds(box, way->poses[i].cell)) {
            cells[visible_index(view, way->poses[i].cell)] = true;
        }
    }
    return cells;
}

/* In small cells, the line of a very long path would take many frames' time, and hide the map. */
static void draw_dots(const scene *view, const pose_list *way, size_t first, size_t end,
                      rgb color) {
    const size_t stride =
        (end - first) / (size_t)(LONG_PATH * fmax(1, 4 * view->projection.size)) + 1;
    const size_t kept = stride >= SAMPLE_STRIDE ? ~(size_t)(SAMPLE_STRIDE - 1) : SIZE_MAX;
    const cell_box box = view->visible;
    const grid_projection projection = view->projection;
    const surface target = *view->target;
    const rect clip = target.clip;
    for (size_t i = first; i < end; i = (i + stride) & kept) {
        const point at = cell_centre(&projection, cell_along(way, i));
        if (at.x >= clip.x && at.y >= clip.y && at.x < clip.x + clip.w - 1 &&
            at.y < clip.y + clip.h - 1) {
            rgb *pixel = surface_row(&target, (int)at.y) + (int)at.x;
            pixel[0] = pixel[1] = pixel[target.pitch] = pixel[target.pitch + 1] = color;
        } else {
            i = next_in_box(box, way, i, end);
        }
    }
}

/* A path through a maze has thousands of short legs, of only a few shapes, so they are stamped. */

/* The fewest poses for which that pays, the largest cell in pixels, and the longest leg in half
 * cells. */
enum { WINDING_PATH = 1000, STAMPED_ZOOM = 64, REACH = 6, LEG_SIDE = 2 * REACH + 1 };

typedef struct pen {
    const scene *view;
    double width;
    rgb color;
    stamp *legs; /* LEG_SIDE squared, each empty until it is first used; or NULL */
} pen;

/* `from` is within the pixel that is stamped. */
static stamp leg_stamp(const pen *with, point from, point way) {
    const int margin = (int)(with->width / 2) + 3;
    const int left = (int)fmin(way.x, 0) - margin;
    const int top = (int)fmin(way.y, 0) - margin;
    surface drawn;
    if (!surface_create(&drawn, (int)fabs(way.x) + 2 * margin, (int)fabs(way.y) + 2 * margin)) {
        return (stamp){0};
    }
    const vertex start = {from.x - left, from.y - top};
    surface_line_on(&drawn, start, (vertex){start.x + way.x, start.y + way.y}, with->width,
                    0xFFFFFF);
    return stamp_from(drawn, left, top, with->view->target);
}

static void draw_leg(const pen *with, point from, point to) {
    const point way = {to.x - from.x, to.y - from.y};
    const point pitch = with->view->projection.pitch;
    const fp_cell halves = {(int32_t)(2 * way.x / pitch.x), (int32_t)(2 * way.y / pitch.y)};
    if (with->legs != NULL && abs(halves.x) <= REACH && abs(halves.y) <= REACH) {
        stamp *leg = &with->legs[(halves.y + REACH) * LEG_SIDE + halves.x + REACH];
        const point pixel = {floor(from.x), floor(from.y)};
        if (leg->groups == NULL) {
            *leg = leg_stamp(with, (point){from.x - pixel.x, from.y - pixel.y}, way);
        }
        if (leg->groups != NULL) {
            stamp_draw(with->view->target, leg, (int)pixel.x, (int)pixel.y, with->color);
            return;
        }
    }
    surface_line_on(with->view->target, vertex_of(from), vertex_of(to), with->width, with->color);
}

static bool goes_straight_on(point from, point through, point to) {
    const point first = {through.x - from.x, through.y - from.y};
    const point second = {to.x - through.x, to.y - through.y};
    return fabs(first.x * second.y - first.y * second.x) < 1e-6 &&
           first.x * second.x + first.y * second.y >= 0;
}

/* Corners closer together than the line is wide would not show, and are left out. */
static void draw_legs(const pen *with, const fp_pose *poses, size_t count) {
    const grid_projection *projection = &with->view->projection;
    if (count < 2) {
        return;
    }
    const size_t stride = projection->size >= 1 ? 1 : (size_t)(1 / projection->size);
    point from = cell_centre(projection, poses[0].cell);
    point through = from;
    surface_disc(with->view->target, vertex_of(from), with->width / 2, with->color, OPAQUE);
    for (size_t i = stride; i < count + stride; i += stride) {
        const point to = cell_centre(projection, poses[i < count ? i : count - 1].cell);
        if (fabs(through.x - from.x) + fabs(through.y - from.y) >= with->width &&
            !goes_straight_on(from, through, to)) {
            draw_leg(with, from, through);
            from = through;
        }
        through = to;
    }
    draw_leg(with, from, through);
}

/* The parts in view of a path that takes no link. */
static void draw_steps(const pen *with, const pose_list *way, size_t first, size_t end) {
    const scene *view = with->view;
    if (end - first > LONG_PATH && view->projection.size < SHAPE_ZOOM &&
        view->target->pixels != NULL) {
        draw_dots(view, way, first, end, with->color);
        return;
    }
    /* Wide enough for the line to end out of sight. */
    const cell_box box =
        box_grown(view->visible, 1 + (int32_t)(with->width / view->projection.size));
    while ((first = next_in_box(box, way, first, end)) < end) {
        size_t count = 1;
        while (first + count < end && box_holds(box, way->poses[first + count].cell)) {
            count++;
        }
        draw_legs(with, &way->poses[first], count);
        first += count;
    }
}

void draw_path_with_links(const scene *view, const pose_list *way, double width, rgb color) {
    const size_t shapes = (size_t)LEG_SIDE * LEG_SIDE;
    const double size = view->projection.size;
    const bool stamps = way->count > WINDING_PATH && size >= SHAPE_ZOOM && size <= STAMPED_ZOOM &&
                        view->target->pixels != NULL;
    const pen with = {view, width, color, stamps ? calloc(shapes, sizeof(stamp)) : NULL};
    size_t first = 0;
    for (size_t i = 1; view->unit.link_count > 0 && i < way->count; i++) {
        const fp_cell from = way->poses[i - 1].cell;
        const fp_cell to = way->poses[i].cell;
        if (is_leap(view->projection.grid, from, to)) {
            draw_steps(&with, way, first, i);
            draw_arch(view->target, &view->projection, from, to,
                      (arch_style){color, width, 0, true});
            first = i;
        }
    }
    draw_steps(&with, way, first, way->count);
    for (size_t i = 0; with.legs != NULL && i < shapes; i++) {
        stamp_free(&with.legs[i]);
    }
    free(with.legs);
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
