#include "tools/pointer.h"

#include "edits/legend.h"
#include "state/interaction.h"
#include "tools/place_tools.h"
#include "tools/tools.h"
#include "update/playback.h"
#include "update/update.h"

#include <level/route.h>

#include <math.h>

static bool start_covers(const fp_level *level, const fp_route *route, fp_cell cell) {
    const fp_grid grid = fp_map_grid(level->map);
    const fp_unit_def unit = fp_level_unit_def(level, route->unit);
    const fp_offset offset = fp_grid_between(grid, route->start.cell, cell);
    return fp_shape_has(&unit.shape,
                        fp_grid_turn(grid, offset, unit.fixed_shape ? 0 : -route->start.heading));
}

static bool is_goal(const fp_route *route, fp_cell cell) {
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    return fp_find_cell(goals, count, cell) < count;
}

/* A badge lies beside its cell, so the drag goes on as if it had begun at that cell's centre. */
static const tool *grab_handle(const editor *ed, gesture *drag, bool by_finger) {
    const handle held = handle_at_pointer(ed, by_finger);
    if (held.with == NULL || drag->button != BUTTON_LEFT ||
        selection_holds(&ed->selection, drag->cell)) {
        return NULL;
    }
    drag->item = held.item;
    const double least_cell_pixels = 12;
    drag->is_near_miss =
        held.miss > 0 || (held.with->follows_pixels && ed->camera.zoom < least_cell_pixels);
    if (!held.with->follows_pixels) {
        const grid_projection projection =
            camera_projection(&ed->camera, fp_map_grid(ed->doc.level->map));
        const point centre = cell_centre(&projection, held.cell);
        drag->grip = (point){centre.x - ed->pointer.x, centre.y - ed->pointer.y};
        drag->origin = drag->previous = drag->cell = held.cell;
        drag->moving = true;
    }
    return held.with;
}

/* Any tool that paints drags the start and the goals by their cells too. */
static const tool *tool_for(const editor *ed, gesture *drag) {
    const fp_route *route = editor_route(ed);
    const tool *chosen = ed->chosen_tool;
    const bool on_goal = route != NULL && is_goal(route, drag->cell);
    if (drag->button == BUTTON_RIGHT) {
        /* Away from a goal, the goal's tool has nothing to remove. */
        const bool removes = chosen->uses_right_button && (chosen != &goal_tool || on_goal);
        return chosen->paints || removes ? chosen : &erase_tool;
    }
    drag->moving = route != NULL && chosen->paints &&
                   (on_goal || start_covers(ed->doc.level, route, drag->cell));
    return !drag->moving ? chosen : on_goal ? &goal_tool : &start_tool;
}

/* A press on a unit of the group chooses it, and goes on only to drag its start or goal. Returns
 * whether that leaves nothing more to do. */
static bool choose_member(editor *ed, const input *event, fp_cell cell) {
    const movement moving = editor_movement(ed);
    const size_t unit = ed->request.together && event->button == BUTTON_LEFT &&
                                (ed->chosen_tool->paints || ed->presenting)
                            ? member_at_cell(moving, cell, playback_step(ed))
                            : SIZE_MAX;
    if (unit == SIZE_MAX) {
        return false;
    }
    editor_choose_route(ed, moving.plan->group.routes[unit]);
    const fp_route *route = editor_route(ed);
    return !is_goal(route, cell) && !start_covers(ed->doc.level, route, cell);
}

