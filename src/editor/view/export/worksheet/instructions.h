/* What a worksheet says, which is all that a student needs to get the same numbers by hand. */
#ifndef VIEW_INSTRUCTIONS_H
#define VIEW_INSTRUCTIONS_H

#include "export/worksheet/sheet_map.h"

fp_message sheet_task(const sheet *page);
fp_message sheet_rules(const sheet *page);
fp_message sheet_order(const sheet *page);

/* A paragraph on the links from `*next` on, which it moves past them. */
fp_message sheet_links(const sheet *page, size_t *next);

/* What to write in a cell or, on the answer, how to read one and how the search ended. */
fp_message sheet_notation(const sheet *page);

#endif
