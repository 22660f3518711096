/* The line of hints, notices and progress. */
#ifndef VIEW_STATUS_LINE_H
#define VIEW_STATUS_LINE_H

#include "app_state.h"

void run_status_line(app *program, rect area);

#endif
