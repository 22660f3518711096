/* Which poses a slide touches. A cell moved off its place overlaps the cells that are less than one
 * cell from it along each of the grid's axes: two on squares, and on hexes the three that run
 * between neighbours. So on squares the poses that a sliding unit touches are those got by rounding
 * x and y up or down. They change only where the slide crosses a whole number along some axis, so
 * it is cut into pieces at those crossings, and the middle of each piece stands for all of it. */
#include "moves/slide.h"

#include "moves/prices.h"

#include <math.h>

enum { AXES = 3 };

typedef struct projection {
    int32_t along[AXES];
} projection;

/* In cells on squares, and in half cells on hexes. */
static projection project(fp_grid grid, fp_offset offset) {
    if (grid == FP_GRID_SQUARE) {
        return (projection){{offset.a, offset.b, 0}};
    }
    return (projection){{2 * offset.a + offset.b, offset.a + 2 * offset.b, offset.b - offset.a}};
}

double fp_slide_length(fp_grid grid, fp_offset along) {
    const int32_t skew = grid == FP_GRID_SQUARE ? 0 : along.a * along.b;
    return sqrt(along.a * along.a + along.b * along.b + skew);
}

static bool touches(fp_grid grid, const projection *slide, double share, fp_offset cell) {
    const projection place = project(grid, cell);
    const double width = grid == FP_GRID_SQUARE ? 1 : 2;
    for (size_t axis = 0; axis < AXES; axis++) {
        if (fabs(share * slide->along[axis] - place.along[axis]) >= width) {
            return false;
        }
    }
    return true;
}

/* Whether the edges allow each step from a touched pose to another that does not go against the
 * slide. A unit that slides along an edge between hexes lies across it, and so needs both ways. */
static FP_NOINLINE bool edges_allow(const fp_unit *unit, fp_pose pose, fp_offset place,
                                    fp_offset along, double share) {
    const fp_grid grid = unit->map->grid;
    const projection slide = project(grid, along);
    for (int32_t side = 0; side < unit->headings; side++) {
        const fp_offset step = unit->forward_steps[side];
        const move made = step_between(pose.cell, fp_grid_add(grid, pose.cell, step));
        if (slide.along[0] * step.a + slide.along[1] * step.b >= 0 &&
            touches(grid, &slide, share, (fp_offset){place.a + step.a, place.b + step.b}) &&
            fp_fit_cross_edges(unit, pose, FORWARD, false, 1U << made) == 0) {
            return false;
        }
    }
    return true;
}

/* The terrain's cost at this share of the way. */
static double cost_at(const fp_unit *unit, fp_pose from, fp_offset along, double share) {
    const fp_grid grid = unit->map->grid;
    const projection slide = project(grid, along);
    const fp_offset below = {(int32_t)floor(share * along.a), (int32_t)floor(share * along.b)};
    const int32_t margin = grid != FP_GRID_SQUARE;
    const uint64_t *fits = unit->fit.poses[from.heading]->fits;
    double highest = 0;
    for (int32_t b = below.b - margin; b <= below.b + 1 + margin; b++) {
        for (int32_t a = below.a - margin; a <= below.a + 1 + margin; a++) {
            if (!touches(grid, &slide, share, (fp_offset){a, b})) {
                continue;
            }
            const fp_pose pose = {fp_grid_add(grid, from.cell, (fp_offset){a, b}), from.heading};
            if (!map_holds(unit->map, pose.cell) || !bit_at(fits, plane_index(unit, pose.cell)) ||
                (tracks_edges(unit) && !edges_allow(unit, pose, (fp_offset){a, b}, along, share))) {
                return INFINITY;
            }
            const double cost = cost_under(unit, pose);
            highest = cost > highest ? cost : highest;
        }
    }
    return highest;
}

/* The tolls of two steps, by one side and then by another. */
static double two_tolls(const fp_unit *unit, fp_pose from, int32_t first, int32_t second) {
    const fp_pose between = {cell_beyond(unit->map->grid, from.cell, first), from.heading};
    return fp_side_toll(unit, from, first) + fp_side_toll(unit, between, second);
}

/* The tolls of a slide that is clear. Its offset is so many steps by one side and so many by the
 * next, and it pays for those steps in the order that keeps nearest to its line. Where two orders
 * are as near, as at a corner of four squares, it pays for the cheaper, as a diagonal step does. */
static double slide_tolls(const fp_unit *unit, fp_pose pose, fp_offset along) {
    const fp_grid grid = unit->map->grid;
    const int32_t side = turn_to_first_sector(unit, &along);
    const int32_t next = (side + 1) % unit->headings;
    double tolls = 0;
    for (fp_offset done = {0, 0}; done.a < along.a || done.b < along.b;) {
        const int32_t lead = (2 * done.a + 1) * along.b - (2 * done.b + 1) * along.a;
        tolls += lead == 0
                     ? fmin(two_tolls(unit, pose, side, next), two_tolls(unit, pose, next, side))
                     : fp_side_toll(unit, pose, lead < 0 ? side : next);
        if (lead <= 0) {
            pose.cell = cell_beyond(grid, pose.cell, side);
            done.a++;
        }
        if (lead >= 0) {
            pose.cell = cell_beyond(grid, pose.cell, next);
            done.b++;
        }
    }
    return tolls;
}

/* Whether a cell lies less than one cell beyond either end of a slide, along each axis of hexes. */
static bool is_between_ends(fp_grid grid, const projection *slide, fp_offset cell) {
    const projection place = project(grid, cell);
    bool between = true;
    for (size_t axis = 0; axis < AXES; axis++) {
        between &= outside(place.along[axis], lesser(slide->along[axis], 0),
                           greater(slide->along[axis], 0)) < 2;
    }
    return between;
}