static void press(editor *ed, const input *event, fp_cell cell, bool takes_handles) {
    if (event->swipes && (ed->play.picking != WATCH_NOTHING || ed->predict.on)) {
        ed->panning = true;
        return;
    }
    if (ed->play.picking != WATCH_NOTHING) {
        playback_run_until(ed, ed->play.picking, cell);
        return;
    }
    if (ed->predict.on) {
        if (fp_map_contains(ed->doc.level->map, cell)) {
            predict_cell(ed, cell);
        }
        return;
    }
    gesture drag = {.button = event->button,
                    .origin = cell,
                    .previous = cell,
                    .cell = cell,
                    .removes = event->button == BUTTON_RIGHT,
                    .outline = no_cells()};
    const tool *with = takes_handles ? grab_handle(ed, &drag, event->by_finger) : NULL;
    if (with == NULL && choose_member(ed, event, cell)) {
        return;
    }
    with = with != NULL ? with : tool_in_tab(ed, tool_for(ed, &drag));
    /* A presentation has no tools or Undo in sight, so it cannot be edited. A swipe may become a
     * pinch, so it must not do what cannot be taken back with the drag. */
    if (ed->presenting || (event->swipes && with->drag == NULL)) {
        ed->panning = !ed->cursor.shown;
        return;
    }
    if (!with->keeps_selection) {
        editor_settle(ed);
    }
    drag.with = with->drag != NULL ? with : NULL;
    drag.tip = (brush){drag.removes || with == &erase_tool ? FP_FLOOR : editor_paint(ed),
                       ed->prefs.brush_size};
    ed->drag = drag;
    if (with->press != NULL) {
        with->press(ed, &ed->drag);
    }
    if (with->drag != NULL) {
        with->drag(ed, &ed->drag);
    }
}

void editor_point(editor *ed, size_t pane, const input *event) {
    const fp_map *map = ed->doc.level->map;
    const point pixel = {event->x, event->y};
    if (event->kind == INPUT_WHEEL && (event->pan_x != 0 || event->pan_y != 0)) {
        camera_pan(&ed->camera, map, (point){event->pan_x, event->pan_y});
    } else if (event->kind == INPUT_WHEEL) {
        camera_zoom(&ed->camera, map, pixel, pow(1.25, fmax(-10, fmin(event->wheel, 10))));
    } else if (ed->panning && event->kind == INPUT_MOVE) {
        camera_pan(&ed->camera, map, (point){pixel.x - ed->pointer.x, pixel.y - ed->pointer.y});
    }
    const grid_projection projection = camera_projection(&ed->camera, fp_map_grid(map));
    const fp_cell cell = cell_at(&projection, pixel);
    ed->pointer = pixel;
    ed->hover = (hover){fp_map_contains(map, cell) && event->kind != INPUT_LEAVE, cell, pane};

    gesture *drag = &ed->drag;
    const fp_cell held =
        cell_at(&projection, (point){pixel.x + drag->grip.x, pixel.y + drag->grip.y});
    if (event->kind != INPUT_LEAVE && drag->with != NULL &&
        (drag->with->follows_pixels || !same_cell(held, drag->cell))) {
        drag->has_travelled |= !same_cell(held, drag->cell);
        drag->previous = drag->cell;
        drag->cell = held;
        drag->with->drag(ed, drag);
    }
    if (event->kind != INPUT_PRESS && event->kind != INPUT_RELEASE) {
        return;
    }
    if (event->button == BUTTON_MIDDLE || (ed->panning && drag->with == NULL)) {
        ed->panning = event->kind == INPUT_PRESS;
    } else if (event->kind == INPUT_PRESS && drag->with == NULL) {
        ed->active_pane = pane;
        press(ed, event, cell, true);
    } else if (event->kind == INPUT_RELEASE && event->button == drag->button) {
        /* A tap beside a handle, or on one that hides several cells, was meant for the cell. */
        if (drag->with != NULL && drag->is_near_miss && !drag->has_travelled &&
            !event->interrupted && !document_has_open_edit(&ed->doc)) {
            editor_end_gesture(ed, false);
            press(ed, event, cell, false);
        }
        editor_end_gesture(ed, !event->cancels);
    }
}

void editor_leave_pane(editor *ed, size_t pane) {
    ed->hover.on_map &= ed->hover.pane != pane;
}

void editor_choose_paint(editor *ed, uint8_t kind) {
    ed->paint = kind;
    ed->predict.on = false;
    if (!ed->chosen_tool->paints || ed->chosen_tool == &erase_tool) {
        editor_settle(ed);
        ed->chosen_tool = &brush_tool;
    }
}

