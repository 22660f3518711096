/* Making, growing and freeing a level, and handing its parts to the engine. */
#include <footpath/level.h>

#include <level/edit.h>
#include <level/route.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

/* An array's capacity is its count rounded up to a power of two, so appending is linear in all. */
static void *with_room(void *items, size_t count, size_t item_size) {
    const bool full = (count & (count - 1)) == 0;
    return full ? realloc(items, (count == 0 ? 1 : 2 * count) * item_size) : items;
}

static const fp_terrain *find_terrain(const fp_terrain *terrains, size_t count, uint8_t kind) {
    for (size_t i = 0; i < count; i++) {
        if (terrains[i].kind == kind) {
            return &terrains[i];
        }
    }
    return NULL;
}

const fp_terrain *fp_level_terrain(const fp_level *level, uint8_t kind) {
    return find_terrain(level->terrains, level->terrain_count, kind);
}

const fp_terrain *fp_level_edge_terrain(const fp_level *level, uint8_t kind) {
    return find_terrain(level->edge_terrains, level->edge_terrain_count, kind);
}

static fp_terrain *add_terrain(fp_terrain *terrains, size_t *count, uint8_t kind, const char *name,
                               double cost) {
    if (kind < ' ' || kind > '~' || kind == FP_FLOOR || kind == FP_WALL ||
        find_terrain(terrains, *count, kind) != NULL) {
        return NULL;
    }
    terrains[*count] = (fp_terrain){.kind = kind, .name = fp_string_copy(name), .cost = cost};
    return terrains[*count].name == NULL ? NULL : &terrains[(*count)++];
}

fp_terrain *fp_level_add_terrain(fp_level *level, uint8_t kind, const char *name) {
    return add_terrain(level->terrains, &level->terrain_count, kind, name, 1);
}

fp_terrain *fp_level_add_edge_terrain(fp_level *level, uint8_t kind, const char *name) {
    return add_terrain(level->edge_terrains, &level->edge_terrain_count, kind, name, 0);
}

fp_level_unit *fp_level_add_unit(fp_level *level, const char *name) {
    const size_t count = level->unit_count;
    char *copy = count < FP_MAX_UNITS ? fp_string_copy(name) : NULL;
    fp_level_unit *units = copy == NULL ? NULL : with_room(level->units, count, sizeof *units);
    if (units == NULL) {
        free(copy);
        return NULL;
    }
    units[count] = (fp_level_unit){.name = copy, .shape_name = "1x1", .climb = 1, .drop = 1};
    level->units = units;
    return &units[level->unit_count++];
}

fp_route *fp_level_add_route(fp_level *level, const char *name) {
    const size_t count = level->route_count;
    char *copy = count < FP_MAX_ROUTES ? fp_string_copy(name) : NULL;
    fp_route *routes = copy == NULL ? NULL : with_room(level->routes, count, sizeof *routes);
    if (routes == NULL) {
        free(copy);
        return NULL;
    }
    routes[count] = (fp_route){.name = copy, .arrive = FP_ARRIVE_COVER, .expect = FP_EXPECT_PATH};
    level->routes = routes;
    return &routes[level->route_count++];
}

bool fp_level_add_link(fp_level *level, const fp_link *link) {
    const size_t count = level->link_count;
    const fp_link wanted = *link; /* it may be one of those that are about to move */
    fp_link *links = count < FP_MAX_LINKS ? with_room(level->links, count, sizeof *links) : NULL;
    if (links == NULL) {
        return false;
    }
    level->links = links;
    links[count] = (fp_link){.units = NULL};
    const bool added = fp_level_set_link(level, count, &wanted);
    level->link_count += added;
    return added;
}

/* Sets `*level` if there was no error, and otherwise frees what was built. */
static fp_error deliver(fp_error error, fp_level *built, fp_level **level) {
    if (error == FP_OK) {
        *level = built;
    } else {
        fp_level_destroy(built);
    }
    return error;
}

fp_error fp_level_create(fp_grid grid, int32_t width, int32_t height, fp_level **level) {
    fp_level *made = calloc(1, sizeof *made);
    if (made == NULL || !fp_level_rename(&made->name, "") ||
        !fp_level_rename(&made->description, "") || fp_level_add_unit(made, "unit") == NULL) {
        return deliver(FP_ERROR_MEMORY, made, level);
    }
    made->rules = fp_default_rules();
    return deliver(fp_map_create(grid, width, height, &made->map), made, level);
}

fp_error fp_level_copy(const fp_level *source, fp_level **level) {
    fp_level *copy = NULL;
    fp_error error = fp_level_copy_settings(source, &copy);
    if (error == FP_OK) {
        error = fp_map_copy(source->map, fp_map_grid(source->map), &copy->map);
    }
    return deliver(error, copy, level);
}

