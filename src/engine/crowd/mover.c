/* The rule of collision, and the lists and prices that the planner works from. */
#include "crowd/mover.h"

#include <footpath/plan.h>
#include <math.h>

/* The cheapest step's price, unless the dearest move would then pass the highest. */
enum { STEP_PRICE = 1024, HIGHEST_PRICE = 1 << 22 };

/* Cells that cross lie at most this far apart along each axis. */
enum { CROSSING_REACH = 2, CROSSING_SIDE = 2 * CROSSING_REACH + 1 };
enum { CROSSING_PLACES = CROSSING_SIDE * CROSSING_SIDE };

bool fp_array_grow(const fp_allocator *allocator, void *array, size_t *capacity, size_t count,
                   size_t size) {
    const size_t larger = count + count / 2 + 4;
    void *items;
    memcpy(&items, array, sizeof items);
    items = fp_reallocate(allocator, items, *capacity, larger, size);
    if (items != NULL) {
        memcpy(array, &items, sizeof items);
        *capacity = larger;
    }
    return items != NULL;
}

static fp_offset crossing_place(int32_t index) {
    return (fp_offset){index % CROSSING_SIDE - CROSSING_REACH,
                       index / CROSSING_SIDE - CROSSING_REACH};
}

/* Whether d.e < 0, for a cell that takes a step and another, `apart` from it, that takes `other`.
 */
static bool crosses(fp_grid grid, fp_offset apart, fp_offset step, fp_offset other) {
    const fp_offset after = {apart.a + other.a - step.a, apart.b + other.b - step.b};
    const int32_t skew = grid == FP_GRID_SQUARE ? 0 : apart.a * after.b + apart.b * after.a;
    return 2 * (apart.a * after.a + apart.b * after.b) + skew < 0;
}

/* A stencil with its anchor at a cell. */
typedef struct area {
    const stencil_run *runs;
    size_t count;
    fp_cell anchor;
} area;

static area area_of(const fp_unit *unit, fp_pose pose, bool sweep) {
    const stencil *shape = unit_stencil(unit, pose.heading, sweep);
    const int32_t parity = cell_parity(unit->map->grid, pose.cell);
    return (area){shape->runs[parity], shape->counts[parity], pose.cell};
}

static area area_held(const action *act, bool after) {
    const bool turns = is_turn(act->made);
    const bool at_end = turns ? act->made == MOVE_TURN_LEFT : after;
    return area_of(act->unit, at_end ? act->to : act->from, turns);
}

static bool area_holds(area cells, fp_cell cell) {
    for (size_t i = 0; i < cells.count; i++) {
        if (box_holds(run_box(cells.runs[i], cells.anchor), cell)) {
            return true;
        }
    }
    return false;
}

/* Whether a cell of the second lies `apart` from one of the first, which `place` then gets. */
static bool areas_meet(fp_grid grid, area first, area second, fp_offset apart, fp_cell *place) {
    for (size_t i = 0; i < first.count; i++) {
        const cell_box run = run_box(first.runs[i], first.anchor);
        for (fp_cell cell = {run.left, run.top}; cell.x <= run.right; cell.x++) {
            if (area_holds(second, fp_grid_add(grid, cell, apart))) {
                *place = cell;
                return true;
            }
        }
    }
    return false;
}

static bool within(fp_cell first, fp_cell second, int32_t reach) {
    return abs(first.x - second.x) <= reach && abs(first.y - second.y) <= reach;
}

