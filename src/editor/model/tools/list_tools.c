#include "tools/list_tools.h"

#include "edits/enemies.h"
#include "edits/routes.h"
#include "search/narration.h"

#include <level/route.h>

#include <math.h>

/* Lists a cell once, or with a negative cost not at all. True if that changed the list. */
static bool set_cell(editor *ed, fp_route_list list, fp_cell cell, double cost) {
    if (!fp_map_contains(ed->doc.level->map, cell) ||
        fp_route_list_find(editor_route(ed), list, cell) == cost) {
        return false;
    }
    fp_route *route = edit_route(ed);
    if (route != NULL) {
        fp_route_list_remove(route, list, cell);
    }
    if (route == NULL ||
        (cost >= 0 && !fp_route_list_add(route, list, &(fp_extra){cell, cost}, 1))) {
        editor_complain(ed, "The route has no room for more such cells.");
        return false;
    }
    return true;
}

static bool has_route(editor *ed) {
    if (editor_route(ed) == NULL) {
        editor_tell(ed, "These cells belong to a route. Place a start (S) and a goal (G) first.");
    }
    return editor_route(ed) != NULL;
}

/* Only a unit with points can be halted, so one without gets some. False if it cannot have any. */
static bool give_points(editor *ed) {
    const double usual_steps = 5;
    const size_t index = route_unit(ed);
    const fp_level_unit *shown = &ed->doc.level->units[index];
    if (shown->points > 0) {
        return true;
    }
    if (shown->turns && shown->turn_run > 0) {
        editor_complain(ed, "“%s” needs a run before a turn, so it has no points to be halted by.",
                        shown->name);
        return false;
    }
    fp_level *level = document_edit_settings(&ed->doc);
    if (level != NULL) {
        level->units[index].points = fmin(usual_steps * level->rules.straight, FP_MAX_LENGTH);
        level->units[index].turn_run = 0;
    }
    return level != NULL;
}

/* Says so in place of any other notice, if the open edit has given the unit its points. */
static void tell_of_new_points(editor *ed) {
    const fp_level *before = ed->doc.open.settings;
    const fp_level_unit *unit = &ed->doc.level->units[route_unit(ed)];
    if (before != NULL && before->units[route_unit(ed)].points != unit->points) {
        editor_tell(
            ed,
            "A halt ends a round, so “%s” now has %s points a round. Edit the unit to change that.",
            unit->name, cost_text(unit->points).text);
    }
}

/* Painting one list. */

double editor_danger(const editor *ed) {
    return ed->danger > 0 ? ed->danger : fmin(3 * ed->doc.level->rules.straight, FP_MAX_LENGTH);
}

static fp_route_list list_of(const tool *with) {
    return with == &block_tool  ? FP_CELLS_BLOCKED
           : with == &halt_tool ? FP_CELLS_HALT
           : with == &ally_tool ? FP_CELLS_PASS
                                : FP_CELLS_EXTRA;
}

static double cost_painted(const editor *ed, const gesture *drag) {
    return drag->removes ? -1 : drag->with == &danger_tool ? editor_danger(ed) : 0;
}

/* A stroke that begins on what it would paint erases. */
static void press_list(editor *ed, gesture *drag) {
    drag->removes |= has_route(ed) && fp_route_list_find(editor_route(ed), list_of(drag->with),
                                                         drag->origin) == cost_painted(ed, drag);
}

static void paint_cell(editor *ed, const gesture *drag, fp_cell cell) {
    static const char *const states[FP_ROUTE_LISTS][2] = {
        {"is blocked", "are blocked"},
        {"halts", "halt"},
        {"may be passed but not stopped on", "may be passed but not stopped on"},
        {"costs extra", "cost extra"}};
    const fp_route_list list = list_of(drag->with);
    if (!fp_map_contains(ed->doc.level->map, cell) ||
        (list == FP_CELLS_HALT && !drag->removes && !give_points(ed)) ||
        !set_cell(ed, list, cell, cost_painted(ed, drag))) {
        return;
    }
    const size_t count = fp_route_list_count(editor_route(ed), list);
    editor_tell(ed, "%zu cell%s %s, for “%s” alone.", count, count == 1 ? "" : "s",
                states[list][count != 1], editor_route(ed)->name);
    tell_of_new_points(ed);
}

