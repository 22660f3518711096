#include "panels/level_panel.h"

#include "controls.h"
#include "edits/map.h"
#include "edits/routes.h"
#include "layers/color_cache.h"
#include "layers/figures.h"
#include "state/interaction.h"
#include "state/state.h"
#include "tools/pointer.h"
#include "tools/tools.h"

#include <level/edit.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A small grid on which the chosen unit's footprint is drawn, cell by cell. */

/* One ring more than the shape has, so that it can always grow. */
static int32_t radius_for(fp_grid grid, const fp_shape *shape) {
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    int32_t radius = 2;
    for (size_t i = fp_shape_offsets(shape, offsets, FP_MAX_SHAPE_CELLS); i-- > 0;) {
        radius = greater(radius, fp_grid_ring(grid, offsets[i]) + 1);
    }
    return radius;
}

static void follow_pointer(app *program, const grid_projection *projection, const fp_shape *shape) {
    const ui *gui = &program->gui;
    const fp_cell cell =
        cell_at(projection, (point){gui->pointer.x * gui->scale, gui->pointer.y * gui->scale});
    const fp_offset offset = fp_grid_between(projection->grid, (fp_cell){0, 0}, cell);
    if (gui->event.kind == INPUT_PRESS && gui->event.button == BUTTON_LEFT) {
        begin_drawing_shape(program->model);
        program->shape_adds = !fp_shape_has(shape, offset);
    }
    if (gui->event.kind == INPUT_RELEASE) {
        end_drawing_shape(program->model);
    } else if (gui->event.kind != INPUT_NONE) {
        draw_shape_cell(program->model, offset, program->shape_adds);
    }
}

/* The arrows move a cursor, and Enter or Space adds or removes its cell. */
static void follow_keys(app *program, fp_grid grid, const fp_shape *shape) {
    ui *gui = &program->gui;
    const int32_t reach = radius_for(grid, shape);
    fp_cell *cell = &program->shape_cursor;
    cell->x = clamped(cell->x + ui_key(gui, KEY_RIGHT) - ui_key(gui, KEY_LEFT), -reach, reach);
    cell->y = clamped(cell->y + ui_key(gui, KEY_DOWN) - ui_key(gui, KEY_UP), -reach, reach);
    if (ui_key(gui, KEY_ENTER) || ui_key(gui, ' ')) {
        const fp_offset offset = fp_grid_between(grid, (fp_cell){0, 0}, *cell);
        begin_drawing_shape(program->model);
        draw_shape_cell(program->model, offset, !fp_shape_has(shape, offset));
        end_drawing_shape(program->model);
    }
}

