#include "panels/transport_bar.h"

#include "controls.h"
#include "search/transport.h"
#include "state/choices.h"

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
    /* In steps, so that the slider does not tremble as the digits change. */
    const int width = (ui_text_width(gui, TEXT_BODY, label.text) + 39) / 20 * 20;
    snprintf(label.text, sizeof label.text, "Step %u of %u%s", playback_step(ed), total, more);
    ui_text(gui, cut_right(&area, width), TEXT_BODY, ALIGN_CENTRE, gui->colors.text, label.text);
    double share = total == 0 ? 0 : (double)playback_step(ed) / total;
    if (ui_slider(gui, area, &share)) {
        playback_seek(program->model, (uint32_t)round(share * total));
    }
}

void run_transport(app *program, rect area) {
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
