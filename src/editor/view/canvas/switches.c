#include "canvas/switches.h"

#include "controls.h"
#include "search/shadings.h"
#include "state/state.h"
#include "update/source.h"
#include "update/update.h"

#include <stdio.h>

enum { SWITCH_HEIGHT = 24, SWITCH_GAP = 4, MARGIN = 8, LIMIT_WIDTH = 100 };

static bool shading_items(const void *context, size_t index, ui_item *item) {
    (void)context;
    if (shading_at(index) != NULL) {
        snprintf(item->label, sizeof item->label, "%s", shading_at(index)->name);
        item->shortcut[0] = (char)(index < 9 ? '1' + index : 0);
        item->shortcut[1] = '\0';
    }
    return shading_at(index) != NULL;
}

typedef struct flow {
    rect *area;
    rect row;
} flow;

static void begin_row(app *program, flow *rows) {
    const rect strip = cut_top(rows->area, SWITCH_HEIGHT + MARGIN);
    ui_fill(&program->gui, strip, app_theme(program)->backdrop);
    rows->row = (rect){strip.x + MARGIN, strip.y + MARGIN - 2, strip.w - 2 * MARGIN, SWITCH_HEIGHT};
}

static rect next_place(app *program, flow *rows, int width) {
    if (width > rows->row.w) {
        begin_row(program, rows);
    }
    const rect place = cut_left(&rows->row, width);
    cut_left(&rows->row, SWITCH_GAP);
    return place;
}

static void run_shading(app *program, flow *rows) {
    ui *gui = &program->gui;
    size_t index = program->ed->shading;
    rect place =
        next_place(program, rows, ui_text_width(gui, TEXT_BODY, shading_at(index)->name) + 32);
    if (ui_dropdown(gui, place, shading_items, NULL, &index)) {
        editor_choose_shading(program->model, index);
    }
    ui_tip(gui, place, "Shades each cell by a number");
    if (!shading_at(index)->has_limit) {
        return;
    }
    place = next_place(program, rows, LIMIT_WIDTH);
    double limit = program->ed->range_limit > 0 ? program->ed->range_limit : -1;
    ui_text(gui, cut_left(&place, 42), TEXT_BODY, ALIGN_CENTRE, gui->colors.dim, "up to");
    if (number_field(program, "The limit", place, (number_range){0.001, 1e15, .blank = true},
                     &limit)) {
        editor_set_range_limit(program->model, limit > 0 ? limit : 0);
    }
    ui_tip(gui, place,
           "The most that the unit may spend, as in one turn of a game. Empty for no limit.");
}

static bool has_failed(const editor *ed) {
    const fp_status status = editor_recording(ed, 0)->status;
    return status == FP_STATUS_NO_PATH || status == FP_STATUS_GOAL_BLOCKED;
}

static bool is_one_cell(const editor *ed, size_t pane) {
    const fp_unit_def unit = fp_level_unit_def(ed->doc.level, pane_unit(ed, pane));
    return fp_shape_offsets(&unit.shape, NULL, 0) == 1;
}

/* The View menu has every layer; the row has those that can change what is shown. */
static bool can_matter(const editor *ed, map_layer layer) {
    bool any_big = false;
    switch (layer) {
    case LAYER_ART:
        return imported_map_has_art(&ed->imported, ed->doc.level->map);
    case LAYER_WALLS:
        return editor_shows_art(ed, editor_layers(ed));
    case LAYER_ROUTES:
        return ed->doc.level->route_count > 1;
    case LAYER_FITS:
        for (size_t pane = 0; pane < ed->pane_count; pane++) {
            any_big |= !is_one_cell(ed, pane);
        }
        return any_big;
    case LAYER_SMOOTH:
        return editor_route(ed) != NULL && !has_failed(ed) &&
               !ed->doc.level->units[route_unit(ed)].facing.enabled;
    case LAYER_PARTIAL:
        return has_failed(ed);
    default:
        return true;
    }
}

static void run_switch(app *program, rect place, map_layer layer) {
    if (ui_switch(&program->gui, place, layer_at(layer)->label,
                  has_layer(editor_layers(program->ed), layer))) {
        editor_toggle_layer(program->model, layer);
    }
    ui_tip(&program->gui, place, layer_at(layer)->tip);
}

/* The switches for the smoothed and the partial path share one place, which is kept even when
 * empty. Otherwise the row could wrap when a stroke cuts the path, and move the map under the
 * brush. */
static void run_path_switch(app *program, flow *rows) {
    const map_layer layer = can_matter(program->ed, LAYER_PARTIAL) ? LAYER_PARTIAL : LAYER_SMOOTH;
    const rect place =
        next_place(program, rows, ui_switch_width(&program->gui, layer_at(LAYER_SMOOTH)->label));
    if (can_matter(program->ed, layer)) {
        run_switch(program, place, layer);
    }
}

void run_switches(app *program, rect *area) {
    ui *gui = &program->gui;
    flow rows = {.area = area};
    begin_row(program, &rows);
    const rect buttons = cut_right(&rows.row, 56);
    ui_begin_group(gui);
    for (map_layer each = 0; each < LAYER_COUNT; each++) {
        if (each != LAYER_SMOOTH && each != LAYER_PARTIAL && can_matter(program->ed, each)) {
            run_switch(program,
                       next_place(program, &rows, ui_switch_width(gui, layer_at(each)->label)),
                       each);
        }
    }
    run_path_switch(program, &rows);
    ui_end_group(gui);
    run_shading(program, &rows);
    ui_begin_group(gui);
    command_icon(program, column_of(buttons, 0, 2), ICON_FIT, "Fit the map", LOOK_QUIET);
    command_icon(program, column_of(buttons, 1, 2), ICON_PRESENT, "Present", LOOK_QUIET);
    ui_end_group(gui);
}
