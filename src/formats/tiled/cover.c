/* Finds the cells whose centres an object covers, and the edges that it cuts.
 *
 * On every orientation the centres of cells lie evenly along parallel lines. A shape is brought
 * into coordinates in which line k is y = k and the centres on it have whole x, and is then filled
 * as a polygon is on a screen: line by line, between the points at which its outline crosses.
 *
 * Where rows are shifted, x counts half cells and a line has a centre at every second x. Where
 * columns are, y counts half cells too, and again every second x has one.
 *
 * The lines from centre to centre join into two families of parallel lines, or three on hexes. Each
 * point where the outline crosses one lies between two neighbours, and cuts the edge between them
 * unless the object covers either.
 *
 * A centre exactly on an edge belongs to the shape to its right or below it. So that rounding does
 * not decide this, shapes are moved up and to the left by a tiny amount. */
#include "tiled/objects.h"

#include <math.h>
#include <stdlib.h>

/* A step is testing one edge against one line. */
#define MAX_STEPS (INT64_C(1) << 27)

enum { VERTEX_STEPS = 32, CUT_STEPS = 4 };

/* A rounded end is followed by this many pieces for its edges, and for a capsule's cells too. */
enum { ELLIPSE_PIECES = 16, CAPSULE_PIECES = 64 };

static const double NUDGE = 1e-7;

/* How near to a centre a polyline must pass, in cells. */
static const double LINE_TOLERANCE = 0.01;

typedef struct cover_job {
    fp_tiled_cover *cover;
    fp_tiled_node object;
    fp_tiled_point offset;
    uint32_t label;
} cover_job;

/* A stretch of a line that the object covers, with the columns numbered line after line. */
typedef struct cell_run {
    uint32_t first, end;
} cell_run;

