/* Layout by dividing rectangles. */
#ifndef UI_LAYOUT_H
#define UI_LAYOUT_H

#include "state.h"

/* Each cuts a strip off the area and returns it. */
rect cut_top(rect *area, int height);
rect cut_bottom(rect *area, int height);
rect cut_left(rect *area, int width);
rect cut_right(rect *area, int width);
rect cut_row(rect *area); /* a control's height, and the gap below it */
rect inset(rect area, int across, int down);
rect column_of(rect area, size_t index, size_t count);
rect nth_row(rect content, int height, size_t index);

#endif
