#include "panels/bars.h"

#include "commands.h"
#include "controls.h"
#include "edits/enemies.h"
#include "edits/legend.h"
#include "panels/level_panel.h"
#include "search/narration.h"
#include "search/shadings.h"
#include "state/state.h"
#include "tools/place_tools.h"
#include "tools/tools.h"
#include "update/source.h"
#include "update/update.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* The menus, the tabs and the name of the level. */

typedef struct menu_source {
    const editor *ed;
    menu which;
    bool layers_only;
    bool hides_keys;
} menu_source;

static command menu_command(const menu_source *source, size_t index) {
    command found;
    for (size_t i = 0; (found = command_at(source->ed, i)).name != NULL; i++) {
        if (found.where == source->which && (found.is_layer || !source->layers_only) &&
            index-- == 0) {
            break;
        }
    }
    return found;
}

static bool menu_items(const void *context, size_t index, ui_item *item) {
    const menu_source *source = context;
    const command found = menu_command(source, index);
    if (found.name != NULL) {
        snprintf(item->label, sizeof item->label, "%s%s", found.name, found.asks ? "…" : "");
        snprintf(item->shortcut, sizeof item->shortcut, "%s",
                 found.note != NULL   ? found.note
                 : source->hides_keys ? ""
                                      : shortcut_text(&found).text);
        item->checked = found.is_on != NULL && found.is_on(source->ed, found.argument);
        item->disabled = found.obstacle != NULL && found.obstacle(source->ed) != NULL;
        item->starts_group = found.starts_group;
    }
    return found.name != NULL;
}

/* A menu that is not in the menu bar, which Tab reaches and the pointer does not open in passing.
 */
static void run_lone_menu(app *program, rect button, const char *title, menu_source source) {
    size_t index = 0;
    source.hides_keys = program->gui.touch;
    if (ui_menu_button(&program->gui, button, title, menu_items, &source, &index)) {
        const command chosen = menu_command(&source, index);
        command_run(program->model, &chosen);
    }
}

static const char *file_remark(const editor *ed) {
    if (ed->file.path.text[0] != '\0' && ed->file.seen.kind == FP_FILE_MISSING) {
        return " (deleted on disk)";
    }
    return editor_is_unsaved(ed) ? " (not saved)" : "";
}

/* F10 opens the first menu, Alt with its letter any, and Left and Right the next. MENU_NONE if this
 * event opens none. */
static menu menu_asked_for(app *program) {
    const ui *gui = &program->gui;
    const input *event = &gui->event;
    const bool open = gui->popup.was_open && gui->popup.is_menu;
    if (event->kind != INPUT_KEY || gui->inert) {
        return MENU_NONE;
    }
    if (open && (event->key == KEY_LEFT || event->key == KEY_RIGHT)) {
        return (menu)((program->open_menu + (event->key == KEY_LEFT ? MENU_COUNT - 1 : 1)) %
                      MENU_COUNT);
    }
    menu which = 0;
    while (which < MENU_COUNT &&
           !(event->modifiers == WITH_ALT && event->key == tolower(menu_name(which)[0]))) {
        which++;
    }
    return event->key == KEY_F10 ? MENU_FILE : which;
}

static void run_menus(app *program, rect *row) {
    ui *gui = &program->gui;
    const menu asked = menu_asked_for(program);
    const int padding = !program->compact ? 20 : row->w < 330 ? 4 : 14;
    gui->used |= asked != MENU_NONE;
    for (menu which = 0; which < MENU_COUNT; which++) {
        const menu_source source = {program->ed, which, .hides_keys = gui->touch};
        const rect button = cut_left(
            row, finger_size(gui, ui_text_width(gui, TEXT_BODY, menu_name(which)) + padding));
        size_t index = 0;
        if (ui_menu(gui, button, menu_name(which), which == asked, menu_items, &source, &index)) {
            const command chosen = menu_command(&source, index);
            command_run(program->model, &chosen);
        }
        program->open_menu = gui->popup.owner == ui_id_at(button) ? which : program->open_menu;
    }
}

typedef struct tab_look {
    const char *icon, *label, *tip;
} tab_look;

static const tab_look tabs[TAB_COUNT] = {
    {ICON_WATCH, "Watch", "Watch one search, step by step (W)"},
    {ICON_ROUTES, "Routes", "See every route, and whether it holds (W)"},
    {ICON_MAP, "Map", "Choose which of the map’s tiles are walls (Shift+W)"}};

