/* libfootpath-level: a map with its terrain, units and routes, and the files that hold one. */
#ifndef FOOTPATH_LEVEL_H
#define FOOTPATH_LEVEL_H

#include <footpath/footpath.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FP_MESSAGE_SIZE = 1024,
    FP_SHAPE_NAME_SIZE = 16,
    FP_MAX_TERRAINS = 93, /* printable ASCII, space included, less floor and wall */
    FP_MAX_CELL_SIDES = 6,
    FP_MAX_PLACE_NAME = 200, /* in bytes */
    FP_MAX_UNITS = 1000,
    FP_MAX_ROUTES = 100000,
    FP_MAX_ROUTE_CELLS = 100000 /* of each of a route's lists of cells */
};

/* UTF-8 text for a person. An error is one line that names the file, the place and the cause. */
typedef struct fp_message {
    char text[FP_MESSAGE_SIZE];
} fp_message;

/* Every string below is UTF-8, allocated with malloc and owned by the level. A `name` is never
 * NULL. A `user` is NULL, or the JSON text of the value that the file has under "user" in that
 * object, which a save writes back. */

/* What a character of the map stands for, or one of its edges. */
typedef struct fp_terrain {
    uint8_t kind; /* its character in the map; never floor or wall */
    char *name;
    double cost;    /* or FP_IMPASSABLE; for an edge, or FP_SHUT */
    bool has_color; /* if not, a viewer picks one */
    uint32_t color; /* 0xRRGGBB */
    /* In a linked level: the labels of the source that make it, with commas between them, or NULL;
     * and whether its cost is the level's to save, and not the source's. */
    char *labels;
    bool has_own_cost;
    bool ramp;   /* only for an edge: it lifts the limits of `climb` and `drop`, as stairs do */
    bool opaque; /* it blocks sight */
    char *user;
} fp_terrain;

typedef struct fp_cost_override {
    uint8_t kind; /* floor, wall or a declared terrain */
    double cost;  /* as in fp_terrain */
} fp_cost_override;

typedef struct fp_level_unit {
    char *name;
    char shape_name[FP_SHAPE_NAME_SIZE]; /* as fp_shape_named takes it; empty to use `shape` */
    fp_shape shape;
    bool turns;
    double turn_cost;
    fp_cost_override overrides[FP_MAX_TERRAINS + 2], edge_overrides[FP_MAX_TERRAINS + 2];
    size_t override_count, edge_override_count;
    /* As in fp_unit_def. */
    fp_facing facing;
    int32_t turn_run;
    bool fixed_shape;
    int32_t climb, drop;
    double climb_cost;
    double points;
    bool overspend;
    char *user, *facing_user;
} fp_level_unit;

typedef enum fp_expect { FP_EXPECT_PATH, FP_EXPECT_NO_PATH } fp_expect;

/* How a route is searched when it is shown or solved. The fields are those of fp_query. */
typedef struct fp_search_settings {
    fp_algorithm algorithm;
    fp_heuristic heuristic;
    double weight;
    fp_ties ties;
} fp_search_settings;

typedef struct fp_route {
    char *name;
    char *group; /* NULL or a name, never empty. Routes with the same one set off together. */
    size_t unit; /* an index into the level's units */
    fp_pose start;
    /* As in fp_query. The level owns the lists. If there are `goals`, `goal` is the first. */
    fp_cell goal;
    fp_cell *goals;
    size_t goal_count;
    int32_t range;
    bool has_goal_heading;
    int32_t goal_heading;
    fp_arrive arrive;
    bool sight;
    fp_cell *blocked, *halt, *pass;
    fp_extra *extra;
    size_t blocked_count, halt_count, pass_count, extra_count;
    /* In a linked level, places may be named: each text is NULL, or says which things of the source
     * gave the cells above. A newline ends each of the goals' names, and their cells come first. */
    char *start_name, *goal_names;
    size_t named_goals;
    bool is_lost; /* a name did not find its place, so the route never holds */
    /* What a check holds it to. */
    bool each; /* it tries every goal by itself */
    fp_expect expect;
    bool has_min_cost, has_max_cost;
    double min_cost, max_cost;
    bool has_search;
    fp_search_settings search;
    char *user, *search_user;
} fp_route;

/* The texts are the legend, which says what the labelled cells of a map in another format mean.
 * Each is NULL if not given, or a list with commas, as the option of footpath-cli takes it. */
typedef struct fp_load_options {
    /* The walls, in place of the usual choice: layer names, and labels such as "7,14,20-25". */
    const char *wall_layers;
    const char *wall_tiles;
    const char *wall_property; /* also in place of the usual choice: what has it true is a wall */
    const char *floor_tiles;   /* labels that are never walls */
    const char *ignore_layers; /* layers with no walls and no terrain */
    const char *tile_costs;    /* such as "3=2.5,7=4" */
    const char *level;         /* of a project: a name, or a number from 1 */
    const char *accept;        /* warnings that the map is right in spite of, such as "no-walls" */
    /* Reads the cells as this grid, whatever the file says. The 5s of a digit map then make a
     * footprint on that grid. */
    bool has_grid;
    fp_grid grid;
} fp_load_options;

/* Where a level of an LDtk project lies in its world, in pixels. All zeros if it has no place. */
typedef struct fp_world_box {
    int32_t x, y, width, height;
} fp_world_box;

