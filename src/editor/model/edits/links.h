/* Changes to the selected link. */
#ifndef MODEL_LINKS_H
#define MODEL_LINKS_H

#include "state/state.h"

/* NULL unless the link tool is in hand and has selected one. */
const fp_link *editor_link(const editor *ed);

/* `wanted` may borrow its list of units from anything. */
void change_link(editor *ed, const fp_link *wanted);
void set_link_unit(editor *ed, size_t unit, bool may_take);
void remove_link(editor *ed);

#endif