bool fp_actions_collide(const action *first, const action *second, fp_cell *place) {
    const int32_t reach = first->unit->extent + second->unit->extent;
    if (!within(first->from.cell, second->from.cell, reach + CROSSING_REACH) &&
        !within(first->to.cell, second->to.cell, reach)) {
        return false;
    }
    const fp_grid grid = first->unit->map->grid;
    const area before[] = {area_held(first, false), area_held(second, false)};
    if (areas_meet(grid, area_held(first, true), area_held(second, true), (fp_offset){0}, place) ||
        areas_meet(grid, before[0], before[1], (fp_offset){0}, place)) {
        return true;
    }
    if (first->made >= STEP_COUNT || second->made >= STEP_COUNT) {
        return false;
    }
    const fp_offset step = fp_grid_between(grid, first->from.cell, first->to.cell);
    const fp_offset other = fp_grid_between(grid, second->from.cell, second->to.cell);
    for (int32_t i = 0; i < CROSSING_PLACES; i++) {
        if (crosses(grid, crossing_place(i), step, other) &&
            areas_meet(grid, before[0], before[1], crossing_place(i), place)) {
            return true;
        }
    }
    return false;
}

static bool can_have(const fp_unit *unit, fp_pose pose) {
    return map_holds(unit->map, pose.cell) && pose.heading >= 0 && pose.heading < unit->headings;
}

static bool read_action(const fp_unit *unit, fp_pose from, const fp_move *given, action *act) {
    *act = (action){unit, from, given->kind == FP_MOVE_NONE ? from : given->to, MOVE_FIRST_LINK};
    if (!can_have(unit, from) || !can_have(unit, act->to)) {
        return false;
    }
    if (given->kind == FP_MOVE_TURN_RIGHT || given->kind == FP_MOVE_TURN_LEFT) {
        act->made = given->kind == FP_MOVE_TURN_RIGHT ? MOVE_TURN_RIGHT : MOVE_TURN_LEFT;
        return unit->def.turns;
    }
    if (given->kind != FP_MOVE_LINK) {
        act->made = step_between(from.cell, act->to.cell);
    }
    return true;
}

bool fp_moves_collide(const fp_unit *first, fp_pose first_from, const fp_move *first_move,
                      const fp_unit *second, fp_pose second_from, const fp_move *second_move,
                      fp_cell *place) {
    action acts[2];
    fp_cell unwanted;
    return first->map == second->map && read_action(first, first_from, first_move, &acts[0]) &&
           read_action(second, second_from, second_move, &acts[1]) &&
           fp_actions_collide(&acts[0], &acts[1], place != NULL ? place : &unwanted);
}

/* Adds the courses to the cell's, and the cell to the list if it is new. */
static bool list_cell(const mover *kind, cell_list *list, fp_cell anchor, fp_cell cell,
                      uint32_t courses) {
    const int32_t offset = (cell.y - anchor.y) * (int32_t)kind->unit->stride + cell.x - anchor.x;
    for (size_t i = list->count; courses != 0 && i-- > 0;) {
        if (list->cells[i].offset == offset) {
            list->cells[i].courses |= courses;
            return true;
        }
    }
    if (!RESERVE(unit_allocator(kind->unit), list->cells, list->capacity, list->count + 1)) {
        return false;
    }
    list->cells[list->count++] = (near_cell){offset, courses};
    return true;
}

/* Lists the cells of an area. Given courses, it lists those outside it that lie `apart` from one.
 */
