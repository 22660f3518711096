/* Telling a person what a format could not hold. */
#ifndef FORMATS_COMMON_LOSSES_H
#define FORMATS_COMMON_LOSSES_H

#include <footpath/level.h>

/* If `lost`, adds `what` to the list in the message. */
void fp_note_loss(fp_message *message, const char *path, bool lost, const char *what);

/* Notes what every bare map loses: the name, a hex grid, links, unknown keys, and any rules but
 * those that the format's reader assumes. */
void fp_note_setting_losses(fp_message *message, const char *path, const fp_level *level,
                            const fp_rules *assumed);

/* Notes what a format that has one start and one goal loses of the route's level format 2 keys,
 * and of its unit's. */
void fp_note_route_losses(fp_message *message, const char *path, const fp_level *level,
                          const fp_route *route);

bool fp_routes_have_extras(const fp_level *level);
bool fp_links_have_extras(const fp_level *level);

/* Whether a unit on squares moves alike under both. */
bool fp_same_rules(const fp_rules *first, const fp_rules *second);

/* Whether the level has more than the one plain unit that a new level has. */
bool fp_has_own_units(const fp_level *level);

#endif
