#include "panels/map/link_banner.h"

#include "controls.h"
#include "files/browsing.h"
#include "imports/following.h"

#include <level/message.h>

enum { MARGIN = 8, BUTTON_WIDTH = 110, MOST_LINES = 4 };

static fp_message trouble_text(const editor *ed) {
    const imported_map *map = &ed->imported;
    fp_message text = {""};
    if (map->state == FP_LINK_SHRUNK) {
        fp_message_add(
            &text,
            "%s has shrunk to %d × %d, so a route or link is off it. What it has lost is wall.",
            source_name(ed), map->import->width, map->import->height);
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
    const int width = area->w - 2 * MARGIN - (offers_another ? BUTTON_WIDTH + MARGIN : 0);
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
}
