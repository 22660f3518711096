/* Line of sight, by walking a line from cell to cell, and fields of view, by casting shadows. Both
 * compare whole numbers only, so they agree exactly. */
#include "map/map.h"

#include <assert.h>
#include <footpath/sight.h>

static const fp_opacity only_walls = {.cells[FP_WALL] = true, .edges[FP_WALL] = true};

typedef struct viewer {
    const fp_map *map;
    const fp_opacity *opacity;
    fp_cell cell;
    int32_t sides;
    const fp_offset *steps; /* by side */
} viewer;

static viewer viewer_at(const fp_map *map, const fp_opacity *opacity, fp_cell cell) {
    const bool square = map->grid == FP_GRID_SQUARE;
    return (viewer){map, opacity != NULL ? opacity : &only_walls, cell, square ? 4 : 6,
                    square ? square_sides : hex_sides};
}

static bool is_opaque(const viewer *eye, fp_cell cell) {
    return !map_holds(eye->map, cell) ||
           eye->opacity->cells[eye->map->cells[map_index(eye->map, cell)]];
}

static bool is_opaque_way(const viewer *eye, fp_cell cell, int32_t side) {
    const uint8_t kind = edge_plane(eye->map, side)[map_index(eye->map, cell)];
    return kind != FP_NO_EDGE && eye->opacity->edges[kind];
}

/* For a cell on the map. A side on the border is always FP_NO_EDGE. */
static bool is_opaque_edge(const viewer *eye, fp_cell cell, int32_t side) {
    return eye->map->edges != NULL && is_opaque_way(eye, cell, side) &&
           is_opaque_way(eye, cell_beyond(eye->map->grid, cell, side),
                         (side + eye->sides / 2) % eye->sides);
}

/* Follows the line to the cell at an offset, which is not zero, for as long as it is clear. Sets
 * how many cells it has entered, and returns whether the last of them is that cell.
 *
 * The cross product of the offset with a point tells which side of the line the point is on. The
 * line leaves a cell by the side whose first corner is to its left and whose second is to its
 * right. `hair` is 0 or 1, and decides on which side a corner that is on the line counts. */
static bool walk_line(const viewer *eye, fp_offset along, int32_t hair, int32_t *entered) {
    int32_t across[MAX_HEADINGS];
    for (int32_t side = 0; side < eye->sides; side++) {
        across[side] = along.a * eye->steps[side].b - along.b * eye->steps[side].a;
    }
    /* A corner is the sum of the steps by its two sides, divided by this. */
    const int32_t scale = eye->sides / 2;
    const int32_t last = eye->sides - 1;
    fp_cell cell = eye->cell;
    int32_t centre = hair;
    int32_t side = 0;
    for (*entered = 0;;) {
        while (centre + across[side] + across[side == last ? 0 : side + 1] <= 0) {
            side = side == last ? 0 : side + 1;
        }
        while (centre + across[side] + across[side == 0 ? last : side - 1] > 0) {
            side = side == 0 ? last : side - 1;
        }
        const fp_cell beyond = cell_beyond(eye->map->grid, cell, side);
        if (!map_holds(eye->map, beyond) || is_opaque_edge(eye, cell, side)) {
            return false;
        }
        ++*entered;
        cell = beyond;
        centre += scale * across[side];
        along = (fp_offset){along.a - eye->steps[side].a, along.b - eye->steps[side].b};
        if (along.a == 0 && along.b == 0) {
            return true;
        }
        if (is_opaque(eye, cell)) {
            return false;
        }
    }
}

bool fp_line_of_sight(const fp_map *map, const fp_opacity *opacity, fp_cell from, fp_cell to) {
    if (!map_holds(map, from) || !map_holds(map, to)) {
        return false;
    }
    const viewer eye = viewer_at(map, opacity, from);
    const fp_offset along = fp_grid_between(map->grid, from, to);
    int32_t entered;
    return (along.a == 0 && along.b == 0) || walk_line(&eye, along, 0, &entered) ||
           walk_line(&eye, along, 1, &entered);
}