void run_shape_editor(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_grid grid = fp_map_grid(ed->doc.level->map);
    const fp_shape shape = fp_level_unit_def(ed->doc.level, editor_unit(ed)).shape;
    const bool held = ui_held(gui, ui_id_at(area), area);
    if (!held) {
        program->shape_radius = radius_for(grid, &shape);
    }
    const rect box = ui_pixel_rect(gui, inset(area, 3, 3));
    const double across = 2 * (held ? program->shape_radius : radius_for(grid, &shape)) + 1.1;
    grid_projection projection =
        projection_of_size(grid, fmin(box.h / across, finger_size(gui, 30) * gui->scale));
    const point shift = cell_centre(&projection, (fp_cell){0, 0});
    projection.origin = (point){box.x + box.w / 2.0 - shift.x, box.y + box.h / 2.0 - shift.y};
    if (held &&
        (gui->event.kind == INPUT_RELEASE || rect_holds(area, gui->pointer.x, gui->pointer.y))) {
        follow_pointer(program, &projection, &shape);
    }
    const bool focused = ui_add_stop(gui, ui_stop_id(gui, area), area);
    if (focused) {
        follow_keys(program, grid, &shape);
    }
    ui_tip(gui, area,
           "Click or drag to draw any shape. The dot is the cell that the search moves, and that "
           "the unit turns about.");
    ui_box(gui, area, gui->colors.well);
    const cell_box cells =
        cells_between(&projection, (point){box.x, box.y}, (point){box.x + box.w, box.y + box.h});
    const rect inner = inset(box, (int)(projection.size / 2), (int)(projection.size / 2) - 1);
    for (int32_t y = cells.top; gui->target.pixels != NULL && y <= cells.bottom; y++) {
        for (int32_t x = cells.left; x <= cells.right; x++) {
            const point centre = cell_centre(&projection, (fp_cell){x, y});
            const bool covered =
                fp_shape_has(&shape, fp_grid_between(grid, (fp_cell){0, 0}, (fp_cell){x, y}));
            if (covered || (projection.size >= 4 && rect_holds(inner, centre.x, centre.y))) {
                fill_cell(&gui->target, &projection, centre, projection.size >= 4 ? 0.6 : 0,
                          covered ? app_theme(program)->start : gui->colors.control, OPAQUE);
            }
        }
    }
    surface_disc(&gui->target, vertex_of(cell_centre(&projection, (fp_cell){0, 0})),
                 fmax(1, projection.size / 7), 0xFFFFFF, OPAQUE);
    const fp_unit_def unit = fp_level_unit_def(ed->doc.level, editor_unit(ed));
    if (unit.facing.enabled) {
        draw_heading_handle(
            &gui->target, grid,
            heading_handle_place(&projection, &unit, cell_centre(&projection, (fp_cell){0, 0}), 0),
            0, fmax(projection.size * 0.4, 5), app_theme(program)->start);
    }
    if (focused) {
        outline_cell(&gui->target, &projection, cell_centre(&projection, program->shape_cursor),
                     2 * gui->scale, gui->colors.text);
    }
}

/* The list of units, and the chosen one's footprint. */

enum { MOST_ROWS = 4, SHAPE_PRESETS = 4 };

static void run_unit_row(app *program, rect row, size_t index) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const short_text size = unit_size_text(ed->doc.level, index);
    if (ui_row(gui, row, index == editor_unit(ed))) {
        editor_choose_unit(program->model, index);
        if (gui->event.clicks > 1) {
            editor_open_dialog(program->model, DIALOG_UNIT);
        }
    }
    ui_tip(gui, row, "Chooses the unit to edit. The Routes tab gives a route its unit.");
    row = inset(row, 7, 0);
    ui_text(gui, cut_right(&row, ui_text_width(gui, TEXT_SMALL, size.text) + 4), TEXT_SMALL,
            ALIGN_RIGHT, gui->colors.dim, size.text);
    ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.text, ed->doc.level->units[index].name);
}

static void run_units(app *program, rect *area) {
    const editor *ed = program->ed;
    const rect buttons = heading_buttons(heading(program, area, "UNITS"), 2);
    command_icon(program, column_of(buttons, 0, 2), ICON_ADD, "Add a unit", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_EDIT, "Edit the unit", LOOK_PLAIN);
    const size_t count = ed->doc.level->unit_count;
    rect view;
    const rect rows = begin_list(program, area, "units", count, MOST_ROWS, editor_unit(ed),
                                 &program->shown_unit, &view);
    const row_range shown = ui_rows_in_view(&program->gui, rows, list_row(&program->gui), count);
    for (size_t i = shown.first; i < shown.end; i++) {
        run_unit_row(program, nth_row(rows, list_row(&program->gui), i), i);
    }
    end_list(program, "units", view, rows, count);
}

