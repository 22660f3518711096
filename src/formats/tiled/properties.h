/* The custom properties in which an export keeps what Tiled has no place for. */
#ifndef FORMATS_TILED_PROPERTIES_H
#define FORMATS_TILED_PROPERTIES_H

/* On the map: a level file without cells or routes, for its name, rules, terrain and units. */
#define FP_TILED_LEVEL "footpath.level"

/* On a tile: its character in the level. */
#define FP_TILED_SYMBOL "footpath.symbol"

/* On a start. */
#define FP_TILED_ROUTE "footpath.route"
#define FP_TILED_UNIT "footpath.unit"
#define FP_TILED_HEADING "footpath.heading"

/* On a goal. */
#define FP_TILED_ARRIVE "footpath.arrive"
#define FP_TILED_EXPECT "footpath.expect"
#define FP_TILED_MAX_COST "footpath.max_cost"

#endif
