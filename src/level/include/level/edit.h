/* What the programs do to a level and a game does not: copying its parts, changing them and looking
 * them up. Units, routes and links own memory, so `=` on one only borrows. */
#ifndef LEVEL_EDIT_H
#define LEVEL_EDIT_H

#include <footpath/level.h>

/* Copies everything but the map, which is NULL in the copy. fp_level_destroy takes it. */
fp_error fp_level_copy_settings(const fp_level *source, fp_level **level);

/* About how much memory such a copy takes. */
size_t fp_level_settings_bytes(const fp_level *level);

/* Makes the item a copy of `wanted`, which may borrow from it or from anything else. The item may
 * be all zeros. False, and no change, when out of memory. */
bool fp_level_unit_assign(fp_level_unit *unit, const fp_level_unit *wanted);
bool fp_route_assign(fp_route *route, const fp_route *wanted);

/* For an item that was assigned to and is in no level. */
void fp_level_unit_free(fp_level_unit *unit);
void fp_route_free(fp_route *route);

/* Replaces an owned string with a copy of `name`. False, and no change, when out of memory. */
bool fp_level_rename(char **slot, const char *name);

/* These also drop the units' overrides of it. The caller clears its cells or edges. */
void fp_level_remove_terrain(fp_level *level, uint8_t kind);
void fp_level_remove_edge_terrain(fp_level *level, uint8_t kind);

/* The level must have another. Routes of this unit go to the first that remains, and links
 * no longer name it. */
void fp_level_remove_unit(fp_level *level, size_t unit);
void fp_level_remove_route(fp_level *level, size_t route);

/* The index of the item with this name, or the count if there is none. */
size_t fp_level_find_unit(const fp_level *level, const char *name);
size_t fp_level_find_route(const fp_level *level, const char *name);

/* A character that no terrain uses yet, the most legible first; 0 if all are taken. */
uint8_t fp_level_free_kind(const fp_level *level);
uint8_t fp_level_free_edge_kind(const fp_level *level);

/* NULL if the unit pays the level's cost for this kind. */
const fp_cost_override *fp_level_unit_override(const fp_level_unit *unit, uint8_t kind);
void fp_level_unit_set_override(fp_level_unit *unit, uint8_t kind, double cost);
void fp_level_unit_clear_override(fp_level_unit *unit, uint8_t kind);

/* The same for a kind of edge. */
const fp_cost_override *fp_level_unit_edge_override(const fp_level_unit *unit, uint8_t kind);
void fp_level_unit_set_edge_override(fp_level_unit *unit, uint8_t kind, double cost);
void fp_level_unit_clear_edge_override(fp_level_unit *unit, uint8_t kind);

/* Whether it has edge costs, a `climb`, a `drop` or a `climb_cost` that a new unit has not. */
bool fp_level_unit_has_edge_rules(const fp_level_unit *unit);

/* The description as one line, cut to the length of a message. */
fp_message fp_level_description(const fp_level *level);

/* False, and no change, when out of memory. */
bool fp_level_set_description(fp_level *level, const char *text);

/* Gives the unit a shape as fp_shape_named reads it. False, and no change, for a bad name. */
bool fp_level_unit_set_shape(fp_level_unit *unit, fp_grid grid, const char *name);

/* "floor", "wall" or the terrain's name. */
const char *fp_level_kind_name(const fp_level *level, uint8_t kind);

/* "wall", the edge terrain's name, or "edge" for FP_NO_EDGE. */
const char *fp_level_edge_name(const fp_level *level, uint8_t kind);

/* The kind which, set both ways, opens one of an explanation's `clear_edges` to a unit: FP_NO_EDGE,
 * or at a change of height a ramp. If the level has no ramp that the unit can cross, this adds the
 * edge terrain "stairs". 0 if that fails. */
uint8_t fp_level_opening_kind(fp_level *level, size_t unit, fp_edge edge);

/* Whether that is a ramp. */
bool fp_edge_needs_ramp(const fp_level *level, size_t unit, fp_edge edge);

/* Lays the edges and heights of one map over another, with its top left cell at `corner`, which may
 * be off the map. What does not fit is left out. The maps have the same number of sides. */
fp_error fp_copy_edges_and_heights(const fp_map *from, fp_map *to, fp_cell corner);

/* Like fp_unit_cells, with no unit prepared. `cells` has room for FP_MAX_SHAPE_CELLS. */
size_t fp_level_pose_cells(const fp_level *level, size_t unit, fp_pose pose, fp_cell *cells);

/* A link's ends, cost and `two_way` may be set in place; its list of units and `user` may not. */

/* Copies `wanted`, its list of units and its `user`. False, and no change, when out of memory. */
bool fp_level_set_link(fp_level *level, size_t link, const fp_link *wanted);

void fp_level_remove_link(fp_level *level, size_t link);

bool fp_link_is_for(const fp_link *link, size_t unit);

#endif