static void run_shape_presets(app *program, rect row) {
    static const char *const labels[][SHAPE_PRESETS] = {{"1×1", "2×2", "3×3", "4×4"},
                                                        {"1 hex", "3", "7", "19"}};
    static const char *const shapes[][SHAPE_PRESETS] = {{"1x1", "2x2", "3x3", "4x4"},
                                                        {"1x1", "triangle", "disc1", "disc2"}};
    const editor *ed = program->ed;
    const bool hex = fp_map_grid(ed->doc.level->map) != FP_GRID_SQUARE;
    const rect more = cut_right(&row, program->gui.row);
    size_t chosen = 0;
    while (chosen < SHAPE_PRESETS &&
           strcmp(ed->doc.level->units[editor_unit(ed)].shape_name, shapes[hex][chosen]) != 0) {
        chosen++;
    }
    cut_right(&row, ROW_GAP);
    if (ui_segments(&program->gui, row, labels[hex], SHAPE_PRESETS, &chosen)) {
        change_shape(program->model, shapes[hex][chosen]);
    }
    command_icon(program, more, ICON_MORE, "Edit the unit", LOOK_PLAIN);
}

/* Changes `unit`, which is a draft. True if it did. */
static bool turning_checkbox(app *program, rect area, const char *label, fp_level_unit *unit) {
    const bool toggled = ui_checkbox(&program->gui, area, label, unit->turns);
    ui_tip(&program->gui, area, "The unit may turn about its dot, for a cost");
    if (toggled) {
        unit->turns = !unit->turns;
        unit->turn_cost =
            unit->turn_cost > 0 ? unit->turn_cost : program->ed->doc.level->rules.straight;
    }
    return toggled;
}

/* Takes the height that there is down to `bottom`. */
static void run_unit_section(app *program, rect *area, int bottom) {
    const editor *ed = program->ed;
    run_units(program, area);
    heading(program, area, "FOOTPRINT");
    run_shape_presets(program, cut_row(&program->gui, area));
    run_shape_editor(program,
                     cut_top(area, program->gui.touch
                                       ? 240
                                       : clamped(bottom - area->y - program->gui.row - 3 * ROW_GAP,
                                                 program->compact ? 170 : 72, 170)));
    cut_top(area, ROW_GAP);
    fp_level_unit wanted = ed->doc.level->units[editor_unit(ed)];
    if (turning_checkbox(program, cut_row(&program->gui, area), "Can turn", &wanted)) {
        change_unit(program->model, &wanted);
    }
}

/* How a unit moves: presets, and under them the numbers that they set. */

typedef struct movement_preset {
    const char *meaning;
    fp_facing facing;
    int32_t turn_run;
} movement_preset;

enum { PRESET_WALKS, PRESET_TANK, PRESET_CAR, PRESET_SHIP, PRESET_COUNT };
enum { FACTOR_WIDTH = 44, RUN_WIDTH = 230, FACTORS_WIDTH = 410 };

static const char *const preset_names[PRESET_COUNT] = {"Walks any way", "Tank", "Car", "Ship"};
static const movement_preset presets[PRESET_COUNT] = {
    {"Steps in any direction, whichever way it points.", {0}, 0},
    {"Drives forward or back, and turns on the spot.", {true, 1.5, 0, 1.5}, 0},
    {"Drives forward or back, and must be rolling to turn.", {true, 0, 0, 2}, 2},
    {"Never goes backward, and turns in wide curves.", {true, 1.5, 0, 0}, 3}};

static bool matches_preset(const fp_level_unit *unit, const movement_preset *preset) {
    const fp_facing *own = &unit->facing;
    return own->enabled == preset->facing.enabled && unit->turn_run == preset->turn_run &&
           (!own->enabled ||
            (unit->turns && own->veer == preset->facing.veer &&
             own->sideways == preset->facing.sideways && own->reverse == preset->facing.reverse));
}

