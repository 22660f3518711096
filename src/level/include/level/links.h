/* Changing a level's links. Ends, cost and `two_way` may be set in place; a list of units may not.
 */
#ifndef LEVEL_LINKS_H
#define LEVEL_LINKS_H

#include <footpath/level.h>

/* Copies `wanted`, its list of units and its `user`. False, and no change, when out of memory. */
bool fp_level_set_link(fp_level *level, size_t link, const fp_link *wanted);

void fp_level_remove_link(fp_level *level, size_t link);

bool fp_link_is_for(const fp_link *link, size_t unit);

/* For a unit that is being removed. A link that was for it alone stays, for no unit. */
void fp_level_unlink_unit(fp_level *level, size_t unit);

#endif
