#include "panels/status_line.h"

#include "imports/legend_tool.h"
#include "page/page_commands.h"
#include "search/preparing.h"
#include "tools/places/noses.h"

#include <level/edit.h>
#include <level/message.h>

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

void run_status_line(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    ui_fill(gui, area, gui->colors.panel);
    area = inset(area, 14, 0);
    fp_message text = {""};
    if (ed->hover.on_map) {
        fp_message_add(
            &text, "Cell %d, %d · %.40s", ed->hover.cell.x, ed->hover.cell.y,
            fp_level_kind_name(ed->doc.level, fp_map_get(ed->doc.level->map, ed->hover.cell)));
        ui_text(gui, cut_right(&area, ui_text_width(gui, TEXT_SMALL, text.text) + 20), TEXT_SMALL,
                ALIGN_RIGHT, gui->colors.dim, text.text);
    }
    if (ed->recovery.failure.text[0] != '\0') {
        const char *warning = "No recovery copies";
        const rect place = cut_right(&area, ui_text_width(gui, TEXT_SMALL, warning) + 12);
        ui_text(gui, place, TEXT_SMALL, ALIGN_RIGHT, gui->colors.bad, warning);
        ui_tip(gui, place, ed->recovery.failure.text);
    }
    text = background_work_text(ed);
    ui_text(gui, cut_right(&area, ui_text_width(gui, TEXT_SMALL, text.text) + 12), TEXT_SMALL,
            ALIGN_RIGHT, gui->colors.text, text.text);
    rgb ink = gui->colors.text;
    if (ed->play.picking != WATCH_NOTHING) {
        fp_fail(&text, "Click the cell to run to · Esc cancels");
    } else if (ed->notice.text.text[0] != '\0') {
        text = ed->notice.text;
        ink = ed->notice.is_complaint ? gui->colors.bad : ink;
    } else if (ed->cursor.shown) {
        fp_fail(
            &text,
            "Arrows move the cursor · Enter clicks · Shift+arrows drag · Delete erases · Esc ends");
    } else if (ed->predict.on) {
        fp_fail(&text,
                "Click the cell that comes next, or choose it with K and the arrows · Esc ends");
    } else {
        size_t goal = 0;
        const tool *nose = ed->hover.on_map ? nose_tool_at_pointer(ed, &goal) : NULL;
        fp_fail(&text, "%s · wheel to zoom · Space to play · F1 for help",
                (nose != NULL ? nose : tool_in_tab(ed, ed->chosen_tool))->hint);
        text = ed->host.page != NULL ? hint_in_page(text.text) : text;
        ink = gui->colors.dim;
    }
    ui_text(gui, area, TEXT_SMALL, ALIGN_LEFT, ink, text.text);
}
