/* Finds the cells whose centres an object covers.
 *
 * On every orientation the centres of cells lie evenly along parallel lines. A shape is brought
 * into coordinates in which line k is y = k and the centres on it have whole x, and is then filled
 * as a polygon is on a screen: line by line, between the points at which its outline crosses.
 *
 * Where rows are shifted, x counts half cells and a line has a centre at every second x. Where
 * columns are, y counts half cells too, and again every second x has one.
 *
 * A centre exactly on an edge belongs to the shape to its right or below it. So that rounding does
 * not decide this, shapes are moved up and to the left by a tiny amount. */
#include "tiled/objects.h"

#include <math.h>
#include <stdlib.h>

/* A step is testing one edge against one line. */
#define MAX_STEPS (INT64_C(1) << 27)

enum { VERTEX_STEPS = 32 };

static const double NUDGE = 1e-7;

/* How near to a centre a polyline must pass, in cells. */
static const double LINE_TOLERANCE = 0.01;

typedef struct cover_job {
    fp_tiled_cover *cover;
    fp_tiled_node object;
    fp_tiled_point offset;
    uint32_t label;
    bool has_cells;
} cover_job;

static bool is_shifting(const fp_tiled_layout *layout) {
    return layout->orientation == FP_TILED_STAGGERED || layout->orientation == FP_TILED_HEXAGONAL;
}

static fp_tiled_point to_lines(const cover_job *job, fp_tiled_point screen) {
    const fp_tiled_layout *layout = &job->cover->frame->layout;
    screen = (fp_tiled_point){screen.x + job->offset.x, screen.y + job->offset.y};
    fp_tiled_point point = {screen.x / (double)layout->tile_width,
                            screen.y / (double)layout->tile_height};
    if (layout->orientation == FP_TILED_ISOMETRIC) {
        point = (fp_tiled_point){point.y + point.x, point.y - point.x};
    }
    point = (fp_tiled_point){point.x - 0.5, point.y - 0.5};
    if (is_shifting(layout)) {
        fp_tiled_layout odd = *layout;
        odd.shifts_even = false;
        const fp_tiled_point first = fp_tiled_centre(&odd, (fp_tiled_cell){0, 0});
        const fp_tiled_point far = fp_tiled_centre(&odd, (fp_tiled_cell){2, 2});
        point = (fp_tiled_point){
            (screen.x - first.x) / (far.x - first.x) * (layout->shifts_columns ? 2 : 4),
            (screen.y - first.y) / (far.y - first.y) * (layout->shifts_columns ? 4 : 2)};
    }
    return (fp_tiled_point){point.x - NUDGE, point.y - NUDGE};
}

/* Rounds up, to no less than `least` and no more than `most`. */
static int64_t ceiling(double value, int64_t least, int64_t most) {
    return value > (double)most ? most : value > (double)least ? (int64_t)ceil(value) : least;
}

static bool count_work(const cover_job *job, int64_t steps, int64_t cells) {
    fp_tiled_cover *cover = job->cover;
    cover->steps += steps;
    cover->cells += cells;
    if (cover->cells > FP_MAX_LAYER_CELLS) {
        fp_tiled_fail(job->object, "the objects cover more than the limit of %d cells in all",
                      (int)FP_MAX_LAYER_CELLS);
    } else if (cover->steps > MAX_STEPS) {
        fp_tiled_fail(job->object, "the objects' edges times their rows pass the limit of %d",
                      (int)MAX_STEPS);
    }
    return !fp_tiled_failed(job->object);
}

/* Labels the centres of a line from `left` up to `right`. */
static void fill(cover_job *job, int64_t line, double left, double right) {
    const fp_tiled_layout *layout = &job->cover->frame->layout;
    const fp_tiled_box box = job->cover->frame->source;
    const bool by_columns = is_shifting(layout) && layout->shifts_columns;
    const int64_t is_odd = line % 2 != 0;
    const int64_t shift = is_odd != layout->shifts_even;
    if (is_shifting(layout) && !by_columns) {
        left = (left - (double)shift) / 2;
        right = (right - (double)shift) / 2;
    }
    int64_t x = ceiling(left, box.x, box.x + box.width);
    const int64_t end = ceiling(right, box.x, box.x + box.width);
    const int64_t row = (by_columns ? (line - is_odd) / 2 : line) - box.y;
    x += by_columns && (x % 2 != 0) != shift;
    if (x >= end || !count_work(job, by_columns ? (end - x) / 2 : 0, end - x)) {
        return;
    }
    job->has_cells = true;
    const int64_t length = by_columns ? 1 : end - x;
    for (; x < end; x += length + 1) {
        fp_builder_put(job->object.reader->builder, (uint32_t)(row * box.width + x - box.x),
                       (uint32_t)length, job->label);
    }
}

typedef struct line_range {
    int64_t first, end;
} line_range;

/* The map's lines from `top` up to `bottom`; none if testing `edges` against each would pass the
 * limit. */
