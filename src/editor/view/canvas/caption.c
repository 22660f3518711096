#include "canvas/caption.h"

#include "search_names.h"

#include <string.h>

void draw_caption(ui *gui, const editor *ed, const playback *play, size_t pane, rect area,
                  bool marked) {
    fp_message outcome = search_outcome(moment_at(ed, play, pane));
    ui_fill(gui, area, gui->colors.control);
    if (marked) {
        ui_fill(gui, (rect){area.x, area.y + area.h - 2, area.w, 2}, gui->colors.accent);
    }
    area = inset(area, 10, 0);
    const fp_message title = search_title(ed, pane);
    /* In a narrow pane the count of expansions gives way: the panel has it too. */
    if (ui_text_width(gui, TEXT_BOLD, title.text) + ui_text_width(gui, TEXT_BODY, outcome.text) +
            10 >
        area.w) {
        outcome.text[strcspn(outcome.text, ",")] = '\0';
    }
    const int width = lesser(ui_text_width(gui, TEXT_BODY, outcome.text) + 10, area.w * 2 / 3);
    ui_text(gui, cut_right(&area, width), TEXT_BODY, ALIGN_RIGHT, gui->colors.text, outcome.text);
    ui_text(gui, area, TEXT_BOLD, ALIGN_LEFT, gui->colors.text, title.text);
}