static bool list_area(const mover *kind, cell_list *list, area cells, fp_offset apart,
                      uint32_t courses) {
    for (size_t i = 0; i < cells.count; i++) {
        const cell_box run = run_box(cells.runs[i], cells.anchor);
        for (fp_cell own = {run.left, run.top}; own.x <= run.right; own.x++) {
            const fp_cell cell = fp_grid_add(kind->graph.grid, own, apart);
            if ((courses == 0 || !area_holds(cells, cell)) &&
                !list_cell(kind, list, cells.anchor, cell, courses)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_step(fp_grid grid, fp_offset offset, bool diagonals) {
    return fp_grid_ring(grid, offset) == 1 &&
           (grid != FP_GRID_SQUARE || diagonals || offset.a * offset.b == 0);
}

static uint32_t crossing_courses(fp_grid grid, fp_offset apart, fp_offset step, bool diagonals) {
    uint32_t courses = 0;
    for (int32_t course = 0; course < COURSE_COUNT; course++) {
        const fp_offset other = {course % 3 - 1, course / 3 - 1};
        courses |= (uint32_t)(crosses(grid, apart, step, other) && is_step(grid, other, diagonals))
                   << course;
    }
    return courses;
}

static bool list_footprint(mover *kind, int32_t heading, int32_t parity, bool diagonals) {
    const fp_grid grid = kind->graph.grid;
    const fp_pose pose = {{parity, parity}, heading};
    const area under = area_of(kind->unit, pose, false);
    footprint *lists = &kind->footprints[heading][parity];
    bool listed =
        list_area(kind, &lists->under, under, (fp_offset){0}, 0) &&
        (!kind->unit->def.turns ||
         list_area(kind, &lists->sweep, area_of(kind->unit, pose, true), (fp_offset){0}, 0));
    for (move made = 0; made < STEP_COUNT; made++) {
        const fp_offset step =
            fp_grid_between(grid, pose.cell, move_end(&kind->graph, pose, made, FORWARD).cell);
        if (!is_step(grid, step, diagonals)) {
            continue;
        }
        kind->courses[parity][made] = (uint8_t)(step.a + 1 + 3 * (step.b + 1));
        for (int32_t i = 0; listed && i < CROSSING_PLACES; i++) {
            const uint32_t courses = crossing_courses(grid, crossing_place(i), step, diagonals);
            listed = courses == 0 ||
                     list_area(kind, &lists->crossings[made], under, crossing_place(i), courses);
        }
    }
    return listed;
}

static void set_prices(mover *kind) {
    const fp_unit *unit = kind->unit;
    prices table;
    fp_prices_set(&table, unit, false);
    const double step = table.cheapest_step;
    const double dearest = fmax(1.01 * (double)table.max_move * table.tick, wait_cost(kind));
    kind->scale = fmin(STEP_PRICE / step, HIGHEST_PRICE / dearest);
    kind->max_price = (uint32_t)(dearest * kind->scale) + 1;
    kind->wait_price = cost_to_price(kind, wait_cost(kind));

    const bool square = kind->graph.grid == FP_GRID_SQUARE;
    const double diagonal =
        square && !has_four_moves(unit) ? unit->def.rules.diagonal / wait_cost(kind) : 1;
    kind->step_prices[0] = cost_to_price(kind, step);
    kind->step_prices[1] = cost_to_price(kind, step * diagonal);
    kind->flat = has_traits(unit, TRAIT_PLAIN_STEPS | TRAIT_UNIFORM);
    kind->even = kind->flat && diagonal == 1 && has_traits(unit, TRAIT_STEPS_ONLY);

    double cheapest = unit->def.turns ? fmin(step, unit->def.turn_cost) : step;
    for (size_t i = 0; i < unit->links.count; i++) {
        cheapest = fmin(cheapest, unit->links.links[i].cost);
    }
    kind->never_above = cheapest * kind->scale >= 1;
}

bool fp_mover_prepare(mover *kind, bool among_diagonals) {
    set_prices(kind);
    kind->only_swaps = !among_diagonals;
    for (int32_t heading = kind->graph.first_heading; heading <= kind->graph.last_heading;
         heading++) {
        if (!list_footprint(kind, heading, 0, among_diagonals) ||
            !list_footprint(kind, heading, 1, among_diagonals)) {
            return false;
        }
    }
    return true;
}

void fp_mover_free(mover *kind, const fp_allocator *allocator) {
    for (size_t i = 0; i < 2 * (size_t)MAX_HEADINGS; i++) {
        const footprint *lists = &kind->footprints[i / 2][i % 2];
        fp_deallocate(allocator, lists->under.cells);
        fp_deallocate(allocator, lists->sweep.cells);
        for (move made = 0; made < STEP_COUNT; made++) {
            fp_deallocate(allocator, lists->crossings[made].cells);
        }
    }
    fp_mask_free(&kind->mask, allocator);
}