static void drag_list(editor *ed, gesture *drag) {
    const fp_grid grid = fp_map_grid(ed->doc.level->map);
    const grid_projection projection = projection_of_size(grid, 64);
    const point from = cell_centre(&projection, drag->previous);
    const point to = cell_centre(&projection, drag->cell);
    const int32_t steps = fp_grid_ring(grid, fp_grid_between(grid, drag->previous, drag->cell));
    for (int32_t i = 0; editor_route(ed) != NULL && i <= steps; i++) {
        const double share = (double)i / greater(steps, 1);
        const point at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        paint_cell(ed, drag, cell_at(&projection, at));
    }
}

#define PAINTS_A_LIST                                                                              \
    .follows_every_move = true, .uses_right_button = true, .press = press_list, .drag = drag_list

const tool block_tool = {.name = "Block for this route",
                         .key = 'x',
                         .part_of = FEATURE_BLOCKING,
                         .icon = "\ue14b",
                         .hint = "Drag to close cells to this route alone · right-drag opens them",
                         PAINTS_A_LIST};

const tool ally_tool = {.name = "Ally",
                        .key = 'a',
                        .modifiers = WITH_SHIFT,
                        .part_of = FEATURE_OTHER_UNITS,
                        .icon = "\ue7fd",
                        .hint = "Click to place an ally, which may be passed, or to remove one",
                        PAINTS_A_LIST};

const tool halt_tool = {.name = "Cells that halt",
                        .key = 'z',
                        .modifiers = WITH_SHIFT,
                        .part_of = FEATURE_OTHER_UNITS,
                        .icon = "\ue925",
                        .hint =
                            "Drag over cells that end the unit’s round · right-drag clears them",
                        PAINTS_A_LIST};

const tool danger_tool = {
    .name = "Danger",
    .key = 'x',
    .modifiers = WITH_SHIFT,
    .part_of = FEATURE_OTHER_UNITS,
    .icon = "\ue002",
    .hint = "Drag over cells that cost extra, as set on the left · right-drag clears them",
    PAINTS_A_LIST};

/* Enemies. */

static void place_enemy(editor *ed, fp_cell cell) {
    fp_route *route = give_points(ed) ? edit_route(ed) : NULL;
    if (route != NULL && add_enemy(ed->doc.level, route, cell)) {
        editor_tell(ed, "A step next to this enemy ends the unit’s round. Click it to remove it.");
        tell_of_new_points(ed);
    } else if (route != NULL) {
        document_roll_back(&ed->doc);
        editor_complain(ed, "The route has no room for another enemy.");
    }
}

static void press_enemy(editor *ed, gesture *drag) {
    drag->moving = has_route(ed) && is_enemy(ed->doc.level, editor_route(ed), drag->origin);
}

static void drag_enemy(editor *ed, gesture *drag) {
    document_roll_back(&ed->doc);
    fp_route *route = drag->moving && (drag->ending || drag->has_travelled) ? edit_route(ed) : NULL;
    if (route != NULL) {
        remove_enemy(ed->doc.level, route, drag->origin);
        editor_tell(ed, "Removed the enemy and its zone.");
    }
    if (editor_route(ed) != NULL && !drag->removes && (!drag->moving || drag->has_travelled)) {
        place_enemy(ed, nearest_on_map(ed->doc.level->map, drag->cell));
    }
}

const tool enemy_tool = {
    .name = "Enemy",
    .key = 'e',
    .modifiers = WITH_SHIFT,
    .part_of = FEATURE_OTHER_UNITS,
    .icon = "\ue32a",
    .hint = "Click to place an enemy with its zone, or to remove one · drag to move it",
    .uses_right_button = true,
    .press = press_enemy,
    .drag = drag_enemy};