static bool tab_button(ui *gui, rect button, const tab_look *look, bool chosen) {
    const rgb ink = chosen ? gui->colors.on_accent : gui->colors.text;
    const bool pressed = ui_button(gui, button, "", chosen ? LOOK_CHOSEN : LOOK_PLAIN);
    ui_tip(gui, button, look->tip);
    cut_left(&button, greater((button.w - 26 - ui_text_width(gui, TEXT_BODY, look->label)) / 2, 0));
    ui_glyph(gui, cut_left(&button, 22), look->icon, 16, ink);
    ui_text(gui, button, TEXT_BODY, ALIGN_LEFT, ink, look->label);
    return pressed;
}

static editor_tab tab_count(const editor *ed) {
    return editor_has_legend(ed) ? TAB_COUNT : TAB_MAP;
}

static void run_tabs(app *program, rect area) {
    ui *gui = &program->gui;
    const editor_tab count = tab_count(program->ed);
    ui_box(gui, area, gui->colors.control);
    ui_begin_group(gui);
    for (editor_tab tab = 0; tab < count; tab++) {
        if (tab_button(gui, column_of(area, tab, count), &tabs[tab], program->ed->tab == tab)) {
            editor_choose_tab(program->model, tab);
        }
    }
    ui_end_group(gui);
}

/* The open sheet's button closes it, and the map is then the Watch tab's. */
void run_sheet_tabs(app *program, rect area, sheet_kind shown, bool can_close) {
    static const tab_look level = {ICON_RULES, "Level", "The brush, terrain, grid and units"};
    ui *gui = &program->gui;
    const size_t count = (size_t)tab_count(program->ed) + 1;
    area = inset(area, 8, ROW_GAP);
    ui_begin_group(gui);
    for (size_t i = 0; i < count; i++) {
        const sheet_kind own = i == 0 ? SHEET_LEVEL : SHEET_TAB;
        const bool open = shown == own && (i == 0 || program->ed->tab == i - 1);
        tab_look look = i == 0 ? level : tabs[i - 1];
        look.icon = open && can_close ? ICON_EXPAND : look.icon;
        if (tab_button(gui, column_of(area, i, count), &look, open)) {
            program->sheet = open ? SHEET_NONE : own;
            editor_choose_tab(program->model, open || i == 0 ? TAB_WATCH : (editor_tab)(i - 1));
        }
    }
    ui_end_group(gui);
}

void run_menu_bar(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const int tabs_width = 90 * (int)tab_count(ed);
    ui_fill(gui, area, gui->colors.panel);
    ui_fill(gui, cut_bottom(&area, 1), gui->colors.control);
    rect row = inset(area, program->compact ? 2 : 6, (area.h - finger_size(gui, 28)) / 2);
    run_menus(program, &row);
    if (!program->compact) {
        cut_left(&row, greater(area.x + (area.w - tabs_width) / 2 - row.x, 8));
        run_tabs(program, cut_left(&row, tabs_width));
    } else if (row.w >= row.h) {
        command_icon(program, cut_right(&row, row.h), ICON_FIT, "Fit the map", LOOK_QUIET);
    }
    if (row.w < 120) {
        return;
    }
    const fp_level *level = ed->doc.level;
    fp_message file = {""};
    fp_message whole = {""};
    fp_message_add(&file, "%s%s · ", ed->file.title.text, file_remark(ed));
    if (ed->file.is_level && level->source != NULL) {
        fp_message_add(&file, "linked to %s", source_name(ed));
    } else {
        fp_message_add(&file, "%d × %d", fp_map_width(level->map), fp_map_height(level->map));
    }
    fp_message_add(&whole, "%.200s%s%s", level->name, level->name[0] != '\0' ? " · " : "",
                   file.text);
    row = inset(row, 10, 0);
    ui_text(gui, row, TEXT_BODY, ALIGN_RIGHT, gui->colors.dim,
            ui_text_width(gui, TEXT_BODY, whole.text) <= row.w ? whole.text : file.text);
}

/* The tools: down the left edge, or in a row. Those that have no room are only in the menu of
 * tools, but the chosen one always has a button. */

enum { TOOL_SIDE = 34, GROUP_GAP = 9 };

static rect next_button(rect *area, int side, bool across) {
    const rect strip = across ? cut_left(area, side) : cut_top(area, side);
    return across ? strip : inset(strip, (strip.w - greater(side, TOOL_SIDE)) / 2, 0);
}

