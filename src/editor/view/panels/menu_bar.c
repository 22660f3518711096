#include "panels/menu_bar.h"

#include "commands/commands.h"
#include "imports/following.h"
#include "state/choices.h"

#include <level/message.h>

#include <ctype.h>

typedef struct menu_source {
    const editor *ed;
    menu which;
} menu_source;

static command menu_command(const menu_source *source, size_t index) {
    command found;
    for (size_t i = 0; (found = command_at(source->ed, i)).name != NULL; i++) {
        if (found.where == source->which && index-- == 0) {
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
                 found.note != NULL ? found.note : shortcut_text(&found).text);
        item->checked = found.is_on != NULL && found.is_on(source->ed, found.argument);
        item->disabled = found.obstacle != NULL && found.obstacle(source->ed) != NULL;
        item->starts_group = found.starts_group;
    }
    return found.name != NULL;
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
    gui->used |= asked != MENU_NONE;
    for (menu which = 0; which < MENU_COUNT; which++) {
        const menu_source source = {program->ed, which};
        const rect button = cut_left(row, ui_text_width(gui, TEXT_BODY, menu_name(which)) + 20);
        size_t index = 0;
        if (ui_menu(gui, button, menu_name(which), which == asked, menu_items, &source, &index)) {
            const command chosen = menu_command(&source, index);
            command_run(program->model, &chosen);
        }
        program->open_menu = gui->popup.owner == ui_id_at(button) ? which : program->open_menu;
    }
}

static void run_tabs(app *program, rect area, editor_tab count) {
    static const char *const tabs[TAB_COUNT][3] = {
        {ICON_WATCH, "Watch", "Watch one search, step by step (W)"},
        {ICON_ROUTES, "Routes", "See every route, and whether it holds (W)"},
        {ICON_MAP, "Map", "Choose which of the map’s tiles are walls (Shift+W)"}};
    ui *gui = &program->gui;
    ui_box(gui, area, gui->colors.control);
    ui_begin_group(gui);
    for (editor_tab tab = 0; tab < count; tab++) {
        rect button = column_of(area, tab, count);
        const bool chosen = program->ed->tab == tab;
        const rgb ink = chosen ? gui->colors.on_accent : gui->colors.text;
        if (ui_button(gui, button, "", chosen ? LOOK_CHOSEN : LOOK_PLAIN)) {
            editor_choose_tab(program->model, tab);
        }
        ui_tip(gui, button, tabs[tab][2]);
        cut_left(&button, 6);
        ui_glyph(gui, cut_left(&button, 26), tabs[tab][0], 16, ink);
        ui_text(gui, button, TEXT_BODY, ALIGN_LEFT, ink, tabs[tab][1]);
    }
    ui_end_group(gui);
}

void run_menu_bar(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const editor_tab tabs = editor_has_legend(ed) ? TAB_COUNT : TAB_MAP;
    const int tabs_width = 90 * (int)tabs;
    ui_fill(gui, area, gui->colors.panel);
    ui_fill(gui, cut_bottom(&area, 1), gui->colors.control);
    rect row = inset(area, 6, 6);
    run_menus(program, &row);
    cut_left(&row, greater(area.x + (area.w - tabs_width) / 2 - row.x, 8));
    run_tabs(program, cut_left(&row, tabs_width), tabs);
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
