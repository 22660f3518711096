/* Places by name: a route's start or goals may name things of the level's source, such as "Player",
 * and are then wherever those things now are.
 *
 * A name is that of a thing, or of its class, in any letter case. If no thing has it, it is a label
 * as the legend's options take one, and each cell with that label is a thing.
 *
 * `origin` is the cell of the import that is the level's 0,0. A function that can run out of memory
 * returns false then. */
#ifndef FORMATS_PLACES_H
#define FORMATS_PLACES_H

#include <formats/import.h>

/* Moves the route's named places to their things. If a name finds none, or one off the map, or a
 * start's finds several, that place stays on the map, `is_lost` is set and `cause` gets a clause.
 */
bool fp_route_find_names(fp_route *route, const fp_import *import, fp_cell origin,
                         fp_message *cause);

/* A name for the thing on this cell of the import, or NULL. It is one that no other thing has, if
 * there is such a name; `count` gets how many have it. */
const char *fp_name_at(const fp_import *import, fp_cell cell, size_t *count);

/* The thing's cell in the import. False if it is off the map. */
bool fp_thing_cell(const fp_import *import, const fp_thing *thing, fp_cell *cell);

/* Puts the name in place of the goal with this index, which has none. Find the names afterwards. */
bool fp_route_attach_goal(fp_route *route, size_t index, const char *name);

/* Puts a bare cell, the route's last goal, in place of the name that gave the goal with this index.
 * That name's other goals go. Without an import, so do all names. */
bool fp_route_detach_goal(fp_route *route, size_t index, const fp_import *import, fp_cell origin);

/* Names each start and single goal that the file's own marks gave, if its mark is the only one so
 * named. The level was just made of the import. */
bool fp_level_attach_own_routes(fp_level *level, const fp_import *import);

/* Whether the level has routes, and no place that is a bare cell. */
bool fp_level_names_every_place(const fp_level *level);

/* Whether the options ask for every level of a project: "*". What follows the star chooses the one
 * to read for now, and is never saved. */
static inline bool fp_is_every_level(const fp_load_options *options) {
    return options->level != NULL && options->level[0] == '*';
}

#endif