/* Cuts a button off the area for at most `room` tools, and one for their menu. */
static void run_tools(app *program, rect *area, int side, bool across, int room) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    bool shown[MAX_STOPS] = {false};
    room--;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; tool_at(i) != NULL && room > 0; i++) {
            const tool *each = tool_at(i);
            if (each != ed->chosen_tool && (each->part_of == FEATURE_BASIC) == (round == 0) &&
                editor_shows(ed, each->part_of)) {
                shown[i] = true;
                room--;
            }
        }
    }
    for (size_t i = 0; tool_at(i) != NULL; i++) {
        if (shown[i] || tool_at(i) == ed->chosen_tool) {
            command_icon(program, next_button(area, side, across), tool_at(i)->icon,
                         tool_at(i)->name, LOOK_QUIET);
        }
    }
    if (room > 0 && editor_shows(ed, FEATURE_CURSOR)) {
        command_icon(program, next_button(area, side, across), ICON_KEYBOARD, "Cell cursor",
                     LOOK_QUIET);
    }
    const rect more = next_button(area, side, across);
    run_lone_menu(program, more, "", (menu_source){.ed = ed, .which = MENU_NONE});
    ui_glyph(gui, more, ICON_MORE, 20, gui->colors.text);
    ui_tip(gui, more, "All tools");
}

void run_toolbar(app *program, rect area) {
    ui *gui = &program->gui;
    const int side = finger_size(gui, TOOL_SIDE);
    ui_fill(gui, area, gui->colors.panel);
    ui_fill(gui, cut_right(&area, 1), gui->colors.control);
    cut_top(&area, 6);
    ui_begin_group(gui);
    run_tools(program, &area, side, false, (area.h - GROUP_GAP) / side - 3);
    const rect gap = cut_top(&area, GROUP_GAP);
    ui_fill(gui, (rect){gap.x + 12, gap.y + 4, gap.w - 24, 1}, gui->colors.control_hover);
    command_icon(program, next_button(&area, side, false), ICON_UNDO, "Undo", LOOK_QUIET);
    command_icon(program, next_button(&area, side, false), ICON_REDO, "Redo", LOOK_QUIET);
    ui_end_group(gui);
}

void run_tool_row(app *program, rect area) {
    ui *gui = &program->gui;
    area = inset(area, area.w < 340 ? 0 : 8, ROW_GAP);
    const int count = area.w / finger_size(gui, TOOL_SIDE);
    const int side = lesser(area.w / greater(count, 1), FINGER_SIZE + 8);
    ui_begin_group(gui);
    run_tools(program, &area, side, true, count - 4);
    const rect rest = cut_right(&area, 3 * side);
    const rect paint = {rest.x, rest.y, side, rest.h};
    run_paint_menu(program, paint);
    command_icon(program, rect_moved(paint, side, 0), ICON_UNDO, "Undo", LOOK_QUIET);
    command_icon(program, rect_moved(paint, 2 * side, 0), ICON_REDO, "Redo", LOOK_QUIET);
    ui_end_group(gui);
}

/* The line of hints, notices and progress. */

static fp_message background_work_text(const editor *ed) {
    static const char *const stages[] = {"Finding the cheapest path", "Working out the shading",
                                         "Working out why",           "Checking routes",
                                         "Timing the searches",       ""};
    const analysis *work = &ed->analysis;
    const double worth_telling = 0.3;
    fp_message text = {""};
    if (ed->now < work->asked_at + worth_telling || ed->searches_stopped) {
        return text;
    }
    if (unfinished_preparation(ed) != NULL) {
        fp_message_add(&text, "Preparing: %d%% · Esc stops", unfinished_preparation(ed)->percent);
    } else if (editor_is_planning(ed)) {
        fp_message_add(&text, "Planning · Esc stops");
    } else if (!playback_is_whole(ed)) {
        fp_message_add(&text, "Searching: %u steps · Esc stops", playback_total(ed));
    } else if (work->stage != STAGE_DONE) {
        const int percent = work->stage == STAGE_ROUTES
                                ? (int)(100 * work->routes_checked / (work->route_count + 1))
                                : worker_percent(&work->worker);
        fp_message_add(&text, "%s: %d%% · Esc stops", stages[work->stage], percent);
    }
    return text;
}