static bool run_movement_presets(app *program, rect *area, int label_width, fp_level_unit *unit) {
    const editor *ed = program->ed;
    size_t chosen = 0;
    while (chosen < PRESET_COUNT && !matches_preset(unit, &presets[chosen])) {
        chosen++;
    }
    const bool changed =
        ui_segments(&program->gui, labelled_row(program, area, "Moves", label_width), preset_names,
                    PRESET_COUNT, &chosen);
    rect meaning = cut_top(area, ROW_HEIGHT);
    cut_left(&meaning, area->w - label_width >= FACTORS_WIDTH ? label_width : 0);
    ui_text(&program->gui, meaning, TEXT_SMALL, ALIGN_LEFT, program->gui.colors.dim,
            chosen < PRESET_COUNT ? presets[chosen].meaning : "In its own way, as set below.");
    if (changed) {
        unit->facing = presets[chosen].facing;
        unit->turn_run = presets[chosen].turn_run;
        unit->turns = chosen != PRESET_WALKS;
        unit->turn_cost =
            unit->turns && unit->turn_cost == 0 ? ed->doc.level->rules.straight : unit->turn_cost;
        unit->fixed_shape = unit->turns && is_square_block(ed->doc.level, editor_unit(ed));
    }
    return changed;
}

static bool run_turning(app *program, rect *area, fp_level_unit *unit) {
    ui *gui = &program->gui;
    rect row = cut_row(gui, area);
    bool changed = turning_checkbox(program, cut_left(&row, RUN_WIDTH),
                                    unit->turns ? "Can turn, each turn costing" : "Can turn", unit);
    changed |= unit->turns && number_field(program, "The cost of a turn", row,
                                           (number_range){.most = FP_MAX_LENGTH}, &unit->turn_cost);
    if (unit->turns) {
        row = cut_top(area, gui->row + ROW_GAP);
        cut_left(&row, 22);
        changed |= integer_field(
            program, "The run before a turn",
            explained_row(program, &row, "Straight steps before a turn", RUN_WIDTH - 22,
                          "Every turn comes straight after this many steps, all forward or all in "
                          "reverse. With 0 it turns on the spot."),
            0, FP_MAX_TURN_RUN, &unit->turn_run);
    }
    if (unit->turns || unit->fixed_shape || unit->facing.enabled) {
        row = cut_row(gui, area);
        if (ui_checkbox(gui, row, "Its footprint turns with it", !unit->fixed_shape)) {
            unit->fixed_shape = !unit->fixed_shape;
            changed = true;
        }
        ui_tip(gui, row,
               "Off, the unit covers the same cells whichever way it faces and needs no room to "
               "turn, like a 2 × 2 tank");
    }
    return changed;
}

static bool run_factor(app *program, rect place, const char *label, const char *tip,
                       double *factor) {
    ui *gui = &program->gui;
    const rect box = cut_left(&place, ui_text_width(gui, TEXT_BODY, label) + 27);
    bool changed = ui_checkbox(gui, box, label, *factor > 0);
    ui_tip(gui, box, tip);
    if (changed) {
        *factor = *factor > 0 ? 0 : 2;
    }
    if (*factor > 0) {
        short_text name;
        snprintf(name.text, sizeof name.text, "The factor for “%s”", label);
        const rect field = cut_left(&place, FACTOR_WIDTH);
        changed |= number_field(program, name.text, field,
                                (number_range){.least = 1, .most = FP_MAX_FACTOR}, factor);
        ui_tip(gui, field, "Such a step costs this many times as much as one forward");
    }
    return changed;
}

static bool run_facing(app *program, rect *area, fp_facing *facing) {
    ui *gui = &program->gui;
    rect row = cut_row(gui, area);
    bool changed = ui_checkbox(gui, row,
                               facing->enabled ? "Faces where it goes, and may also step"
                                               : "Faces where it goes",
                               facing->enabled);
    ui_tip(gui, row,
           "The unit has a front, shown by an arrow. It steps forward, and in other directions "
           "only as ticked.");
    if (changed) {
        *facing = facing->enabled ? (fp_facing){0} : presets[PRESET_TANK].facing;
    }
    if (facing->enabled) {
        const struct {
            const char *label, *tip;
            double *factor;
            int width;
        } steps[] = {
            {"Veer", "A step just off straight ahead, without turning", &facing->veer, 116},
            {"Reverse", "A step straight back", &facing->reverse, 136},
            {"Sideways", "Any other step", &facing->sideways, 136}};
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            if (i == 0 || row.w < steps[i].width) {
                row = cut_row(gui, area);
                cut_left(&row, 22);
            }
            changed |= run_factor(program, cut_left(&row, steps[i].width), steps[i].label,
                                  steps[i].tip, steps[i].factor);
        }
    }
    return changed;
}

