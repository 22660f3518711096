#include "panels/menu_bar.h"

#include "commands/commands.h"

#include <level/message.h>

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

void run_menu_bar(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    ui_fill(gui, area, gui->colors.panel);
    rect row = inset(area, 4, 5);
    for (menu which = 0; which < MENU_COUNT; which++) {
        const menu_source source = {ed, which};
        const rect button = cut_left(&row, ui_text_width(gui, TEXT_BODY, menu_name(which)) + 20);
        size_t index = 0;
        if (ui_menu(gui, button, menu_name(which), menu_items, &source, &index)) {
            const command chosen = menu_command(&source, index);
            command_run(program->model, &chosen);
        }
    }
    const fp_level *level = ed->doc.level;
    fp_message title = {""};
    fp_message_add(&title, "%.200s%s%s%s • %d × %d", level->name,
                   level->name[0] != '\0' ? " • " : "", ed->file.title.text, file_remark(ed),
                   fp_map_width(level->map), fp_map_height(level->map));
    const rect centred = inset(area, row.x + 12, 0);
    const bool fits = ui_text_width(gui, TEXT_BODY, title.text) <= centred.w;
    ui_text(gui, fits ? centred : inset(row, 12, 0), TEXT_BODY, ALIGN_CENTRE, gui->colors.dim,
            title.text);
}
