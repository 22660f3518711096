/* Telling the user what has happened. */
#ifndef MODEL_FEEDBACK_H
#define MODEL_FEEDBACK_H

#include "state/state.h"

#include <platform/compiler.h>

/* A few seconds in the status line; a complaint also shows in the open dialog. */
void editor_tell(editor *ed, const char *format, ...) FP_PRINTF(2, 3);
void editor_complain(editor *ed, const char *format, ...) FP_PRINTF(2, 3);

/* Removes the notice if it is this one: advice that has been followed. */
void editor_withdraw(editor *ed, const char *text);

/* A message that stays until it is dismissed. */
void editor_alert(editor *ed, const char *title, const char *text);

/* For a picture, which should show neither a notice nor an alert. */
void editor_clear_messages(editor *ed);

void editor_report_out_of_memory(editor *ed);

/* Whether a page has memory for a map of this size. If not, the user has been told the limit.
 * Always true on the desktop. */
bool editor_has_room_for(editor *ed, int32_t width, int32_t height);
bool editor_has_room_for_map(editor *ed, const fp_map *map);

#endif
