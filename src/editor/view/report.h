/* What a pane's search has done, in words: this step, the result, or why there is none. */
#ifndef VIEW_REPORT_H
#define VIEW_REPORT_H

#include "controls.h"

typedef enum report_tone { TONE_PLAIN, TONE_GOOD, TONE_BAD } report_tone;

typedef struct search_report {
    const char *heading;
    fp_message lead; /* a verdict, in the tone's colour; may be empty */
    report_tone tone;
    fp_message text;
} search_report;

search_report report_on(const editor *ed, size_t pane, search_moment moment);

/* Of a path that was found, such as "14 moves (3 in reverse) and 2 turns". */
fp_message path_moves_text(const search_recording *recording);

/* Adds a sentence if the smoothed path is switched on. */
void tell_of_smoothing(fp_message *text, const editor *ed, const search_recording *recording);

/* In a box, cut off the top of the area, with the button that clears the way if there is one. */
void run_report(app *program, rect *area, const search_report *report, int least_lines);

rgb tone_color(const ui *gui, report_tone tone);

#endif