void fp_level_destroy(fp_level *level) {
    if (level == NULL) {
        return;
    }
    for (size_t i = 0; i < level->terrain_count; i++) {
        free(level->terrains[i].name);
        free(level->terrains[i].user);
    }
    for (size_t i = 0; i < level->edge_terrain_count; i++) {
        free(level->edge_terrains[i].name);
        free(level->edge_terrains[i].user);
    }
    for (size_t side = 0; side < FP_MAX_CELL_SIDES; side++) {
        free(level->edges_user[FP_BOTH_WAYS][side]);
        free(level->edges_user[FP_ONE_WAY][side]);
    }
    for (size_t i = 0; i < level->unit_count; i++) {
        fp_level_unit_free(&level->units[i]);
    }
    while (level->route_count > 0) {
        fp_level_remove_route(level, level->route_count - 1);
    }
    while (level->link_count > 0) {
        fp_level_remove_link(level, level->link_count - 1);
    }
    fp_level_unlink(level);
    fp_map_destroy(level->map);
    free(level->links);
    free(level->units);
    free(level->routes);
    free(level->name);
    free(level->description);
    free(level->user);
    free(level);
}

fp_unit_def fp_level_unit_def(const fp_level *level, size_t unit) {
    const fp_level_unit *source = &level->units[unit];
    fp_unit_def def = fp_default_unit_def();
    def.rules = level->rules;
    def.turns = source->turns;
    def.turn_cost = source->turn_cost;
    def.facing = source->facing;
    def.turn_run = source->turn_run;
    def.fixed_shape = source->fixed_shape;
    def.climb = source->climb;
    def.drop = source->drop;
    def.climb_cost = source->climb_cost;
    def.points = source->points;
    def.overspend = source->overspend;
    def.links = level->links;
    def.link_count = level->link_count;
    def.id = unit;
    /* A name is read anew each time, because a disc depends on the grid. */
    if (source->shape_name[0] == '\0' ||
        fp_shape_named(fp_map_grid(level->map), source->shape_name, &def.shape) != FP_OK) {
        def.shape = source->shape;
    }
    for (size_t i = 0; i < level->terrain_count; i++) {
        def.costs[level->terrains[i].kind] = level->terrains[i].cost;
        def.opacity.cells[level->terrains[i].kind] = level->terrains[i].opaque;
    }
    for (size_t i = 0; i < source->override_count; i++) {
        def.costs[source->overrides[i].kind] = source->overrides[i].cost;
    }
    for (size_t i = 0; i < level->edge_terrain_count; i++) {
        def.edge_costs[level->edge_terrains[i].kind] = level->edge_terrains[i].cost;
        def.ramps[level->edge_terrains[i].kind] = level->edge_terrains[i].ramp;
        def.opacity.edges[level->edge_terrains[i].kind] = level->edge_terrains[i].opaque;
    }
    for (size_t i = 0; i < source->edge_override_count; i++) {
        def.edge_costs[source->edge_overrides[i].kind] = source->edge_overrides[i].cost;
    }
    return def;
}

void fp_level_unit_def_init(const fp_level *level, size_t unit, fp_unit_def *def) {
    *def = fp_level_unit_def(level, unit);
}

fp_query fp_route_query(const fp_route *route) {
    fp_query query = fp_default_query(route->start.cell, route->goal);
    query.start = route->start;
    query.arrive = route->arrive;
    query.goals = route->goals;
    query.goal_count = route->goal_count;
    query.range = route->range;
    query.has_goal_heading = route->has_goal_heading;
    query.goal_heading = route->goal_heading;
    query.blocked = route->blocked;
    query.blocked_count = route->blocked_count;
    query.sight = route->sight;
    query.halt = route->halt;
    query.halt_count = route->halt_count;
    query.pass = route->pass;
    query.pass_count = route->pass_count;
    query.extra = route->extra;
    query.extra_count = route->extra_count;
    return query;
}

fp_query fp_route_search_query(const fp_route *route) {
    fp_query query = fp_route_query(route);
    const fp_search_settings settings = fp_route_search(route);
    fp_query_set_search(&query, &settings);
    return query;
}

bool fp_route_holds(const fp_level *level, const fp_route *route, fp_status status, double cost) {
    if (route->is_lost || fp_route_goal_on_wall(level, route) != NULL) {
        return false;
    }
    if (route->expect == FP_EXPECT_NO_PATH) {
        return status == FP_STATUS_NO_PATH || status == FP_STATUS_GOAL_BLOCKED;
    }
    /* Costs are right to a relative 1e-6, and a path of exactly the limit must pass. */
    return status == FP_STATUS_FOUND &&
           (!route->has_min_cost || cost >= route->min_cost * (1 - 1e-6)) &&
           (!route->has_max_cost || cost <= route->max_cost * (1 + 1e-6));
}