/* The cell cursor turns keys into pointer events. */

enum { LONG_STRIDE = 5 };

static void point_at_cursor(editor *ed, input_kind kind, input_button button) {
    const fp_grid grid = fp_map_grid(ed->doc.level->map);
    grid_projection projection = camera_projection(&ed->camera, grid);
    point at = cell_centre(&projection, ed->cursor.cell);
    const double margin = projection.size / 3;
    if (at.x < margin || at.y < margin || at.x > ed->camera.width - margin ||
        at.y > ed->camera.height - margin) {
        editor_look_at(ed, (point){ed->cursor.cell.x, ed->cursor.cell.y});
        projection = camera_projection(&ed->camera, grid);
        at = cell_centre(&projection, ed->cursor.cell);
    }
    if (ed->chosen_tool == &edge_tool) {
        /* Just inside the cell, so that the pointer stays on it. */
        const point way = heading_direction(grid, ed->cursor.side);
        at = (point){at.x + way.x * projection.size * 0.42, at.y + way.y * projection.size * 0.42};
    }
    editor_point(ed, ed->active_pane,
                 &(input){.kind = kind, .button = button, .x = at.x, .y = at.y});
}

void cursor_hide(editor *ed) {
    ed->cursor.shown = false;
}

void cursor_toggle(editor *ed) {
    const fp_route *route = editor_route(ed);
    ed->cursor.shown = !ed->cursor.shown;
    ed->cursor.cell = ed->hover.on_map ? ed->hover.cell
                      : route != NULL  ? route->start.cell
                                       : (fp_cell){0, 0};
    ed->hover.on_map = false;
    if (ed->cursor.shown) {
        point_at_cursor(ed, INPUT_MOVE, BUTTON_LEFT);
    }
}

static void move_cursor(editor *ed, int key, unsigned modifiers) {
    const int32_t stride = modifiers & WITH_CTRL ? LONG_STRIDE : 1;
    const bool drags = (modifiers & WITH_SHIFT) != 0;
    if (drags != (ed->drag.with != NULL)) {
        point_at_cursor(ed, drags ? INPUT_PRESS : INPUT_RELEASE, BUTTON_LEFT);
    }
    const fp_cell from = ed->cursor.cell;
    ed->cursor.cell = nearest_on_map(
        ed->doc.level->map, (fp_cell){from.x + stride * ((key == KEY_RIGHT) - (key == KEY_LEFT)),
                                      from.y + stride * ((key == KEY_DOWN) - (key == KEY_UP))});
    if (ed->job.task == NULL) {
        point_at_cursor(ed, INPUT_MOVE, BUTTON_LEFT);
    }
}

static void click_cursor(editor *ed, input_button button) {
    if (ed->drag.with == NULL) {
        point_at_cursor(ed, INPUT_PRESS, button);
    }
    editor_end_gesture(ed, true);
}

bool cursor_press_key(editor *ed, int key, unsigned modifiers) {
    const bool selects = selection_exists(&ed->selection);
    if (!ed->cursor.shown) {
        return false;
    }
    ed->cursor.cell = nearest_on_map(ed->doc.level->map, ed->cursor.cell);
    if (key >= KEY_LEFT && key <= KEY_DOWN) {
        move_cursor(ed, key, modifiers);
    } else if (key == 't' && modifiers == 0 && ed->chosen_tool == &edge_tool) {
        editor_end_gesture(ed, true);
        ed->cursor.side = (ed->cursor.side + 1) % fp_grid_headings(fp_map_grid(ed->doc.level->map));
        point_at_cursor(ed, INPUT_MOVE, BUTTON_LEFT);
    } else if (key == KEY_ENTER && (!selects || ed->drag.with != NULL)) {
        click_cursor(ed, BUTTON_LEFT);
    } else if ((key == KEY_DELETE || key == KEY_BACKSPACE) && !selects) {
        click_cursor(ed, BUTTON_RIGHT);
    } else {
        return false;
    }
    return true;
}