/* A quick pass, in whole numbers, over each pose that the slide touches at any point: those between
 * its ends that lie in a band about its line. Gives their terrain's cost, 0 if their costs differ,
 * or infinity if one does not fit. */
static double even_cost(const fp_unit *unit, fp_pose from, fp_offset along) {
    const fp_grid grid = unit->map->grid;
    const int32_t side = turn_to_first_sector(unit, &along);
    const fp_offset u = unit->forward_steps[side % unit->headings];
    const fp_offset v = unit->forward_steps[(side + 1) % unit->headings];
    const projection slide = project(grid, along);
    const int32_t margin = grid != FP_GRID_SQUARE;
    /* Three times the cross product of the slide with an offset to the band's border. */
    const int32_t band =
        margin ? 2 * greater(slide.along[0], slide.along[1]) : 3 * (along.a + along.b);
    const uint64_t *fits = unit->fit.poses[from.heading]->fits;
    const double first = cost_under(unit, from);
    bool even = true;
    for (int32_t b = -margin, least = -margin; b <= along.b + margin; b++) {
        while (least <= along.a + margin && 3 * (b * along.a - least * along.b) >= band) {
            least++;
        }
        for (int32_t a = least; a <= along.a + margin && 3 * (a * along.b - b * along.a) < band;
             a++) {
            if (margin && !is_between_ends(grid, &slide, (fp_offset){a, b})) {
                continue;
            }
            const fp_offset place = {a * u.a + b * v.a, a * u.b + b * v.b};
            const fp_pose pose = {cell_plus(grid, from.cell, place), from.heading};
            if (!map_holds(unit->map, pose.cell) || !bit_at(fits, plane_index(unit, pose.cell))) {
                return INFINITY;
            }
            even &= cost_under(unit, pose) == first;
        }
    }
    return even ? first : 0;
}

double fp_slide_cost(const fp_unit *unit, fp_pose from, fp_offset along) {
    const double even = unit->def.facing.enabled ? INFINITY : even_cost(unit, from, along);
    if (isinf(even) || (even > 0 && !tracks_edges(unit))) {
        return even * fp_slide_length(unit->map->grid, along);
    }
    const projection slide = project(unit->map->grid, along);
    int32_t crossed[AXES] = {0};
    double mean = 0;
    /* Shares of the way are kept as fractions, so that crossings that coincide do so exactly. */
    int64_t numerator = 0;
    int64_t denominator = 1;
    while (numerator < denominator && !isinf(mean)) {
        const double begin = (double)numerator / (double)denominator;
        numerator = denominator = 1;
        for (size_t axis = 0; axis < AXES; axis++) {
            if ((crossed[axis] + 1) * denominator < numerator * abs(slide.along[axis])) {
                numerator = crossed[axis] + 1;
                denominator = abs(slide.along[axis]);
            }
        }
        for (size_t axis = 0; axis < AXES; axis++) {
            crossed[axis] +=
                (crossed[axis] + 1) * denominator == numerator * abs(slide.along[axis]);
        }
        const double end = (double)numerator / (double)denominator;
        mean += (end - begin) * cost_at(unit, from, along, (begin + end) / 2);
    }
    const double tolls = unit->fit.has_tolls && !isinf(mean) ? slide_tolls(unit, from, along) : 0;
    return mean * fp_slide_length(unit->map->grid, along) + tolls / unit->def.rules.straight;
}

stretch fp_stretch_of(const pose_graph *graph, transition whole, int32_t part) {
    const transition step = fp_transition_part(graph, whole, part);
    if (step.made >= STEP_COUNT) {
        return (stretch){0};
    }
    const double length =
        fp_slide_length(graph->grid, fp_grid_between(graph->grid, step.from.cell, step.to.cell));
    const fp_unit *unit = graph->unit;
    const double toll = unit->fit.has_tolls
                            ? fp_step_toll(unit, step.from, step.made) / unit->def.rules.straight
                            : 0;
    return (stretch){length, length * cost_under(unit, step.to) + toll,
                     is_arc(whole.made) ? arc_sign(whole.made) : 0};
}

stretch fp_slide_stretch(const pose_graph *graph, transition slide) {
    stretch whole = {0};
    for (int32_t part = part_count(graph, &slide); part > 0; part--) {
        whole.length += fp_stretch_of(graph, slide, part).length;
    }
    whole.cost = fp_slide_cost(graph->unit, slide.from,
                               fp_grid_between(graph->grid, slide.from.cell, slide.to.cell));
    return whole;
}

/* Whether a slide ends with this many steps along the heading, as a turn with a run needs. */
static bool ends_with_run(const fp_unit *unit, int32_t heading, fp_offset along, int32_t run) {
    const fp_offset seen = fp_grid_turn(unit->map->grid, along, -heading);
    return run == 0 || (seen.b == 0 && seen.a / run >= 1);
}

bool fp_slide_replaces(const fp_unit *unit, fp_pose from, fp_pose to, stretch steps) {
    const fp_offset along = fp_grid_between(unit->map->grid, from.cell, to.cell);
    if (unit->def.facing.enabled || !ends_with_run(unit, to.heading, along, steps.run)) {
        return false;
    }
    if (steps.length > fp_slide_length(unit->map->grid, along) + 1e-3) {
        return fp_slide_cost(unit, from, along) <= steps.cost * (1 + 1e-9);
    }
    /* Steps that are no longer than the slide lie along it, so it costs what they do. It is clear
     * too, unless they are diagonals that may cut corners. */
    return unit->map->grid != FP_GRID_SQUARE || along.a == 0 || along.b == 0 ||
           unit->def.rules.corners == FP_CORNERS_NEVER || !isinf(fp_slide_cost(unit, from, along));
}