/* A field of view has a sector for each side of the viewer's cell, in which each ring is a straight
 * row of cells. A beam is a range of directions that nothing has blocked so far. It goes out row by
 * row, lists the cells whose centres lie in it or on its rim, and then loses the shadow of each
 * opaque cell and edge of that row, which may cut it in two. A beam of no width is gone: that is
 * the rule of the hair.
 *
 * A point of a sector is so far across it and so far out. In those units a square has its corners
 * at (±1, ±1) from its centre, and rows are 2 apart. A hex has two more corners, at (0, ±2), which
 * never widen its shadow; its rows are 3 apart, and each is shifted by 1. */
typedef struct point {
    int32_t across, out;
} point;

typedef struct beam {
    point low, high;
    int32_t row; /* its cells have been listed, and their shadows are yet to be taken away */
} beam;

/* Of the two parts of a beam the wider waits, so each that waits halves the width in hand. No beam
 * is narrower than 2^-32. */
enum { MOST_WAITING = 40 };

typedef struct view {
    viewer eye;
    int32_t radius;
    int32_t skew;          /* 1 on hexes, 0 on squares */
    int32_t out, sideways; /* the sides by which the sector's rows and their cells follow on */
    beam waiting[MOST_WAITING];
    size_t waiting_count;
    fp_cell *cells;
    size_t count, capacity;
} view;

static bool is_before(point a, point b) {
    return (int64_t)a.across * b.out < (int64_t)b.across * a.out;
}

static double width_of(point low, point high) {
    return (double)high.across / high.out - (double)low.across / low.out;
}

static void list_cell(view *field, fp_cell cell) {
    if (field->count < field->capacity) {
        field->cells[field->count] = cell;
    }
    field->count++;
}

static fp_cell cell_in_row(const view *field, int32_t row, int32_t place) {
    const fp_offset out = field->eye.steps[field->out];
    const fp_offset sideways = field->eye.steps[field->sideways];
    return cell_plus(
        field->eye.map->grid, field->eye.cell,
        (fp_offset){row * out.a + place * sideways.a, row * out.b + place * sideways.b});
}

/* The places of a row run from this to the row's number. */
static int32_t first_place(const view *field, int32_t row) {
    return field->skew == 1 ? 0 : -row;
}

/* The place in a row at which a direction meets the line of its centres, rounded down or up. */
static int32_t place_toward(const view *field, int32_t row, point toward, bool up) {
    const int64_t across =
        (int64_t)toward.across * (2 + field->skew) + (int64_t)field->skew * toward.out;
    const int64_t per_place = 2 * (int64_t)toward.out;
    return (int32_t)((row * (across + per_place) + (up ? per_place - 1 : 0)) / per_place) - row;
}

/* Takes from a beam the directions between two points. */
static void cast_shadow(view *field, beam *lit, point a, point b) {
    const point low = is_before(a, b) ? a : b;
    const point high = is_before(a, b) ? b : a;
    if (!is_before(low, high) || !is_before(lit->low, lit->high) || !is_before(low, lit->high) ||
        !is_before(lit->low, high)) {
        return;
    }
    const beam parts[2] = {{lit->low, low, lit->row}, {high, lit->high, lit->row}};
    if (!is_before(lit->low, low) || !is_before(high, lit->high)) {
        *lit = parts[!is_before(lit->low, low)];
        return;
    }
    const bool wider = width_of(high, lit->high) > width_of(lit->low, low);
    assert(field->waiting_count < MOST_WAITING);
    field->waiting[field->waiting_count++] = parts[wider];
    *lit = parts[!wider];
}

