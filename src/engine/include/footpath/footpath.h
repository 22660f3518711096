/* libfootpath: exact pathfinding for units of any footprint, on squares and hexes.
 *
 * Make a map, create a unit on it, and call fp_find_path. The library keeps no global
 * state and never prints or exits. Any number of threads may search one map and its units, each
 * with its own fp_search, as long as none edits the map, changes an occupant, or creates, restarts
 * or destroys a unit or a preparation on it. */
#ifndef FOOTPATH_FOOTPATH_H
#define FOOTPATH_FOOTPATH_H

#include <footpath/algorithm.h>
#include <footpath/allocator.h>
#include <footpath/crowd.h>
#include <footpath/edge.h>
#include <footpath/error.h>
#include <footpath/explain.h>
#include <footpath/export.h>
#include <footpath/find.h>
#include <footpath/flow.h>
#include <footpath/grid.h>
#include <footpath/inspect.h>
#include <footpath/map.h>
#include <footpath/occupant.h>
#include <footpath/plan.h>
#include <footpath/point.h>
#include <footpath/preparation.h>
#include <footpath/search.h>
#include <footpath/shape.h>
#include <footpath/sight.h>
#include <footpath/unit.h>
#include <footpath/version.h>

#endif