bool run_movement(app *program, rect *area, int label_width, fp_level_unit *unit) {
    bool changed = run_movement_presets(program, area, label_width, unit);
    const int indent = area->w - label_width >= FACTORS_WIDTH ? label_width : 0;
    cut_left(area, indent);
    changed |= run_turning(program, area, unit);
    changed |= run_facing(program, area, &unit->facing);
    cut_left(area, -indent);
    return changed;
}

/* The selected link's settings, shown while the link tool is chosen. */

enum { MOST_UNIT_ROWS = 5, LABEL_WIDTH = 48 };

static bool link_items(const void *context, size_t index, ui_item *item) {
    const fp_level *level = context;
    if (index == 0) {
        snprintf(item->label, sizeof item->label, "None selected");
    } else if (index <= level->link_count) {
        const fp_link *link = &level->links[index - 1];
        snprintf(item->label, sizeof item->label, "%d, %d %s %d, %d", link->from.x, link->from.y,
                 link->two_way ? "↔" : "→", link->to.x, link->to.y);
    }
    return index <= level->link_count;
}

static void run_link_units(app *program, rect *area) {
    ui *gui = &program->gui;
    const fp_level *level = program->ed->doc.level;
    const size_t count = level->unit_count;
    if (count == 1 && fp_link_is_for(editor_link(program->ed), 0)) {
        return;
    }
    ui_text(gui, cut_top(area, list_row(gui)), TEXT_BODY, ALIGN_LEFT, gui->colors.dim,
            "Who may take it");
    rect view;
    size_t scrolled_to = 0;
    const rect rows =
        begin_list(program, area, "link units", count, MOST_UNIT_ROWS, 0, &scrolled_to, &view);
    const row_range shown = ui_rows_in_view(gui, rows, list_row(gui), count);
    for (size_t i = shown.first; i < shown.end; i++) {
        const bool may_take = fp_link_is_for(editor_link(program->ed), i);
        if (ui_checkbox(gui, nth_row(rows, list_row(gui), i), level->units[i].name, may_take)) {
            set_link_unit(program->model, i, !may_take);
        }
    }
    end_list(program, "link units", view, rows, count);
}

static void run_link(app *program, rect *area) {
    static const char *const ways[] = {"One way", "Both ways"};
    ui *gui = &program->gui;
    fp_link wanted = *editor_link(program->ed);
    size_t both = wanted.two_way;
    bool changed = ui_segments(gui, cut_row(gui, area), ways, COUNT_OF(ways), &both);
    wanted.two_way = both != 0;
    changed |= number_field(program, "The link’s cost",
                            explained_row(program, area, "Cost", LABEL_WIDTH,
                                          "What taking the link costs, however far it goes"),
                            (number_range){.most = FP_MAX_LENGTH}, &wanted.cost);
    if (changed) {
        change_link(program->model, &wanted);
    }
    run_link_units(program, area);
}