static void cast_shadows_of(view *field, beam *lit, int32_t place) {
    const viewer *eye = &field->eye;
    const fp_cell cell = cell_in_row(field, lit->row, place);
    const int32_t x = 2 * place - field->skew * lit->row;
    const int32_t y = (2 + field->skew) * lit->row;
    if (lit->row > 0 && is_opaque(eye, cell)) {
        cast_shadow(field, lit, (point){x - 1, x > 1 ? y + 1 : y - 1},
                    (point){x + 1, x < -1 ? y + 1 : y - 1});
    } else if (eye->map->edges != NULL) {
        const point peak = {x + 1 - field->skew, y + 1 + field->skew};
        if (is_opaque_edge(eye, cell, field->out)) {
            cast_shadow(field, lit, (point){x - 1, y + 1}, peak);
        }
        if (field->skew == 1 && is_opaque_edge(eye, cell, (field->out + 1) % eye->sides)) {
            cast_shadow(field, lit, peak, (point){x + 1, y + 1});
        }
        if (lit->row > 0 && is_opaque_edge(eye, cell, field->sideways)) {
            cast_shadow(field, lit, (point){x + 1, y - 1}, (point){x + 1, y + 1});
        }
    }
}

/* It lists no cell at either end of a row. */
static void follow_beam(view *field, beam lit) {
    int32_t first = place_toward(field, lit.row, lit.low, true);
    int32_t last = place_toward(field, lit.row, lit.high, false);
    while (lit.row < field->radius) {
        for (int32_t place = greater(first - 1, first_place(field, lit.row));
             place <= lesser(last + 1, lit.row); place++) {
            const size_t waiting = field->waiting_count;
            cast_shadows_of(field, &lit, place);
            if (field->waiting_count > waiting) {
                last = place_toward(field, lit.row, lit.high, false);
            }
        }
        if (!is_before(lit.low, lit.high)) {
            return;
        }
        lit.row++;
        first = place_toward(field, lit.row, lit.low, true);
        last = place_toward(field, lit.row, lit.high, false);
        for (int32_t place = greater(first, first_place(field, lit.row) + 1);
             place <= lesser(last, lit.row - 1); place++) {
            const fp_cell cell = cell_in_row(field, lit.row, place);
            if (map_holds(field->eye.map, cell)) {
                list_cell(field, cell);
            }
        }
    }
}

/* The cells between this sector and the next lie on one line, which the hair can move into either.
 */
static void follow_border(view *field) {
    const fp_offset along = fp_grid_between(field->eye.map->grid, field->eye.cell,
                                            cell_in_row(field, field->radius, field->radius));
    int32_t entered[2];
    walk_line(&field->eye, along, 0, &entered[0]);
    walk_line(&field->eye, along, 1, &entered[1]);
    /* A diagonal of squares enters two cells in each row. */
    const int32_t rows = greater(entered[0], entered[1]) / (2 - field->skew);
    for (int32_t row = 1; row <= rows; row++) {
        list_cell(field, cell_in_row(field, row, row));
    }
}

size_t fp_field_of_view(const fp_map *map, const fp_opacity *opacity, fp_cell from, int32_t radius,
                        fp_cell *cells, size_t capacity) {
    if (!map_holds(map, from) || radius < 0) {
        return 0;
    }
    const int32_t skew = map->grid != FP_GRID_SQUARE;
    view field = {.eye = viewer_at(map, opacity, from),
                  .radius = lesser(radius, FP_MAX_RANGE),
                  .skew = skew,
                  .cells = cells,
                  .capacity = capacity};
    list_cell(&field, from);
    for (; radius > 0 && field.out < field.eye.sides; field.out++) {
        field.sideways = (field.out + 1 + skew) % field.eye.sides;
        follow_border(&field);
        follow_beam(&field, (beam){{skew - 2, 2 + skew}, {2 - skew, 2 + skew}, 0});
        while (field.waiting_count > 0) {
            follow_beam(&field, field.waiting[--field.waiting_count]);
        }
    }
    return field.count;
}
