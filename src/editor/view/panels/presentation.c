#include "panels/presentation.h"

#include "panels/transport_bar.h"
#include "report.h"
#include "search_names.h"

#include <level/message.h>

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
    run_transport(program, bar);
    command_icon(program, cut_right(&side, 28), ICON_END_PRESENTING, "Present", LOOK_QUIET);
    command_icon(program, cut_right(&side, 28), ICON_PREDICT, "Predict the next cell", LOOK_QUIET);
    ui_text(gui, inset(side, 4, 0), TEXT_BOLD, ALIGN_RIGHT, gui->colors.text,
            search_title(ed, ed->active_pane).text);
}