/* Two neighbouring cells of the layer. */
typedef struct cell_pair {
    uint32_t first, second;
} cell_pair;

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
static void fill(const cover_job *job, int64_t line, double left, double right) {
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
    const int64_t start = (by_columns ? 2 * row + is_odd : row) * box.width - box.x;
    const cell_run run = {(uint32_t)(start + x), (uint32_t)(start + end)};
    fp_tiled_append(job->object, &job->cover->runs, (const char *)&run, sizeof run);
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

static void fill_polygon(const cover_job *job, const fp_tiled_point *points, size_t count) {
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
static void fill_ellipse(const cover_job *job, const fp_tiled_point *corners) {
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

static void fill_segment(const cover_job *job, fp_tiled_point from, fp_tiled_point to) {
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

/* Coordinates in which the centres are the points with whole x and y. */
static fp_tiled_point to_lattice(const fp_tiled_layout *layout, fp_tiled_point point) {
    const double x = point.x - layout->shifts_even;
    /* The nudge has to reach both coordinates here too. */
    return is_shifting(layout) ? (fp_tiled_point){(x + point.y) / 2, (x - point.y - NUDGE / 2) / 2}
                               : point;
}

/* The number of the cell at a point of the lattice, or -1 if that is off the map. */
static int64_t cell_number(const fp_tiled_frame *frame, int64_t u, int64_t v) {
    const fp_tiled_layout *layout = &frame->layout;
    fp_tiled_cell cell = {u, v};
    if (is_shifting(layout)) {
        cell = (fp_tiled_cell){u + v + layout->shifts_even, u - v};
        int64_t *halved = layout->shifts_columns ? &cell.y : &cell.x;
        *halved = (*halved - (*halved % 2 != 0)) / 2;
    }
    const fp_tiled_box box = frame->source;
    return fp_tiled_box_contains(box, cell) ? (cell.y - box.y) * box.width + cell.x - box.x : -1;
}

/* Notes where a piece of the outline crosses the lines along `step`, which is [0,1] or [1,k]. */
static void cut_lines(const cover_job *job, fp_tiled_point from, fp_tiled_point to,
                      fp_tiled_cell step) {
    const fp_tiled_frame *frame = job->cover->frame;
    const fp_tiled_box box = frame->source;
    const double slope = (double)step.y;
    /* In these, x is the place along a line, and y says which line. */
    const fp_tiled_point a = step.x == 0 ? (fp_tiled_point){from.y, from.x}
                                         : (fp_tiled_point){from.x, from.y - slope * from.x};
    const fp_tiled_point b =
        step.x == 0 ? (fp_tiled_point){to.y, to.x} : (fp_tiled_point){to.x, to.y - slope * to.x};
    const int64_t reach = 2 * (llabs(box.x) + llabs(box.y) + box.width + box.height + 1);
    const int64_t first = ceiling(fmin(a.y, b.y), -reach, reach);
    const int64_t end = ceiling(fmax(a.y, b.y), -reach, reach);
    if (!count_work(job, (end - first) * CUT_STEPS, 0)) {
        return;
    }
    for (int64_t line = first; line < end; line++) {
        const int64_t along = ceiling(crossing(a, b, (double)line), -reach, reach) - 1;
        const int64_t u = step.x == 0 ? line : along;
        const int64_t v = step.x == 0 ? along : line + step.y * along;
        const int64_t near = cell_number(frame, u, v);
        const int64_t far = cell_number(frame, u + step.x, v + step.y);
        const cell_pair pair = {(uint32_t)near, (uint32_t)far};
        if (near >= 0 && far >= 0) {
            fp_tiled_append(job->object, &job->cover->cuts, (const char *)&pair, sizeof pair);
        }
    }
}

static int by_start(const void *left, const void *right) {
    const cell_run *a = left;
    const cell_run *b = right;
    return (a->first > b->first) - (a->first < b->first);
}

static int by_cells(const void *left, const void *right) {
    const cell_pair *a = left;
    const cell_pair *b = right;
    return a->first != b->first ? (a->first > b->first) - (a->first < b->first)
                                : (a->second > b->second) - (a->second < b->second);
}

/* The runs are in order, and each ends no sooner than those before it. */
static bool is_covered(const fp_tiled_frame *frame, const cell_run *runs, size_t count,
                       uint32_t cell) {
    if (is_shifting(&frame->layout) && frame->layout.shifts_columns) {
        const int64_t width = frame->source.width;
        const bool is_shifted =
            ((frame->source.x + cell % width) % 2 != 0) != frame->layout.shifts_even;
        cell += (uint32_t)((cell / width + is_shifted) * width);
    }
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (runs[middle].first <= cell) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 && cell < runs[low - 1].end;
}

static fp_cell level_cell(const fp_tiled_frame *frame, uint32_t number) {
    const fp_tiled_box box = frame->source;
    return fp_tiled_level_cell(
        frame, (fp_tiled_cell){box.x + number % box.width, box.y + number / box.width});
}

/* Labels the edges that have been cut, each once, unless the object covers one of their cells. */
static void label_cuts(const cover_job *job) {
    const fp_tiled_cover *cover = job->cover;
    cell_run *runs = (void *)cover->runs.bytes;
    cell_pair *cuts = (void *)cover->cuts.bytes;
    const size_t run_count = cover->runs.size / sizeof *runs;
    if (run_count > 1) {
        qsort(runs, run_count, sizeof *runs, by_start);
    }
    for (size_t i = 1; i < run_count; i++) {
        runs[i].end = runs[i].end > runs[i - 1].end ? runs[i].end : runs[i - 1].end;
    }
    size_t count = 0;
    for (size_t i = 0; i < cover->cuts.size / sizeof *cuts; i++) {
        cuts[count] = cuts[i];
        count += !is_covered(cover->frame, runs, run_count, cuts[i].first) &&
                 !is_covered(cover->frame, runs, run_count, cuts[i].second);
    }
    if (count > 1) {
        qsort(cuts, count, sizeof *cuts, by_cells);
    }
    const fp_grid grid = cover->frame->grid;
    for (size_t i = 0; i < count; i++) {
        const fp_cell near = level_cell(cover->frame, cuts[i].first);
        const fp_cell far = level_cell(cover->frame, cuts[i].second);
        const bool is_new = i == 0 || by_cells(&cuts[i], &cuts[i - 1]) != 0;
        for (int32_t side = 0; is_new && side < fp_grid_headings(grid); side++) {
            const fp_cell beyond = fp_grid_neighbour(grid, near, side);
            if (beyond.x == far.x && beyond.y == far.y) {
                fp_builder_edge(job->object.reader->builder, near, side, false, job->label);
            }
        }
    }
}

static void cut_outline(const cover_job *job, const fp_tiled_point *points, size_t count,
                        bool is_closed) {
    const fp_tiled_layout *layout = &job->cover->frame->layout;
    const fp_tiled_cell steps[] = {{1, 0}, {0, 1}, {1, layout->shifts_columns ? -1 : 1}};
    const size_t families = layout->orientation == FP_TILED_HEXAGONAL ? 3 : 2;
    job->cover->cuts.size = 0;
    for (size_t i = !is_closed; i < count; i++) {
        const fp_tiled_point from = to_lattice(layout, points[(i + count - 1) % count]);
        const fp_tiled_point to = to_lattice(layout, points[i]);
        for (size_t family = 0; family < families; family++) {
            cut_lines(job, from, to, steps[family]);
        }
    }
    label_cuts(job);
}

/* The outline of a box with rounded corners: two half ellipses of `pieces` pieces each, with these
 * radii as shares of the box's sides, joined by straight lines. Returns how many points it has. */
static size_t round_off(const fp_tiled_point *corners, fp_tiled_point radii, size_t pieces,
                        fp_tiled_point *points) {
    const fp_tiled_point a = {corners[1].x - corners[0].x, corners[1].y - corners[0].y};
    const fp_tiled_point b = {corners[3].x - corners[0].x, corners[3].y - corners[0].y};
    size_t count = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        const fp_tiled_point middle = {quarter == 0 || quarter == 3 ? 1 - radii.x : radii.x,
                                       quarter < 2 ? 1 - radii.y : radii.y};
        for (size_t i = 0; i <= pieces / 2; i++) {
            const double angle = acos(-1) * (quarter / 2.0 + (double)i / (double)pieces);
            const double across = middle.x + radii.x * cos(angle);
            const double down = middle.y + radii.y * sin(angle);
            points[count++] = (fp_tiled_point){corners[0].x + across * a.x + down * b.x,
                                               corners[0].y + across * a.y + down * b.y};
        }
    }
    return count;
}

void fp_tiled_cover_object(fp_tiled_cover *cover, const fp_tiled_outline *outline,
                           fp_tiled_point offset, unsigned reach, uint32_t label) {
    const cover_job job = {cover, outline->vertices.owner, offset, label};
    cover->points.size = cover->runs.size = 0;
    fp_tiled_read_vertices(outline, (size_t)MAX_STEPS / VERTEX_STEPS + 1, &cover->points);
    fp_tiled_point *points = (void *)cover->points.bytes;
    size_t count = cover->points.size / sizeof *points;
    if (!count_work(&job, (int64_t)count * VERTEX_STEPS, 0) || count == 0) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        points[i] = to_lines(&job, points[i]);
    }
    const fp_tiled_point size = {fabs(outline->size.x), fabs(outline->size.y)};
    const double radius = fmin(size.x, size.y) / 2;
    fp_tiled_point rounded[2 * CAPSULE_PIECES + 4];
    if (outline->shape == FP_TILED_ELLIPSE) {
        fill_ellipse(&job, points);
        count = round_off(points, (fp_tiled_point){0.5, 0.5}, ELLIPSE_PIECES, rounded);
        points = rounded;
    } else if (outline->shape == FP_TILED_CAPSULE && radius > 0) {
        count = round_off(points, (fp_tiled_point){radius / size.x, radius / size.y},
                          CAPSULE_PIECES, rounded);
        points = rounded;
    }
    const bool is_closed = outline->shape != FP_TILED_POLYLINE;
    for (size_t i = 1; !is_closed && reach & FP_TILED_CELLS && i < count; i++) {
        fill_segment(&job, points[i - 1], points[i]);
    }
    if (is_closed && outline->shape != FP_TILED_ELLIPSE) {
        fill_polygon(&job, points, count);
    }
    if (reach & FP_TILED_EDGES) {
        cut_outline(&job, points, count, is_closed);
    }
}

void fp_tiled_free_cover(fp_tiled_cover *cover) {
    free(cover->points.bytes);
    free(cover->crossings.bytes);
    free(cover->runs.bytes);
    free(cover->cuts.bytes);
}