/* Cuts a heading and its rows off the top of the area. */
static void run_link_section(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const rect buttons = heading_buttons(heading(program, area, "LINKS"), 2);
    if (editor_link(ed) != NULL) {
        const rect flip = column_of(buttons, 0, 2);
        fp_link flipped = *editor_link(ed);
        flipped.from = editor_link(ed)->to;
        flipped.to = editor_link(ed)->from;
        if (ui_icon_button(gui, flip, ICON_SWAP, LOOK_PLAIN)) {
            change_link(program->model, &flipped);
        }
        ui_tip(gui, flip, "Swap the link’s ends");
        command_icon(program, column_of(buttons, 1, 2), ICON_DELETE, "Delete", LOOK_PLAIN);
    }
    size_t chosen = editor_link(ed) != NULL ? ed->link + 1 : 0;
    if (ed->doc.level->link_count > 0 &&
        ui_dropdown(gui, cut_row(gui, area), link_items, ed->doc.level, &chosen)) {
        editor_choose_link(program->model, chosen > 0 ? chosen - 1 : SIZE_MAX);
    }
    if (editor_link(ed) != NULL) {
        run_link(program, area);
    } else {
        ui_paragraph(gui, area, TEXT_SMALL, gui->colors.dim,
                     "Drag from one cell to another for stairs, a ledge or a portal.");
    }
}

static void run_danger_section(app *program, rect *area) {
    heading(program, area, "DANGER");
    double cost = editor_danger(program->ed);
    if (number_field(program, "The danger",
                     explained_row(program, area, "Adds", LABEL_WIDTH,
                                   "What a step onto the cells that you paint next costs extra"),
                     (number_range){.least = FP_MIN_LENGTH, .most = FP_MAX_LENGTH}, &cost)) {
        editor_choose_danger(program->model, cost);
    }
}

/* The brush, terrain and grid. */

/* The height kept for the other sections. A list of terrain that needs more than the rest scrolls.
 */
enum { ALL_BUT_TERRAIN = 500 };

static const char *const height_modes[] = {"Raise", "Lower", "Level", NULL};

static void run_brush(app *program, rect *area) {
    const editor *ed = program->ed;
    rect row = heading(program, area, "BRUSH");
    const rect buttons = heading_buttons(row, 2);
    short_text size;
    snprintf(size.text, sizeof size.text, "size %d", ed->prefs.brush_size);
    cut_right(&row, buttons.w + 8);
    ui_text(&program->gui, row, TEXT_SMALL, ALIGN_RIGHT, program->gui.colors.text, size.text);
    command_icon(program, column_of(buttons, 0, 2), ICON_REMOVE, "Smaller brush", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_ADD, "Larger brush", LOOK_PLAIN);
    if (ed->chosen_tool == &box_tool) {
        command_button(program, cut_row(&program->gui, area), "Fill boxes", "Filled boxes",
                       LOOK_PLAIN);
    }
    size_t mode = ed->height_mode;
    if (ed->chosen_tool == &height_tool &&
        ui_segments(&program->gui, cut_row(&program->gui, area), height_modes,
                    COUNT_OF(height_modes) - 1, &mode)) {
        editor_choose_height_mode(program->model, (height_mode)mode);
    }
}

static void run_edge_ways(app *program, rect *area) {
    static const char *const ways[] = {"Both ways", "One way"};
    edge_brush wanted = program->ed->edge_brush;
    size_t chosen = wanted.one_way;
    const rect row = cut_row(&program->gui, area);
    if (ui_segments(&program->gui, row, ways, COUNT_OF(ways), &chosen)) {
        wanted.one_way = chosen != 0;
        editor_choose_edge_brush(program->model, wanted);
    }
    ui_tip(&program->gui, row,
           "A one-way edge can be crossed freely along its chevron. Click it to turn it round.");
}

static void draw_kind_row(app *program, rect row, const char *name, rgb color, const char *price,
                          bool is_own) {
    ui *gui = &program->gui;
    draw_swatch(program, cut_left(&row, 28), color);
    cut_right(&row, 6);
    ui_text(gui, cut_right(&row, ui_text_width(gui, TEXT_SMALL, price) + 4), TEXT_SMALL,
            ALIGN_RIGHT, is_own ? gui->colors.text : gui->colors.dim, price);
    ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.text, name);
}

