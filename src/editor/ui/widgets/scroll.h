/* Regions that scroll vertically. */
#ifndef UI_SCROLL_H
#define UI_SCROLL_H

#include "../state.h"

/* Returns an area of unlimited height. Cut the content off its top, and pass what remains to
 * ui_scroll_end as `rest`. */
rect ui_scroll_begin(ui *gui, const char *name, rect view);
void ui_scroll_end(ui *gui, const char *name, rect view, rect rest);

/* Scrolls just far enough to show this part of the content. */
void ui_scroll_to(ui *gui, const char *name, rect view, int top, int height);

/* A long list lays out only the rows that show, and one more at each end for the focus to move to.
 */
typedef struct row_range {
    size_t first, end;
} row_range;

row_range ui_rows_in_view(const ui *gui, rect content, int height, size_t count);

/* For a region with nothing in it that can take the focus. Call it before the region begins. */
void ui_scroll_by_keys(ui *gui, const char *name, rect view);

#endif
