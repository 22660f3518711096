#include "tools/cursor.h"

#include "state/choices.h"
#include "tools/gesture.h"
#include "tools/pointer.h"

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
    } else if (key == KEY_ENTER && (!selects || ed->drag.with != NULL)) {
        click_cursor(ed, BUTTON_LEFT);
    } else if ((key == KEY_DELETE || key == KEY_BACKSPACE) && !selects) {
        click_cursor(ed, BUTTON_RIGHT);
    } else {
        return false;
    }
    return true;
}