static void run_edge_kind(app *program, rect row, uint8_t kind, double cost) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_level *level = ed->doc.level;
    const bool erases = kind == FP_NO_EDGE;
    if (ui_row(gui, row, editor_edge_paint(ed) == kind)) {
        editor_choose_edge_brush(program->model, (edge_brush){kind, ed->edge_brush.one_way});
        if (gui->event.clicks > 1 && editor_terrain(ed) != NULL) {
            editor_open_dialog(program->model, DIALOG_TERRAIN);
        }
    }
    ui_tip(gui, row,
           erases ? "Click to erase edges, as for a doorway."
                  : "Click to draw with it. A step across it costs this much more.");
    short_text price;
    snprintf(price.text, sizeof price.text, cost == FP_SHUT ? "shut" : "adds %.20s",
             cost_text(cost).text);
    draw_kind_row(program, row, erases ? "no edge" : fp_level_edge_name(level, kind),
                  edge_kind_color(app_theme(program), level, kind), erases ? "" : price.text,
                  fp_level_unit_edge_override(&level->units[editor_unit(ed)], kind) != NULL);
}

/* The cost shown is what the selected unit pays. */
static void run_kind(app *program, rect row, uint8_t kind, double cost) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_level *level = ed->doc.level;
    const bool own = fp_level_unit_override(&level->units[editor_unit(ed)], kind) != NULL;
    if (ui_row(gui, row, editor_paint(ed) == kind)) {
        editor_choose_paint(program->model, kind);
        if (gui->event.clicks > 1 && fp_level_terrain(level, kind) != NULL) {
            editor_open_dialog(program->model, DIALOG_TERRAIN);
        }
    }
    ui_tip(gui, row,
           own ? "This unit pays its own cost here. Edit the unit to change it."
               : "Click to paint with it. A step onto it costs its length times this.");
    short_text price;
    snprintf(price.text, sizeof price.text, cost == FP_IMPASSABLE ? "blocked" : "cost %.20s",
             cost_text(cost).text);
    draw_kind_row(program, row, fp_level_kind_name(level, kind),
                  kind_color(app_theme(program), level, kind), price.text, own);
}

/* Floor and no edge are the same character. */
static uint8_t kind_in_row(const fp_terrain *list, size_t row) {
    return row == 0 ? FP_WALL : row == 1 ? FP_FLOOR : list[row - 2].kind;
}

static void run_terrain(app *program, rect *area, int32_t most_rows) {
    const editor *ed = program->ed;
    const bool of_edges = editor_paints_edges(ed);
    const rect buttons = heading_buttons(heading(program, area, of_edges ? "EDGES" : "TERRAIN"), 2);
    command_icon(program, column_of(buttons, 0, 2), ICON_ADD, "Add terrain", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_EDIT, "Edit the terrain", LOOK_PLAIN);
    const fp_level *level = ed->doc.level;
    const fp_unit_def def = fp_level_unit_def(level, editor_unit(ed));
    const size_t count = (of_edges ? level->edge_terrain_count : level->terrain_count) + 2;
    const fp_terrain *list = of_edges ? level->edge_terrains : level->terrains;
    if (of_edges) {
        run_edge_ways(program, area);
    }
    size_t chosen = 0;
    while (kind_in_row(list, chosen) != (of_edges ? editor_edge_paint(ed) : editor_paint(ed))) {
        chosen++;
    }
    rect view;
    const rect rows = begin_list(program, area, "terrain", count, most_rows, chosen,
                                 &program->shown_paint, &view);
    for (size_t i = 0; i < count; i++) {
        const uint8_t kind = kind_in_row(list, i);
        (of_edges ? run_edge_kind : run_kind)(program, nth_row(rows, list_row(&program->gui), i),
                                              kind, (of_edges ? def.edge_costs : def.costs)[kind]);
    }
    end_list(program, "terrain", view, rows, count);
}

