/* The selected link's settings, shown while the link tool is in hand. */
#ifndef VIEW_LINK_SECTION_H
#define VIEW_LINK_SECTION_H

#include "app_state.h"

/* Cuts a heading and its rows off the top of the area. */
void run_link_section(app *program, rect *area);

#endif
