/* What the search has done, in words: this step, the result, or why there is none. */
#ifndef VIEW_REPORT_H
#define VIEW_REPORT_H

#include "app_state.h"

/* Cuts what it needs off the top of the area. */
void run_report(app *program, rect *area);

#endif
