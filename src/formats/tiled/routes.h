/* Routes and links in a Tiled map. Markers are the objects that stand for one cell: starts, goals,
 * listed cells and the ends of links. Custom properties hold what Tiled has no place for. */
#ifndef FORMATS_TILED_ROUTES_H
#define FORMATS_TILED_ROUTES_H

#include "tiled/objects.h"

#include <level/route.h>

/* On the map: a level file without cells or routes, for its name, rules, terrain and units. */
#define FP_TILED_LEVEL "footpath.level"

/* On a start. */
#define FP_TILED_ROUTE "footpath.route"
#define FP_TILED_UNIT "footpath.unit"
#define FP_TILED_GROUP "footpath.group"
#define FP_TILED_HEADING "footpath.heading"
#define FP_TILED_ALGORITHM "footpath.algorithm"
#define FP_TILED_HEURISTIC "footpath.heuristic"
#define FP_TILED_WEIGHT "footpath.weight"
#define FP_TILED_TIES "footpath.ties"

/* On a goal. */
#define FP_TILED_ARRIVE "footpath.arrive"
#define FP_TILED_EXPECT "footpath.expect"
#define FP_TILED_MAX_COST "footpath.max_cost"
#define FP_TILED_MIN_COST "footpath.min_cost"
#define FP_TILED_RANGE "footpath.range"
#define FP_TILED_GOAL_HEADING "footpath.goal_heading"
#define FP_TILED_SIGHT "footpath.sight"

/* On a route's further goal, and on a cell of one of its lists: the route's name. */
#define FP_TILED_GOAL_OF "footpath.goal_of"
#define FP_TILED_BLOCKED_FOR "footpath.blocked_for"
#define FP_TILED_HALT_FOR "footpath.halt_for"
#define FP_TILED_PASS_FOR "footpath.pass_for"
#define FP_TILED_EXTRA_FOR "footpath.extra_for"

/* Beside the last of those: the cost. */
#define FP_TILED_EXTRA "footpath.extra"

/* Which of them stands for a list. */
const char *fp_tiled_list_property(fp_route_list list);

/* On the object where a link begins. It names the one where it ends, so Tiled draws an arrow. */
#define FP_TILED_LINK_TO "footpath.link_to"
#define FP_TILED_LINK_COST "footpath.cost"
#define FP_TILED_TWO_WAY "footpath.two_way"
#define FP_TILED_LINK_UNITS "footpath.units"

typedef struct fp_tiled_markers {
    fp_tiled_node map;
    const fp_tiled_frame *frame;
    const fp_tiled_layers *layers;
    const fp_tiled_tilesets *tilesets;
    fp_level *level;
} fp_tiled_markers;

typedef struct fp_tiled_marker {
    const fp_tiled_markers *all;
    const fp_tiled_layer *layer;
    fp_tiled_object object;
} fp_tiled_marker;

/* Visits every object, in the order of the file, until the reader fails. */
void fp_tiled_visit_markers(const fp_tiled_markers *all,
                            void visit(void *context, const fp_tiled_marker *marker),
                            void *context);

void fp_tiled_read_routes(fp_tiled_node map, const fp_tiled_frame *frame,
                          const fp_tiled_layers *layers, const fp_tiled_tilesets *tilesets,
                          fp_level *level);

/* Fails if a property that is meant as one of these is misspelt or misplaced. Also gives the import
 * the names of all that are true or false. */
void fp_tiled_check_properties(const fp_tiled_markers *all);

#endif
