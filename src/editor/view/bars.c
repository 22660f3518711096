/* The menu bar, the transport and the status line. */
#include "parts.h"

#include <level/edit.h>
#include <level/message.h>

#include <math.h>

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

void run_menu_bar(app *program, rect area) {
    ui *gui = &program->gui;
    editor *ed = program->ed;
    ui_fill(gui, area, gui->colors.panel);
    rect row = inset(area, 4, 5);
    for (menu which = 0; which < MENU_COUNT; which++) {
        const menu_source source = {ed, which};
        const rect button = cut_left(&row, ui_text_width(gui, TEXT_BODY, menu_name(which)) + 20);
        size_t index = 0;
        if (ui_menu(gui, button, menu_name(which), menu_items, &source, &index)) {
            const command chosen = menu_command(&source, index);
            command_run(ed, &chosen);
        }
    }
    const fp_level *level = ed->doc.level;
    fp_message title = {""};
    fp_message_add(&title, "%.200s%s%s%s • %d × %d", level->name,
                   level->name[0] != '\0' ? " • " : "", ed->file.title.text,
                   document_is_modified(&ed->doc) ? " (not saved)" : "", fp_map_width(level->map),
                   fp_map_height(level->map));
    const rect centred = inset(area, row.x + 12, 0);
    const bool fits = ui_text_width(gui, TEXT_BODY, title.text) <= centred.w;
    ui_text(gui, fits ? centred : inset(row, 12, 0), TEXT_BODY, ALIGN_CENTRE, gui->colors.dim,
            title.text);
}

static bool speed_items(const void *context, size_t index, ui_item *item) {
    (void)context;
    const double rate = steps_per_second((int32_t)index);
    if (isinf(rate)) {
        snprintf(item->label, sizeof item->label, "Instant");
    } else {
        snprintf(item->label, sizeof item->label, "%.0f%s step%s/s",
                 rate >= 1e6   ? rate / 1e6
                 : rate >= 1e3 ? rate / 1e3
                               : rate,
                 rate >= 1e6   ? "M"
                 : rate >= 1e3 ? "k"
                               : "",
                 rate == 1 ? "" : "s");
    }
    return index <= INSTANT_SPEED;
}

static void run_timeline(app *program, rect area) {
    ui *gui = &program->gui;
    editor *ed = program->ed;
    const uint32_t total = playback_total(ed);
    const char *more = playback_is_whole(ed) ? "" : "+";
    short_text label;
    snprintf(label.text, sizeof label.text, "Step %u of %u%s", total, total, more);
    /* In steps, so that the slider does not tremble as the digits change. */
    const int width = (ui_text_width(gui, TEXT_BODY, label.text) + 39) / 20 * 20;
    snprintf(label.text, sizeof label.text, "Step %u of %u%s", playback_step(ed), total, more);
    ui_text(gui, cut_right(&area, width), TEXT_BODY, ALIGN_CENTRE, gui->colors.text, label.text);
    double share = total == 0 ? 0 : (double)playback_step(ed) / total;
    if (ui_slider(gui, area, &share)) {
        playback_seek(ed, (uint32_t)round(share * total));
    }
}

void run_transport(app *program, rect area) {
    static const char *const buttons[][2] = {{"Reset", "First step"},
                                             {"Back", "One step back"},
                                             {"Play", "Play or pause"},
                                             {"Step", "One step"},
                                             {"End", "Last step"}};
    ui *gui = &program->gui;
    editor *ed = program->ed;
    ui_fill(gui, area, gui->colors.panel);
    cut_top(&area, 8);
    const bool stacked = area.h > 2 * ROW_HEIGHT;
    const rect upper = stacked ? cut_row(&area) : area;
    rect row = cut_row(&area);
    const rect group = cut_left(&row, 270);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        command_button(program, column_of(group, i, COUNT_OF(buttons)),
                       i == 2 && ed->play.playing ? "Pause" : buttons[i][0], buttons[i][1],
                       i == 2 ? LOOK_CHOSEN : LOOK_PLAIN);
    }
    const rect speed_area = cut_right(&row, 118);
    size_t speed = (size_t)ed->prefs.speed;
    ui_dropdown(gui, speed_area, speed_items, NULL, &speed);
    ui_tip(gui, speed_area, "Speed of play (Up, Down)");
    ed->prefs.speed = (int32_t)speed;
    cut_left(&row, 10);
    run_timeline(program, stacked ? upper : row);
}

static fp_message work_in_hand(editor *ed) {
    static const char *const stages[] = {"Timing the search", "Working out the overlay",
                                         "Working out why", "Checking routes", ""};
    const analysis *work = editor_analysis(ed);
    const double worth_telling = 0.3;
    fp_message text = {""};
    if (ed->now < work->asked_at + worth_telling || ed->searches_stopped) {
        return text;
    }
    if (!playback_is_whole(ed)) {
        fp_message_add(&text, "Searching: %u steps · Esc stops", playback_total(ed));
    } else if (work->stage != STAGE_DONE) {
        const int percent = work->stage == STAGE_ROUTES
                                ? (int)(100 * work->routes_checked / (work->route_count + 1))
                                : atomic_load(&work->helper.percent);
        fp_message_add(&text, "%s: %d%% · Esc stops", stages[work->stage], percent);
    }
    return text;
}

void run_status_line(app *program, rect area) {
    ui *gui = &program->gui;
    editor *ed = program->ed;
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
    text = work_in_hand(ed);
    ui_text(gui, cut_right(&area, ui_text_width(gui, TEXT_SMALL, text.text) + 12), TEXT_SMALL,
            ALIGN_RIGHT, gui->colors.text, text.text);
    rgb ink = gui->colors.text;
    if (ed->play.picking != WATCH_NOTHING) {
        fp_fail(&text, "Click the cell to run to · Esc cancels");
    } else if (ed->told.text.text[0] != '\0') {
        text = ed->told.text;
        ink = ed->told.is_complaint ? gui->colors.bad : ink;
    } else {
        fp_fail(&text, "%s · wheel to zoom · Space to play · F1 for help", ed->chosen_tool->hint);
        ink = gui->colors.dim;
    }
    ui_text(gui, area, TEXT_SMALL, ALIGN_LEFT, ink, text.text);
}
