/* A unit is a footprint prepared on a map: it knows where it fits, and follows edits. */
#ifndef FOOTPATH_UNIT_H
#define FOOTPATH_UNIT_H

#include <footpath/shape.h>
#include <footpath/sight.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FP_IMPASSABLE 0.0
#define FP_SHUT (-1.0)
#define FP_MIN_COST 0.01
#define FP_MAX_COST 1000000.0
#define FP_MIN_LENGTH 0.001
#define FP_MAX_LENGTH 1000000.0
#define FP_MAX_FACTOR 1000.0

enum { FP_MAX_TURN_RUN = 16, FP_MAX_LINKS = 10000 };

/* How many of the two poses beside a diagonal step may be blocked: none, one or both. */
typedef enum fp_corners { FP_CORNERS_NEVER, FP_CORNERS_ONE, FP_CORNERS_ALWAYS } fp_corners;

/* Hexes use only `straight`. */
typedef struct fp_rules {
    int32_t moves; /* 4 or 8 */
    fp_corners corners;
    double straight; /* FP_MIN_LENGTH to FP_MAX_LENGTH */
    double diagonal; /* 1 to 2 times straight */
} fp_rules;

/* What a step's cost is multiplied by, by its angle to the heading: 1 to FP_MAX_FACTOR, or 0 to
 * forbid it. Forward is 1. Heading k faces the offset [1, 0] turned k times. */
typedef struct fp_facing {
    bool enabled;    /* if not, the unit steps any way and the rest is not read */
    double veer;     /* 45 degrees off the heading on squares, 60 on hexes */
    double sideways; /* any step that is not forward, a veer or reverse */
    double reverse;  /* straight back */
} fp_facing;

/* Takes the anchor from one cell to another, keeping the heading. The new pose must fit. */
typedef struct fp_link {
    fp_cell from, to;
    double cost; /* 0 to FP_MAX_LENGTH */
    bool two_way;
    const size_t *units; /* the `id` of each unit that may take it; NULL for every unit */
    size_t unit_count;
    const char *user; /* the caller's own text, or NULL; the engine never reads it */
} fp_link;

typedef struct fp_unit_def {
    fp_shape shape;
    fp_rules rules;
    /* By terrain kind: FP_MIN_COST to FP_MAX_COST, or FP_IMPASSABLE. A step costs its length
     * times the highest cost under the new pose: see also fp_map_write_costs. */
    double costs[FP_KINDS];
    bool turns;
    double turn_cost; /* 0 to FP_MAX_LENGTH; read only if the unit turns */

    fp_facing facing;
    /* 0 to FP_MAX_TURN_RUN: a turn comes straight after this many steps, all forward or all
     * reverse. */
    int32_t turn_run;
    bool fixed_shape; /* the footprint is the same at every heading, and a turn sweeps nothing */

    /* The map's links, at most FP_MAX_LINKS. Include those for other units, so that an explanation
     * can name them. */
    const fp_link *links;
    size_t link_count;
    size_t id; /* what a link's `units` calls this unit */

    /* By edge kind (see edge.h): what crossing adds to a step, 0 to FP_MAX_LENGTH, or FP_SHUT.
     * FP_NO_EDGE is always open and adds nothing. */
    double edge_costs[FP_KINDS];
    /* The most levels that a step may rise and fall: 0 to FP_MAX_HEIGHT, which is no limit. */
    int32_t climb, drop;
    double climb_cost; /* added for each level climbed: 0 to FP_MAX_LENGTH */
    /* By edge kind, but for FP_NO_EDGE: stairs and ladders, which `climb` and `drop` do not limit.
     */
    bool ramps[FP_KINDS];

    fp_opacity opacity; /* for a query with `sight` */

    /* What the unit may spend in a round (a game's "turn"): FP_MIN_LENGTH to FP_MAX_LENGTH, or 0
     * for one endless round. A move needs enough points left. A round may end after any move, and
     * what is left is lost. A path then costs `points` for each round but the last, plus what the
     * last has spent. A sum within one part in 1e11 of the points is all of them, so 0.1 three
     * times fits 0.3. Not with a `turn_run`. */
    double points;
    bool overspend; /* any points left are enough for one more move, which spends them all */
} fp_unit_def;

/* A unit without facing makes only FP_MOVE_STEP steps; for one with it, that is forward. */
typedef enum fp_move_kind {
    FP_MOVE_NONE, /* what leads to the start */
    FP_MOVE_STEP,
    FP_MOVE_VEER,
    FP_MOVE_SIDEWAYS,
    FP_MOVE_REVERSE,
    FP_MOVE_TURN_RIGHT,
    FP_MOVE_TURN_LEFT,
    FP_MOVE_LINK,
    FP_MOVE_JUMP /* only among the successors of jump point search */
} fp_move_kind;

typedef struct fp_move {
    fp_move_kind kind;
    fp_pose to;
    double cost;
    /* A unit with a turn_run makes the run and the turn as one move, whose cost includes both.
     * This is then the number of steps, negative in reverse. A path lists them apart, with 0. */
    int32_t run;
    size_t link; /* for FP_MOVE_LINK, its index in the definition's `links` */
} fp_move;

typedef struct fp_unit fp_unit;

/* 8 moves, no cut corners, lengths 1 and the root of 2. */
FP_API fp_rules fp_default_rules(void);

/* One cell, the default rules, no turning; floor costs 1 and all else is impassable. Every kind
 * of edge is shut, and it climbs and drops one level for nothing. Only FP_WALL is opaque. */
FP_API fp_unit_def fp_default_unit_def(void);

/* The same, written in place. A definition takes some 5 KB, which a binding to another language may
 * be unable to receive by value; every other call takes or gives one by pointer. */
FP_API void fp_unit_def_init(fp_unit_def *def);

/* The map must outlive the unit. The definition is copied, and so are its links. */
FP_API fp_error fp_unit_create(fp_map *map, const fp_unit_def *def, fp_unit **unit);

/* The same for the default definition with a shape that fp_shape_named takes, such as "2x2". */
FP_API fp_error fp_unit_create_shaped(fp_map *map, const char *shape, fp_unit **unit);
FP_API void fp_unit_destroy(fp_unit *unit);

FP_API const fp_map *fp_unit_map(const fp_unit *unit);
FP_API const fp_unit_def *fp_unit_definition(const fp_unit *unit);

/* Whether every cell under the pose is on the map and passable, with no edge between two of them
 * shut both ways. Takes any pose. */
FP_API bool fp_unit_fits(const fp_unit *unit, fp_pose pose);

/* Writes up to `capacity` of the cells under a pose, those off the map too, and returns how many
 * there are. */
FP_API size_t fp_unit_cells(const fp_unit *unit, fp_pose pose, fp_cell *cells, size_t capacity);

/* Writes up to `capacity` of the legal moves from a pose, and returns how many there are: none if
 * it does not fit. They come in the order steps, turns, links. */
FP_API size_t fp_unit_moves(const fp_unit *unit, fp_pose pose, fp_move *moves, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