/* A notice, or else advice. */
static fp_message status_text(const app *program, rgb *ink) {
    const editor *ed = program->ed;
    const ui *gui = &program->gui;
    fp_message text = {""};
    *ink = gui->colors.text;
    if (ed->play.picking != WATCH_NOTHING) {
        fp_fail(&text, "Click the cell to run to%s", gui->touch ? "" : " · Esc cancels");
    } else if (ed->notice.text.text[0] != '\0') {
        text = ed->notice.text;
        *ink = ed->notice.is_complaint ? gui->colors.bad : *ink;
    } else if (ed->cursor.shown) {
        fp_fail(&text,
                "Arrows move the cursor · Enter clicks · Shift+arrows drag · Delete erases · %sEsc "
                "ends",
                ed->chosen_tool == &edge_tool ? "T picks the side · " : "");
        return text;
    } else if (ed->predict.on) {
        fp_fail(&text, "Click the cell that comes next%s",
                gui->touch ? " · a tool ends the quiz"
                           : ", or choose it with K and the arrows · Esc ends");
    } else {
        const tool *held = ed->hover.on_map ? handle_tool_at_pointer(ed) : NULL;
        fp_fail(&text, "%s", (held != NULL ? held : tool_in_tab(ed, ed->chosen_tool))->hint);
        text = reworded(program, (ed->host.page != NULL ? hint_in_page(text.text) : text).text);
        fp_message longer = text;
        fp_message_add(&longer, gui->touch ? " · pinch to zoom · hold for details"
                                           : " · wheel to zoom · Space to play · F1 for help");
        *ink = gui->colors.dim;
        return program->compact && strlen(longer.text) > 56 ? text : longer;
    }
    return reworded(program, text.text);
}

/* What the route and its unit's range say of a cell. */
static void describe_tactics(fp_message *text, const editor *ed, fp_cell cell) {
    const fp_route *route = editor_route(ed);
    const search_recording *recording = editor_recording(ed, ed->hover.pane);
    const double danger = fp_route_list_find(route, FP_CELLS_EXTRA, cell);
    fp_message_add(text, "%s%s",
                   is_enemy(ed->doc.level, route, cell)                  ? " · enemy"
                   : fp_route_list_find(route, FP_CELLS_HALT, cell) >= 0 ? " · halts"
                                                                         : "",
                   fp_route_list_find(route, FP_CELLS_PASS, cell) >= 0 ? " · ally" : "");
    if (danger >= 0) {
        fp_message_add(text, " · danger %s", cost_text(danger).text);
    }
    fp_pose pose;
    if (areas_best_pose(&recording->areas, recording->unit, cell, &pose)) {
        const fp_node node = fp_search_node(recording->areas.flood, pose);
        fp_message_add(text, " · %sround %d, %s left", node.pass_only ? "passed in " : "",
                       node.round, cost_text(node.points_left).text);
    }
}

static fp_message hover_text(const editor *ed) {
    fp_message text = {""};
    if (ed->hover.on_map) {
        fp_message_add(
            &text, "Cell %d, %d · %.40s", ed->hover.cell.x, ed->hover.cell.y,
            fp_level_kind_name(ed->doc.level, fp_map_get(ed->doc.level->map, ed->hover.cell)));
        if (fp_map_has_heights(ed->doc.level->map) || ed->chosen_tool == &height_tool) {
            fp_message_add(&text, " · height %d",
                           fp_map_height_at(ed->doc.level->map, ed->hover.cell));
        }
        const movement moving = editor_movement(ed);
        const size_t unit = ed->request.together
                                ? member_at_cell(moving, ed->hover.cell, playback_step(ed))
                                : SIZE_MAX;
        if (unit != SIZE_MAX) {
            fp_message_add(&text, " · “%.40s”", member_route(&moving.plan->group, unit)->name);
        }
        if (editor_route(ed) != NULL) {
            describe_tactics(&text, ed, ed->hover.cell);
        }
    }
    return text;
}

static void draw_at_right(ui *gui, rect *area, rgb ink, const char *text) {
    const int width = text[0] != '\0' ? ui_text_width(gui, TEXT_SMALL, text) + 16 : 0;
    ui_text(gui, cut_right(area, width), TEXT_SMALL, ALIGN_RIGHT, ink, text);
}