static uint8_t paint_in_row(const editor *ed, size_t row) {
    const fp_level *level = ed->doc.level;
    return kind_in_row(editor_paints_edges(ed) ? level->edge_terrains : level->terrains, row);
}

static bool paint_items(const void *context, size_t index, ui_item *item) {
    const editor *ed = context;
    const fp_level *level = ed->doc.level;
    const bool of_edges = editor_paints_edges(ed);
    if (ed->chosen_tool == &height_tool) {
        item->checked = index == ed->height_mode;
        return ui_string_items(height_modes, index, item);
    }
    if (index >= (of_edges ? level->edge_terrain_count : level->terrain_count) + 2) {
        return false;
    }
    const uint8_t kind = paint_in_row(ed, index);
    snprintf(item->label, sizeof item->label, "%s",
             !of_edges            ? fp_level_kind_name(level, kind)
             : kind == FP_NO_EDGE ? "no edge"
                                  : fp_level_edge_name(level, kind));
    item->checked = kind == (of_edges ? editor_edge_paint(ed) : editor_paint(ed));
    return true;
}

void run_paint_menu(app *program, rect area) {
    static const char *const height_icons[] = {ICON_ADD, ICON_REMOVE, ICON_LEVEL};
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const bool of_edges = editor_paints_edges(ed);
    size_t index = 0;
    const bool chosen = ui_menu_button(gui, area, "", paint_items, ed, &index);
    ui_tip(gui, area, "What the tool paints");
    if (ed->chosen_tool == &height_tool) {
        if (chosen) {
            editor_choose_height_mode(program->model, (height_mode)index);
        }
        ui_glyph(gui, area, height_icons[ed->height_mode], 20, gui->colors.text);
        return;
    }
    if (chosen && of_edges) {
        editor_choose_edge_brush(program->model,
                                 (edge_brush){paint_in_row(ed, index), ed->edge_brush.one_way});
    } else if (chosen) {
        editor_choose_paint(program->model, paint_in_row(ed, index));
    }
    const rect swatch = inset(area, (area.w - 22) / 2, (area.h - 22) / 2);
    ui_box(gui, swatch, gui->colors.dim);
    ui_box(gui, inset(swatch, 1, 1),
           of_edges ? edge_kind_color(app_theme(program), ed->doc.level, editor_edge_paint(ed))
                    : kind_color(app_theme(program), ed->doc.level, editor_paint(ed)));
}

static void run_grid(app *program, rect *area) {
    const editor *ed = program->ed;
    const rect buttons = heading_buttons(heading(program, area, "GRID"), 2);
    command_icon(program, column_of(buttons, 0, 2), ICON_RESIZE, "Resize", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_RULES, "Name and rules", LOOK_PLAIN);
    fp_grid grid = fp_map_grid(ed->doc.level->map);
    const bool square = grid == FP_GRID_SQUARE;
    if (grid_chooser(program, area, &grid)) {
        change_grid(program->model, grid);
    }
    fp_rules rules = ed->doc.level->rules;
    if (square && moves_chooser(program, cut_row(&program->gui, area), &rules)) {
        change_rules(program->model, rules);
    }
}

void run_level_panel(app *program, rect area) {
    ui *gui = &program->gui;
    rect rest = begin_panel(program, "level panel", &area);
    const int bottom = rest.y + area.h;
    if (!editor_paints_edges(program->ed)) {
        run_brush(program, &rest);
    }
    if (program->ed->chosen_tool == &link_tool) {
        run_link_section(program, &rest);
    }
    if (program->ed->chosen_tool == &danger_tool) {
        run_danger_section(program, &rest);
    }
    run_terrain(program, &rest, greater((area.h - ALL_BUT_TERRAIN) / list_row(gui), 4));
    run_grid(program, &rest);
    run_unit_section(program, &rest, bottom);
    ui_scroll_end(gui, "level panel", area, rest);
}
