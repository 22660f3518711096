/* A search in words: its name and settings, this step, the result, or why there is none. */
#ifndef VIEW_REPORT_H
#define VIEW_REPORT_H

#include "controls.h"
#include "update/update.h"

extern const char *const algorithm_names[];
/* What an estimate measures, and what books call it. */
const char *heuristic_name(fp_heuristic heuristic);
const char *heuristic_term(fp_heuristic heuristic);
bool uses_heuristic(const fp_search_settings *search);

/* NULL past the last. */
const char *ties_name(fp_ties ties);

/* A pane's search in a few words, and how it has ended or how far it is. */
fp_message search_title(const editor *ed, size_t pane);
fp_message search_outcome(search_moment moment);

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
void describe_smoothing(fp_message *text, const editor *ed, const search_recording *recording);

/* In a box, cut off the top of the area, with the button that clears the way if there is one. */
void run_report(app *program, rect *area, const search_report *report, int least_lines);

rgb tone_color(const ui *gui, report_tone tone);

#endif
