#include "panels/playback_bar.h"

#include "controls.h"
#include "report.h"
#include "state/state.h"
#include "update/playback.h"

#include <level/message.h>

#include <math.h>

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
    const editor *ed = program->ed;
    const uint32_t total = playback_total(ed);
    const char *more = playback_is_whole(ed) ? "" : "+";
    short_text label;
    snprintf(label.text, sizeof label.text, "Step %u of %u%s", total, total, more);
    /* Rounded up to a multiple of 20, so that the slider keeps its length as the digits change. */
    const int width = (ui_text_width(gui, TEXT_BODY, label.text) + 39) / 20 * 20;
    snprintf(label.text, sizeof label.text, "Step %u of %u%s", playback_step(ed), total, more);
    ui_text(gui, cut_right(&area, width), TEXT_BODY, ALIGN_CENTRE, gui->colors.text, label.text);
    double share = total == 0 ? 0 : (double)playback_step(ed) / total;
    if (ui_slider(gui, area, &share)) {
        playback_seek(program->model, (uint32_t)round(share * total));
    }
}

void run_playback_bar(app *program, rect area) {
    static const char *const buttons[][2] = {{ICON_FIRST, "First step"},
                                             {ICON_BACK, "One step back"},
                                             {ICON_PLAY, "Play or pause"},
                                             {ICON_NEXT, "One step"},
                                             {ICON_LAST, "Last step"}};
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    ui_fill(gui, area, gui->colors.panel);
    const bool stacked = area.h > 2 * ROW_HEIGHT;
    area = inset(area, 10, (area.h - (stacked ? 2 * ROW_HEIGHT + ROW_GAP : ROW_HEIGHT)) / 2);
    const rect upper = stacked ? cut_row(&area) : area;
    rect row = cut_row(&area);
    const rect group = cut_left(&row, 166);
    ui_begin_group(gui);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        command_icon(program, column_of(group, i, COUNT_OF(buttons)),
                     i == 2 && ed->play.playing ? ICON_PAUSE : buttons[i][0], buttons[i][1],
                     i == 2 ? LOOK_CHOSEN : LOOK_PLAIN);
    }
    ui_end_group(gui);
    const rect speed_area = cut_right(&row, 118);
    size_t speed = (size_t)ed->prefs.speed;
    if (ui_dropdown(gui, speed_area, speed_items, NULL, &speed)) {
        editor_choose_speed(program->model, (int32_t)speed);
    }
    ui_tip(gui, speed_area, "Speed of play (Up, Down)");
    cut_left(&row, 10);
    run_timeline(program, stacked ? upper : row);
}

/* Presenting: under the map there are only this step's sentence and the playback controls. */

enum { MARGIN = 12, LEAST_LINES = 2, BAR_HEIGHT = 32 };

static fp_message sentence(const editor *ed, report_tone *tone) {
    const search_report report = report_on(ed, ed->active_pane, pane_moment(ed, ed->active_pane));
    fp_message text = {""};
    *tone = report.tone;
    if (ed->notice.text.text[0] != '\0') {
        *tone = ed->notice.is_complaint ? TONE_BAD : TONE_PLAIN;
        fp_message_add(&text, "%s ", ed->notice.text.text);
    }
    fp_message_add(&text, "%s%s%s", report.lead.text, report.lead.text[0] != '\0' ? " " : "",
                   report.text.text);
    return text;
}

void run_presentation_bar(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    report_tone tone = TONE_PLAIN;
    const fp_message text = sentence(ed, &tone);
    const int height = greater(ui_paragraph_height(gui, area->w - 2 * MARGIN, TEXT_BODY, text.text),
                               LEAST_LINES * LINE_HEIGHT);
    rect bar = cut_bottom(area, BAR_HEIGHT);
    rect words = cut_bottom(area, height + 3);
    ui_fill(gui, words, gui->colors.panel);
    ui_fill(gui, bar, gui->colors.panel);
    words = inset(words, MARGIN, 3);
    ui_paragraph(gui, &words, TEXT_BODY, tone_color(gui, tone), text.text);
    rect side = inset(cut_right(&bar, bar.w * 3 / 10), 4, 3);
    run_playback_bar(program, bar);
    command_icon(program, cut_right(&side, 28), ICON_END_PRESENTING, "Present", LOOK_QUIET);
    command_icon(program, cut_right(&side, 28), ICON_PREDICT, "Predict the next cell", LOOK_QUIET);
    ui_text(gui, inset(side, 4, 0), TEXT_BOLD, ALIGN_RIGHT, gui->colors.text,
            search_title(ed, ed->active_pane).text);
}