/* The file that a linked level takes its cells from. The level owns all of this. */
typedef struct fp_level_source {
    char *file; /* as the level file named it; may be empty */
    char *path; /* absolute; a save names it from where the level goes */
    fp_load_options options;
    bool has_origin;
    fp_cell origin;    /* the source's own coordinates of the level's cell 0,0 */
    int32_t cell_size; /* in the source's pixels, where that can change; or 0 */
    fp_world_box world_box;
    char *user;
} fp_level_source;

/* A level always has a map and at least one unit. */
typedef struct fp_level {
    char *name, *description; /* never NULL, but may be empty */
    fp_map *map;              /* with its edges and heights */
    fp_rules rules;
    fp_terrain terrains[FP_MAX_TERRAINS], edge_terrains[FP_MAX_TERRAINS];
    size_t terrain_count, edge_terrain_count;
    fp_level_unit *units;
    size_t unit_count;
    fp_link *links; /* the level owns their `user` and their `units`, which index its own */
    size_t link_count;
    fp_route *routes;
    size_t route_count;
    fp_level_source *source; /* if not NULL, a level file is saved with this in place of the map */
    char *user;
    char *edges_user[2][FP_MAX_CELL_SIDES]; /* of the file's "edges", by fp_ways and side */
} fp_level;

/* All floor, the default rules, one 1x1 unit named "unit", no routes. */
FP_LEVEL_API fp_error fp_level_create(fp_grid grid, int32_t width, int32_t height,
                                      fp_level **level);
FP_LEVEL_API fp_error fp_level_copy(const fp_level *source, fp_level **level);
FP_LEVEL_API void fp_level_destroy(fp_level *level);

/* Drops the source, so that the cells are the level's own and are saved with it. */
FP_LEVEL_API void fp_level_unlink(fp_level *level);

/* Each appends an item with the defaults of the level file and a copy of the name, or returns
 * NULL when out of memory or past the limit. Earlier pointers to units or routes become invalid. */
FP_LEVEL_API fp_terrain *fp_level_add_terrain(fp_level *level, uint8_t kind, const char *name);
FP_LEVEL_API fp_terrain *fp_level_add_edge_terrain(fp_level *level, uint8_t kind, const char *name);
FP_LEVEL_API fp_level_unit *fp_level_add_unit(fp_level *level, const char *name);
FP_LEVEL_API fp_route *fp_level_add_route(fp_level *level, const char *name);

/* Appends a copy of the link, its list of units and its `user`. False when out of memory or past
 * FP_MAX_LINKS. */
FP_LEVEL_API bool fp_level_add_link(fp_level *level, const fp_link *link);

/* NULL for floor, wall and undeclared kinds. */
FP_LEVEL_API const fp_terrain *fp_level_terrain(const fp_level *level, uint8_t kind);
FP_LEVEL_API const fp_terrain *fp_level_edge_terrain(const fp_level *level, uint8_t kind);

/* What fp_unit_create and fp_search_begin need for a unit and a route of the level. The query
 * finds the cheapest path, whatever the route's `search` is. Both borrow the level's lists, so
 * they are valid until it changes. */
FP_LEVEL_API fp_unit_def fp_level_unit_def(const fp_level *level, size_t unit);
FP_LEVEL_API fp_query fp_route_query(const fp_route *route);

/* The same definition, written in place as by fp_unit_def_init. */
FP_LEVEL_API void fp_level_unit_def_init(const fp_level *level, size_t unit, fp_unit_def *def);

/* The same query with the route's own search settings, which may find a dearer path. */
FP_LEVEL_API fp_query fp_route_search_query(const fp_route *route);

/* Whether a search that ended so meets the route's `expect`, `min_cost` and `max_cost`. A route
 * that has a goal on a wall and no `range` never holds, since that is taken for a slip. */
FP_LEVEL_API bool fp_route_holds(const fp_level *level, const fp_route *route, fp_status status,
                                 double cost);

/* The extension chooses the format. `options` may be NULL. On failure `message` is the error; on
 * success it is empty or a warning. */
FP_LEVEL_API bool fp_level_load(const char *path, const fp_load_options *options, fp_level **level,
                                fp_message *message);

/* The same for a file's bytes, which need no NUL after them. `name` stands for its path: it has the
 * extension, appears in messages, and is where a tileset or other file that it names is looked for.
 */
FP_LEVEL_API bool fp_level_load_memory(const char *name, const void *bytes, size_t size,
                                       const fp_load_options *options, fp_level **level,
                                       fp_message *message);

/* Replaces the file whole or not at all. On success `message` is empty, or says what the format
 * could not hold. A map whose cells have costs of their own is refused. */
FP_LEVEL_API bool fp_level_save(const fp_level *level, const char *path, fp_message *message);

/* The same into memory, with a NUL after the bytes; `name` has the extension. A linked level is
 * written with its cells. Free the bytes with fp_level_free_bytes. */
FP_LEVEL_API bool fp_level_save_memory(const fp_level *level, const char *name, char **bytes,
                                       size_t *size, fp_message *message);
FP_LEVEL_API void fp_level_free_bytes(char *bytes);

#ifdef __cplusplus
}
#endif

#endif