void run_status_line(app *program, rect area) {
    enum { MARGIN = 12, PADDING = 5 };
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const bool lacks_copies = ed->recovery.failure.text[0] != '\0';
    const fp_message work = reworded(program, background_work_text(ed).text);
    const fp_message cell = hover_text(ed);
    rgb ink = 0;
    fp_message text = status_text(program, &ink);
    if (program->compact) {
        /* There is room for one thing: a notice, or else what is more pressing than advice. */
        if (ink == gui->colors.dim) {
            text = work.text[0] != '\0'   ? work
                   : cell.text[0] != '\0' ? cell
                   : lacks_copies         ? ed->recovery.failure
                                          : text;
        }
        const int height = ui_paragraph_height(gui, area.w - 2 * MARGIN, TEXT_SMALL, text.text);
        cut_top(&area, lesser(area.h - height - 2 * PADDING, 0));
        ui_fill(gui, area, app_theme(program)->backdrop);
        area = inset(area, MARGIN, PADDING);
        ui_paragraph(gui, &area, TEXT_SMALL, ink, text.text);
        return;
    }
    ui_fill(gui, area, gui->colors.panel);
    area = inset(area, 14, 0);
    draw_at_right(gui, &area, gui->colors.dim, cell.text);
    const rect before = area;
    draw_at_right(gui, &area, gui->colors.bad, lacks_copies ? "No recovery copies" : "");
    ui_tip(gui, (rect){area.x + area.w, area.y, before.w - area.w, area.h},
           ed->recovery.failure.text);
    draw_at_right(gui, &area, gui->colors.text, work.text);
    ui_text(gui, area, TEXT_SMALL, ALIGN_LEFT, ink, text.text);
}

/* The row above the map: a switch for each layer, the shading, and the buttons that frame the
 * map. */

enum { SWITCH_MARGIN = 8, LIMIT_WIDTH = 100 };

static bool shading_items(const void *context, size_t index, ui_item *item) {
    (void)context;
    if (shading_at(index) != NULL) {
        snprintf(item->label, sizeof item->label, "%s", shading_at(index)->name);
        item->shortcut[0] = (char)(index < 9 ? '1' + index : 0);
        item->shortcut[1] = '\0';
    }
    return shading_at(index) != NULL;
}

static rect next_place(rect *row, int width) {
    const rect place = cut_left(row, width);
    cut_left(row, ROW_GAP);
    return place;
}

static int shading_width(app *program) {
    const shading_def *shown = shading_at(program->ed->shading);
    return ui_text_width(&program->gui, TEXT_BODY, shown->name) + 32 +
           (shown->has_limit ? LIMIT_WIDTH : 0);
}

static void run_shading(app *program, rect area) {
    ui *gui = &program->gui;
    size_t index = program->ed->shading;
    const bool has_limit = shading_at(index)->has_limit;
    rect place = cut_left(&area, area.w - (has_limit ? LIMIT_WIDTH : 0));
    if (ui_dropdown(gui, place, shading_items, NULL, &index)) {
        editor_choose_shading(program->model, index);
    }
    ui_tip(gui, place, "Shades each cell by a number");
    if (!has_limit) {
        return;
    }
    place = area;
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
    if (!layer_suits_view(ed, layer)) {
        return false;
    }
    switch (layer) {
    case LAYER_ART:
        return source_map_has_art(&ed->imported, ed->doc.level->map);
    case LAYER_WALLS:
        return editor_shows_art(ed, editor_layers(ed));
    case LAYER_RANGE:
        return editor_route(ed) != NULL && ed->doc.level->units[route_unit(ed)].points > 0;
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

/* The row never wraps, which would move the map. Switches that it has no room for are in its menu.
 */
void run_switches(app *program, rect area) {
    static const char title[] = "Layers";
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    ui_fill(gui, area, app_theme(program)->backdrop);
    cut_top(&area, area.h - gui->row);
    rect row = inset(area, SWITCH_MARGIN, 0);
    const rect buttons = cut_right(&row, program->compact ? 0 : 2 * gui->row + ROW_GAP);
    const int menu_width = ui_switch_width(gui, title) + 16;
    const int shading_room = editor_shows(ed, FEATURE_SHADING) ? shading_width(program) : 0;
    ui_begin_group(gui);
    for (map_layer each = 0; each < LAYER_COUNT; each++) {
        const int width = ui_switch_width(gui, layer_at(each)->label);
        if (editor_shows(ed, layer_at(each)->part_of) && can_matter(ed, each) &&
            width + menu_width + shading_room + 2 * ROW_GAP <= row.w) {
            run_switch(program, next_place(&row, width), each);
        }
    }
    ui_end_group(gui);
    run_lone_menu(program, next_place(&row, menu_width), title,
                  (menu_source){ed, MENU_VIEW, .layers_only = true});
    if (shading_room > 0) {
        run_shading(program, cut_left(&row, lesser(shading_room, row.w)));
    }
    if (program->compact) {
        return;
    }
    ui_begin_group(gui);
    command_icon(program, column_of(buttons, 0, 2), ICON_FIT, "Fit the map", LOOK_QUIET);
    command_icon(program, column_of(buttons, 1, 2), ICON_PRESENT, "Present", LOOK_QUIET);
    ui_end_group(gui);
}
