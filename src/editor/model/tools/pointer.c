#include "tools/pointer.h"

#include "search/transport.h"
#include "search/words/predict.h"
#include "tools/gesture.h"
#include "tools/tools.h"

#include <math.h>

bool start_covers(fp_grid grid, const fp_shape *shape, const fp_route *route, fp_cell cell) {
    const fp_offset offset = fp_grid_between(grid, route->start.cell, cell);
    return fp_shape_has(shape, fp_grid_turn(grid, offset, -route->start.heading));
}

/* The start and the goal can be dragged with any tool that paints. */
static const tool *tool_for(const editor *ed, const input *event, fp_cell cell, bool *grabs) {
    const fp_route *route = editor_route(ed);
    const tool *chosen = ed->chosen_tool;
    if (event->button == BUTTON_RIGHT) {
        return chosen->paints ? chosen : &erase_tool;
    }
    const fp_shape shape = fp_level_unit_def(ed->doc.level, route_unit(ed)).shape;
    *grabs = route != NULL && chosen->paints &&
             (same_cell(route->goal, cell) ||
              start_covers(fp_map_grid(ed->doc.level->map), &shape, route, cell));
    if (*grabs) {
        return same_cell(route->goal, cell) ? &goal_tool : &start_tool;
    }
    return chosen;
}

static void press(editor *ed, const input *event, fp_cell cell) {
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
    bool grabs = false;
    const tool *with = tool_for(ed, event, cell, &grabs);
    if (!with->keeps_selection) {
        editor_settle(ed);
    }
    const bool erases = event->button == BUTTON_RIGHT || with == &erase_tool;
    ed->drag = (gesture){.with = with->drag != NULL ? with : NULL,
                         .button = event->button,
                         .tip = {erases ? FP_FLOOR : editor_paint(ed), ed->prefs.brush_size},
                         .origin = cell,
                         .previous = cell,
                         .cell = cell,
                         .moving = grabs,
                         .outline = no_cells()};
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
    if (event->kind == INPUT_WHEEL) {
        camera_zoom(&ed->camera, map, pixel, pow(1.25, fmax(-10, fmin(event->wheel, 10))));
    } else if (ed->panning && event->kind == INPUT_MOVE) {
        camera_pan(&ed->camera, map, (point){pixel.x - ed->pointer.x, pixel.y - ed->pointer.y});
    }
    const grid_projection projection = camera_projection(&ed->camera, fp_map_grid(map));
    const fp_cell cell = cell_at(&projection, pixel);
    ed->pointer = pixel;
    ed->hover = (hover){fp_map_contains(map, cell) && event->kind != INPUT_LEAVE, cell, pane};

    gesture *drag = &ed->drag;
    if (event->kind != INPUT_LEAVE && drag->with != NULL && !same_cell(cell, drag->cell)) {
        drag->previous = drag->cell;
        drag->cell = cell;
        drag->with->drag(ed, drag);
    }
    if (event->kind != INPUT_PRESS && event->kind != INPUT_RELEASE) {
        return;
    }
    if (event->button == BUTTON_MIDDLE) {
        ed->panning = event->kind == INPUT_PRESS;
    } else if (event->kind == INPUT_PRESS && drag->with == NULL) {
        ed->active_pane = pane;
        press(ed, event, cell);
    } else if (event->kind == INPUT_RELEASE && event->button == drag->button) {
        editor_end_gesture(ed, true);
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
