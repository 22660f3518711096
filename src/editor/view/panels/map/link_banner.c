#include "panels/map/link_banner.h"

#include "controls.h"
#include "files/browsing.h"
#include "imports/following.h"

#include <level/message.h>

#include <string.h>

enum { MARGIN = 8, BUTTON_WIDTH = 110, MOST_LINES = 4 };

/* Each sentence of a remark begins with the map's whole path, which the window names already. */
fp_message without_path(const imported_map *map) {
    const char *path = map->import->path;
    const size_t length = strlen(path);
    fp_message text = {""};
    const char *rest = map->remark.text;
    for (const char *at = NULL; length > 0 && (at = strstr(rest, path)) != NULL;) {
        const bool begins = strncmp(at + length, ": ", 2) == 0;
        fp_message_add(&text, "%.*s%s", (int)(at - rest), rest, begins ? "" : fp_path_name(path));
        rest = at + length + (begins ? 2 : 0);
    }
    fp_message_add(&text, "%s", rest);
    return text;
}

static fp_message trouble_text(const editor *ed) {
    const imported_map *map = &ed->imported;
    fp_message text = {""};
    if (map->state == FP_LINK_SHRUNK) {
        fp_message_add(&text,
                       "%s has shrunk to %d × %d, so %s is off it. What it has lost is wall.",
                       source_name(ed), map->import->width, map->import->height,
                       fp_place_off_import(ed->doc.level, map->import).text);
    } else if (map->state == FP_LINK_UNMATCHED) {
        fp_message_add(&text, "The level no longer matches %s: %.600s.", source_name(ed),
                       without_path(map).text);
    } else if (map->state == FP_LINK_MISSING) {
        fp_message_add(&text, "The linked map is missing: %s.",
                       ed->host.page != NULL ? source_name(ed) : map->path.text);
    } else {
        fp_message_add(&text, "The linked map cannot be read. %.600s.", map->remark.text);
    }
    const bool shows_old_cells =
        map->state != FP_LINK_SHRUNK && map->is_unread && map->import != NULL;
    fp_message_add(&text, " Every unit and route is kept%s.",
                   shows_old_cells ? ", on the cells that it last had" : "");
    return text;
}

void run_link_banner(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    if (ed->doc.level->source == NULL || ed->imported.state <= FP_LINK_WHOLE) {
        return;
    }
    const fp_message text = trouble_text(ed);
    const bool offers_another = ed->imported.state == FP_LINK_MISSING && ed->file.is_linked;
    const bool offers_to_forget = ed->imported.state == FP_LINK_UNMATCHED;
    const int width =
        area->w - 2 * MARGIN - (offers_another || offers_to_forget ? BUTTON_WIDTH + MARGIN : 0);
    const int height = clamped(ui_paragraph_height(gui, width, TEXT_BODY, text.text), ROW_HEIGHT,
                               MOST_LINES * LINE_HEIGHT);
    const rect strip = cut_top(area, height + 2 * MARGIN);
    rect inner = inset(strip, MARGIN, MARGIN);
    ui_fill(gui, strip, mix(gui->colors.panel, gui->colors.bad, 60));
    ui_set_clip(gui, inner);
    rect words = cut_left(&inner, width);
    ui_paragraph(gui, &words, TEXT_BODY, gui->colors.text, text.text);
    ui_set_clip(gui, gui->window);
    inner = cut_right(&inner, BUTTON_WIDTH);
    if (offers_another &&
        ui_button(gui, cut_top(&inner, ROW_HEIGHT), "Find the map…", LOOK_PLAIN)) {
        browse_for_source(program->model);
    }
    if (offers_to_forget) {
        const rect button = cut_top(&inner, ROW_HEIGHT);
        if (ui_button(gui, button, "Go by the map", LOOK_PLAIN)) {
            forget_unmatched(program->model);
        }
        ui_tip(gui, button, "Takes out of the level what no longer matches");
    }
}
