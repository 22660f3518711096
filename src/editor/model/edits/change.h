/* What the changes in this folder share. Each is one undo step, and says in the status line why if
 * it cannot be made. */
#ifndef MODEL_CHANGE_H
#define MODEL_CHANGE_H

#include "base/wording.h"
#include "state/state.h"

/* Ends what the user was doing, and gives the level to change; NULL when out of memory. */
fp_level *begin_change(editor *ed);

/* Commits the change if it is `whole`. */
void end_change(editor *ed, bool whole);

typedef size_t name_finder(const fp_level *level, const char *name);

/* "stem N", for a list of `count` items. */
short_text unused_name(const fp_level *level, const char *stem, size_t count, name_finder *find);

/* Whether item `own` of `count` may have this name. Complains if not. */
bool name_is_free(editor *ed, const char *name, size_t own, size_t count, name_finder *find);

#endif