static line_range lines_between(const cover_job *job, double top, double bottom, size_t edges) {
    const fp_tiled_layout *layout = &job->cover->frame->layout;
    const fp_tiled_box box = job->cover->frame->source;
    const int64_t scale = is_shifting(layout) && layout->shifts_columns ? 2 : 1;
    const int64_t least = box.y * scale;
    const int64_t most = (box.y + box.height) * scale;
    const line_range lines = {ceiling(top, least, most), ceiling(bottom, least, most)};
    return count_work(job, (lines.end - lines.first) * (int64_t)edges, 0) ? lines
                                                                          : (line_range){0, 0};
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double crossing(fp_tiled_point from, fp_tiled_point to, double y) {
    return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
}

static void fill_polygon(cover_job *job, const fp_tiled_point *points, size_t count) {
    double top = INFINITY;
    double bottom = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        top = fmin(top, points[i].y);
        bottom = fmax(bottom, points[i].y);
    }
    fp_tiled_buffer *buffer = &job->cover->crossings;
    const line_range lines = lines_between(job, top, bottom, count);
    for (int64_t line = lines.first; line < lines.end && !fp_tiled_failed(job->object); line++) {
        buffer->size = 0;
        for (size_t i = 0, before = count - 1; i < count; before = i++) {
            if ((points[i].y <= (double)line) != (points[before].y <= (double)line)) {
                const double x = crossing(points[before], points[i], (double)line);
                fp_tiled_append(job->object, buffer, (const char *)&x, sizeof x);
            }
        }
        double *xs = (void *)buffer->bytes;
        const size_t crossings = buffer->size / sizeof *xs;
        if (crossings > 1 && count_work(job, (int64_t)crossings * 4, 0)) {
            qsort(xs, crossings, sizeof *xs, ascending);
        }
        for (size_t i = 0; i + 1 < crossings; i += 2) {
            fill(job, line, xs[i], xs[i + 1]);
        }
    }
}

/* The ellipse is middle + a cos t + b sin t, where a and b are half of the sides of its box. */
static void fill_ellipse(cover_job *job, const fp_tiled_point *corners) {
    const fp_tiled_point a = {(corners[1].x - corners[0].x) / 2, (corners[1].y - corners[0].y) / 2};
    const fp_tiled_point b = {(corners[3].x - corners[0].x) / 2, (corners[3].y - corners[0].y) / 2};
    const fp_tiled_point middle = {corners[0].x + a.x + b.x, corners[0].y + a.y + b.y};
    const double half_height = hypot(a.y, b.y);
    const line_range lines = lines_between(job, middle.y - half_height, middle.y + half_height, 8);
    for (int64_t line = lines.first; line < lines.end; line++) {
        const double down = ((double)line - middle.y) / half_height;
        const double x = middle.x + down * (a.x * a.y + b.x * b.y) / half_height;
        const double half =
            fabs(a.x * b.y - a.y * b.x) / half_height * sqrt(fmax(0, 1 - down * down));
        fill(job, line, x - half, x + half);
    }
}

static void fill_segment(cover_job *job, fp_tiled_point from, fp_tiled_point to) {
    const double top = fmin(from.y, to.y);
    const double bottom = fmax(from.y, to.y);
    const line_range lines = lines_between(job, top - LINE_TOLERANCE, bottom + LINE_TOLERANCE, 8);
    for (int64_t line = lines.first; line < lines.end; line++) {
        const bool is_level = bottom - top < LINE_TOLERANCE;
        const double a =
            is_level ? from.x : crossing(from, to, fmax(top, (double)line - LINE_TOLERANCE));
        const double b =
            is_level ? to.x : crossing(from, to, fmin(bottom, (double)line + LINE_TOLERANCE));
        fill(job, line, fmin(a, b) - LINE_TOLERANCE, fmax(a, b) + LINE_TOLERANCE);
    }
}

static bool fill_polyline(cover_job *job, const fp_tiled_point *points, size_t count) {
    bool is_whole = count > 1;
    for (size_t i = 1; i < count; i++) {
        job->has_cells = false;
        fill_segment(job, points[i - 1], points[i]);
        is_whole &= job->has_cells;
    }
    return is_whole;
}

bool fp_tiled_cover_object(fp_tiled_cover *cover, const fp_tiled_outline *outline,
                           fp_tiled_point offset, uint32_t label) {
    cover_job job = {cover, outline->vertices.owner, offset, label, false};
    cover->points.size = 0;
    fp_tiled_read_vertices(outline, (size_t)MAX_STEPS / VERTEX_STEPS + 1, &cover->points);
    fp_tiled_point *points = (void *)cover->points.bytes;
    const size_t count = cover->points.size / sizeof *points;
    if (!count_work(&job, (int64_t)count * VERTEX_STEPS, 0) || count == 0) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        points[i] = to_lines(&job, points[i]);
    }
    if (outline->shape == FP_TILED_POLYLINE) {
        return fill_polyline(&job, points, count);
    }
    if (outline->shape == FP_TILED_ELLIPSE) {
        fill_ellipse(&job, points);
    } else {
        fill_polygon(&job, points, count);
    }
    return job.has_cells;
}

void fp_tiled_free_cover(fp_tiled_cover *cover) {
    free(cover->points.bytes);
    free(cover->crossings.bytes);
}
