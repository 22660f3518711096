/* Copying a level's settings, and changing its terrain, units and links. */
#include <level/edit.h>

#include <engine/boxes.h>
#include <level/message.h>
#include <level/source.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

/* NULL for no bytes. A failure clears `whole`, so that a copy is checked once, at its end. */
static void *duplicate(const void *bytes, size_t size, bool *whole) {
    void *copy = size == 0 ? NULL : malloc(size);
    *whole &= copy != NULL || size == 0;
    return copy == NULL ? NULL : memcpy(copy, bytes, size);
}

static char *duplicate_text(const char *text, bool *whole) {
    return text == NULL ? NULL : duplicate(text, strlen(text) + 1, whole);
}

void fp_level_unit_free(fp_level_unit *unit) {
    free(unit->name);
    free(unit->user);
    free(unit->facing_user);
}

bool fp_level_unit_assign(fp_level_unit *unit, const fp_level_unit *wanted) {
    bool whole = true;
    fp_level_unit copy = *wanted;
    copy.name = duplicate_text(wanted->name, &whole);
    copy.user = duplicate_text(wanted->user, &whole);
    copy.facing_user = duplicate_text(wanted->facing_user, &whole);
    fp_level_unit_free(whole ? unit : &copy);
    if (whole) {
        *unit = copy;
    }
    return whole;
}

void fp_route_free(fp_route *route) {
    free(route->name);
    free(route->group);
    free(route->user);
    free(route->search_user);
    free(route->start_name);
    free(route->goal_names);
    free(route->goals);
    free(route->blocked);
    free(route->halt);
    free(route->pass);
    free(route->extra);
}

bool fp_route_assign(fp_route *route, const fp_route *wanted) {
    bool whole = true;
    fp_route copy = *wanted;
    copy.name = duplicate_text(wanted->name, &whole);
    copy.user = duplicate_text(wanted->user, &whole);
    copy.group = duplicate_text(wanted->group, &whole);
    copy.search_user = duplicate_text(wanted->search_user, &whole);
    copy.start_name = duplicate_text(wanted->start_name, &whole);
    copy.goal_names = duplicate_text(wanted->goal_names, &whole);
    copy.goals = duplicate(wanted->goals, wanted->goal_count * sizeof(fp_cell), &whole);
    copy.blocked = duplicate(wanted->blocked, wanted->blocked_count * sizeof(fp_cell), &whole);
    copy.halt = duplicate(wanted->halt, wanted->halt_count * sizeof(fp_cell), &whole);
    copy.pass = duplicate(wanted->pass, wanted->pass_count * sizeof(fp_cell), &whole);
    copy.extra = duplicate(wanted->extra, wanted->extra_count * sizeof(fp_extra), &whole);
    fp_route_free(whole ? route : &copy);
    if (whole) {
        *route = copy;
    }
    return whole;
}

static void copy_terrains(fp_terrain *copies, const fp_terrain *terrains, size_t count,
                          bool *whole) {
    for (size_t i = 0; i < count; i++) {
        copies[i] = terrains[i];
        copies[i].name = duplicate_text(terrains[i].name, whole);
        copies[i].labels = duplicate_text(terrains[i].labels, whole);
        copies[i].user = duplicate_text(terrains[i].user, whole);
    }
}

fp_error fp_level_copy_settings(const fp_level *source, fp_level **level) {
    fp_level *copy = calloc(1, sizeof *copy);
    if (copy == NULL) {
        return FP_ERROR_MEMORY;
    }
    bool whole = source->source == NULL || fp_level_set_source(copy, source->source);
    copy->rules = source->rules;
    copy->name = duplicate_text(source->name, &whole);
    copy->description = duplicate_text(source->description, &whole);
    copy->user = duplicate_text(source->user, &whole);
    copy->terrain_count = source->terrain_count;
    copy->edge_terrain_count = source->edge_terrain_count;
    copy_terrains(copy->terrains, source->terrains, source->terrain_count, &whole);
    copy_terrains(copy->edge_terrains, source->edge_terrains, source->edge_terrain_count, &whole);
    for (size_t ways = 0; ways < 2; ways++) {
        for (size_t side = 0; side < FP_MAX_CELL_SIDES; side++) {
            copy->edges_user[ways][side] = duplicate_text(source->edges_user[ways][side], &whole);
        }
    }
    for (size_t i = 0; whole && i < source->unit_count; i++) {
        fp_level_unit *unit = fp_level_add_unit(copy, "");
        whole = unit != NULL && fp_level_unit_assign(unit, &source->units[i]);
    }
    for (size_t i = 0; whole && i < source->route_count; i++) {
        fp_route *route = fp_level_add_route(copy, "");
        whole = route != NULL && fp_route_assign(route, &source->routes[i]);
    }
    for (size_t i = 0; whole && i < source->link_count; i++) {
        whole = fp_level_add_link(copy, &source->links[i]);
    }
    if (!whole) {
        fp_level_destroy(copy);
        return FP_ERROR_MEMORY;
    }
    *level = copy;
    return FP_OK;
}

static size_t block_bytes(size_t size) {
    const size_t allocation_overhead = 24;
    return size == 0 ? 0 : size + allocation_overhead;
}

static size_t text_bytes(const char *text) {
    return text == NULL ? 0 : block_bytes(strlen(text) + 1);
}

static size_t terrain_bytes(const fp_terrain *terrains, size_t count) {
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        bytes += text_bytes(terrains[i].name) + text_bytes(terrains[i].labels) +
                 text_bytes(terrains[i].user);
    }
    return bytes;
}

size_t fp_level_settings_bytes(const fp_level *level) {
    size_t bytes = sizeof *level + text_bytes(level->name) + text_bytes(level->description) +
                   text_bytes(level->user) + terrain_bytes(level->terrains, level->terrain_count) +
                   terrain_bytes(level->edge_terrains, level->edge_terrain_count);
    for (size_t side = 0; side < FP_MAX_CELL_SIDES; side++) {
        bytes += text_bytes(level->edges_user[FP_BOTH_WAYS][side]) +
                 text_bytes(level->edges_user[FP_ONE_WAY][side]);
    }
    for (size_t i = 0; i < level->unit_count; i++) {
        const fp_level_unit *unit = &level->units[i];
        bytes += sizeof *unit + text_bytes(unit->name) + text_bytes(unit->user) +
                 text_bytes(unit->facing_user);
    }
    for (size_t i = 0; i < level->route_count; i++) {
        const fp_route *route = &level->routes[i];
        bytes += sizeof *route + text_bytes(route->name) + text_bytes(route->group) +
                 text_bytes(route->user) + text_bytes(route->search_user) +
                 text_bytes(route->start_name) + text_bytes(route->goal_names) +
                 block_bytes(route->goal_count * sizeof(fp_cell)) +
                 block_bytes(route->blocked_count * sizeof(fp_cell)) +
                 block_bytes(route->halt_count * sizeof(fp_cell)) +
                 block_bytes(route->pass_count * sizeof(fp_cell)) +
                 block_bytes(route->extra_count * sizeof(fp_extra));
    }
    for (size_t i = 0; i < level->link_count; i++) {
        bytes += sizeof(fp_link) + text_bytes(level->links[i].user) +
                 block_bytes(level->links[i].unit_count * sizeof(size_t));
    }
    return bytes;
}

/* The engine's struct only borrows a link's list and text, but the level allocated them. */
static void *owned(const void *member) {
    const union {
        const void *borrowed;
        void *owned;
    } pointer = {member};
    return pointer.owned;
}

static void free_link(const fp_link *link) {
    free(owned(link->units));
    free(owned(link->user));
}

bool fp_level_set_link(fp_level *level, size_t link, const fp_link *wanted) {
    /* One spare, because an empty list is not NULL, which means every unit. */
    size_t *units = wanted->units ? calloc(wanted->unit_count + 1, sizeof *units) : NULL;
    char *user = wanted->user ? fp_string_copy(wanted->user) : NULL;
    if ((wanted->units && !units) || (wanted->user && !user)) {
        free(units);
        free(user);
        return false;
    }
    fp_link copy = *wanted;
    copy.unit_count = units ? wanted->unit_count : 0;
    copy.units = units ? memcpy(units, wanted->units, copy.unit_count * sizeof *units) : NULL;
    copy.user = user;
    free_link(&level->links[link]);
    level->links[link] = copy;
    return true;
}

void fp_level_remove_link(fp_level *level, size_t link) {
    free_link(&level->links[link]);
    const size_t later = --level->link_count - link;
    memmove(&level->links[link], &level->links[link + 1], later * sizeof *level->links);
}

bool fp_link_is_for(const fp_link *link, size_t unit) {
    bool listed = link->units == NULL;
    for (size_t i = 0; !listed && i < link->unit_count; i++) {
        listed = link->units[i] == unit;
    }
    return listed;
}

/* A link that was for this unit alone stays, for no unit. */
static void remove_unit_from_links(fp_level *level, size_t unit) {
    for (size_t i = 0; i < level->link_count; i++) {
        fp_link *link = &level->links[i];
        size_t *units = owned(link->units);
        size_t kept = 0;
        for (size_t j = 0; j < link->unit_count; j++) {
            if (units[j] != unit) {
                units[kept++] = units[j] - (units[j] > unit);
            }
        }
        link->unit_count = kept;
    }
}

/* Closes the gap that an item leaves in its array. */
static void remove_item(void *items, size_t *count, size_t index, size_t item_size) {
    char *item = (char *)items + index * item_size;
    --*count;
    memmove(item, item + item_size, (*count - index) * item_size);
}

bool fp_level_rename(char **slot, const char *name) {
    char *copy = fp_string_copy(name);
    if (copy == NULL) {
        return false;
    }
    free(*slot);
    *slot = copy;
    return true;
}

/* `terrain` is one of the list, or NULL. */
static void remove_terrain(fp_terrain *terrains, size_t *count, const fp_terrain *terrain) {
    if (terrain != NULL) {
        free(terrain->name);
        free(terrain->labels);
        free(terrain->user);
        remove_item(terrains, count, (size_t)(terrain - terrains), sizeof *terrain);
    }
}

void fp_level_remove_terrain(fp_level *level, uint8_t kind) {
    const fp_terrain *terrain = fp_level_terrain(level, kind);
    for (size_t i = 0; terrain != NULL && i < level->unit_count; i++) {
        fp_level_unit_clear_override(&level->units[i], kind);
    }
    remove_terrain(level->terrains, &level->terrain_count, terrain);
}

void fp_level_remove_edge_terrain(fp_level *level, uint8_t kind) {
    const fp_terrain *terrain = fp_level_edge_terrain(level, kind);
    for (size_t i = 0; terrain != NULL && i < level->unit_count; i++) {
        fp_level_unit_clear_edge_override(&level->units[i], kind);
    }
    remove_terrain(level->edge_terrains, &level->edge_terrain_count, terrain);
}

void fp_level_remove_unit(fp_level *level, size_t unit) {
    remove_unit_from_links(level, unit);
    fp_level_unit_free(&level->units[unit]);
    remove_item(level->units, &level->unit_count, unit, sizeof *level->units);
    for (size_t i = 0; i < level->route_count; i++) {
        fp_route *route = &level->routes[i];
        if (route->unit >= unit) {
            route->unit = route->unit == unit ? 0 : route->unit - 1;
        }
    }
}

void fp_level_remove_route(fp_level *level, size_t route) {
    fp_route_free(&level->routes[route]);
    remove_item(level->routes, &level->route_count, route, sizeof *level->routes);
}

size_t fp_level_find_unit(const fp_level *level, const char *name) {
    size_t unit = 0;
    while (unit < level->unit_count && strcmp(level->units[unit].name, name) != 0) {
        unit++;
    }
    return unit;
}

size_t fp_level_find_route(const fp_level *level, const char *name) {
    size_t route = 0;
    while (route < level->route_count && strcmp(level->routes[route].name, name) != 0) {
        route++;
    }
    return route;
}

static uint8_t free_kind(const fp_level *level, const fp_terrain *find(const fp_level *, uint8_t)) {
    /* The quote, the backslash and the space come last: they are hard to read in a file. */
    static const char kinds[FP_MAX_TERRAINS + 1] =
        ",~=^:+%&$!?;-_/|<>*@abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
        "0123456789()[]{}'`\"\\ ";
    const char *kind = kinds;
    while (*kind != '\0' && find(level, (uint8_t)*kind) != NULL) {
        kind++;
    }
    return (uint8_t)*kind;
}

uint8_t fp_level_free_kind(const fp_level *level) {
    return free_kind(level, fp_level_terrain);
}

uint8_t fp_level_free_edge_kind(const fp_level *level) {
    return free_kind(level, fp_level_edge_terrain);
}

static const fp_cost_override *find_override(const fp_cost_override *list, size_t count,
                                             uint8_t kind) {
    for (size_t i = 0; i < count; i++) {
        if (list[i].kind == kind) {
            return &list[i];
        }
    }
    return NULL;
}

static void set_override(fp_cost_override *list, size_t *count, uint8_t kind, double cost) {
    const fp_cost_override *found = find_override(list, *count, kind);
    if (found != NULL || *count < FP_MAX_TERRAINS + 2) {
        list[found != NULL ? (size_t)(found - list) : (*count)++] = (fp_cost_override){kind, cost};
    }
}

static void clear_override(fp_cost_override *list, size_t *count, uint8_t kind) {
    const fp_cost_override *found = find_override(list, *count, kind);
    if (found != NULL) {
        remove_item(list, count, (size_t)(found - list), sizeof *list);
    }
}

const fp_cost_override *fp_level_unit_override(const fp_level_unit *unit, uint8_t kind) {
    return find_override(unit->overrides, unit->override_count, kind);
}

void fp_level_unit_set_override(fp_level_unit *unit, uint8_t kind, double cost) {
    set_override(unit->overrides, &unit->override_count, kind, cost);
}

void fp_level_unit_clear_override(fp_level_unit *unit, uint8_t kind) {
    clear_override(unit->overrides, &unit->override_count, kind);
}

const fp_cost_override *fp_level_unit_edge_override(const fp_level_unit *unit, uint8_t kind) {
    return find_override(unit->edge_overrides, unit->edge_override_count, kind);
}

void fp_level_unit_set_edge_override(fp_level_unit *unit, uint8_t kind, double cost) {
    set_override(unit->edge_overrides, &unit->edge_override_count, kind, cost);
}

void fp_level_unit_clear_edge_override(fp_level_unit *unit, uint8_t kind) {
    clear_override(unit->edge_overrides, &unit->edge_override_count, kind);
}

bool fp_level_unit_has_edge_rules(const fp_level_unit *unit) {
    return unit->edge_override_count > 0 || unit->climb != 1 || unit->drop != 1 ||
           unit->climb_cost != 0;
}

fp_message fp_level_description(const fp_level *level) {
    fp_message description = {""};
    fp_message_add(&description, "%s", level->description);
    return description;
}

bool fp_level_set_description(fp_level *level, const char *text) {
    return fp_level_rename(&level->description, text);
}

bool fp_level_unit_set_shape(fp_level_unit *unit, fp_grid grid, const char *name) {
    const size_t size = strlen(name) + 1;
    if (size > sizeof unit->shape_name || fp_shape_named(grid, name, &unit->shape) != FP_OK) {
        return false;
    }
    memmove(unit->shape_name, name, size);
    return true;
}

const char *fp_level_kind_name(const fp_level *level, uint8_t kind) {
    const fp_terrain *terrain = fp_level_terrain(level, kind);
    return terrain != NULL ? terrain->name : kind == FP_FLOOR ? "floor" : "wall";
}

const char *fp_level_edge_name(const fp_level *level, uint8_t kind) {
    const fp_terrain *terrain = fp_level_edge_terrain(level, kind);
    return terrain != NULL ? terrain->name : kind == FP_NO_EDGE ? "edge" : "wall";
}

bool fp_edge_needs_ramp(const fp_level *level, size_t unit, fp_edge edge) {
    const fp_map *map = level->map;
    const fp_cell beyond = fp_grid_neighbour(fp_map_grid(map), edge.cell, edge.side);
    return abs(fp_map_height_at(map, beyond) - fp_map_height_at(map, edge.cell)) >
           lesser(level->units[unit].climb, level->units[unit].drop);
}

uint8_t fp_level_opening_kind(fp_level *level, size_t unit, fp_edge edge) {
    if (!fp_edge_needs_ramp(level, unit, edge)) {
        return FP_NO_EDGE;
    }
    for (size_t i = 0; i < level->edge_terrain_count; i++) {
        const fp_terrain *terrain = &level->edge_terrains[i];
        const fp_cost_override *own =
            fp_level_unit_edge_override(&level->units[unit], terrain->kind);
        if (terrain->ramp && (own != NULL ? own->cost : terrain->cost) != FP_SHUT) {
            return terrain->kind;
        }
    }
    const uint8_t kind = fp_level_edge_terrain(level, '=') ? fp_level_free_edge_kind(level) : '=';
    fp_terrain *stairs = fp_level_add_edge_terrain(level, kind, "stairs");
    if (stairs == NULL) {
        return 0;
    }
    stairs->ramp = true;
    return kind;
}

fp_error fp_copy_edges_and_heights(const fp_map *from, fp_map *to, fp_cell corner) {
    const cell_box whole = {corner.x, corner.y, corner.x + fp_map_width(from) - 1,
                            corner.y + fp_map_height(from) - 1};
    const cell_box box =
        box_overlap(whole, (cell_box){0, 0, fp_map_width(to) - 1, fp_map_height(to) - 1});
    const int32_t width = box.right - box.left + 1;
    const int32_t sides = fp_map_has_edges(from) ? fp_grid_headings(fp_map_grid(from)) : 0;
    fp_error error = FP_OK;
    for (fp_cell at = {box.left, box.top}; error == FP_OK && width > 0 && at.y <= box.bottom;
         at.y++) {
        const size_t first =
            (size_t)(at.y - corner.y) * (size_t)fp_map_width(from) + (size_t)(at.x - corner.x);
        if (fp_map_has_heights(from)) {
            error = fp_map_write_heights(to, at, width, 1, fp_map_heights(from) + first);
        }
        for (int32_t side = 0; error == FP_OK && side < sides; side++) {
            error = fp_map_write_edges(to, at, width, 1, side, fp_map_edges(from, side) + first,
                                       FP_ONE_WAY);
        }
    }
    return error;
}

size_t fp_level_pose_cells(const fp_level *level, size_t unit, fp_pose pose, fp_cell *cells) {
    const fp_grid grid = fp_map_grid(level->map);
    const fp_unit_def def = fp_level_unit_def(level, unit);
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_shape_offsets(&def.shape, offsets, FP_MAX_SHAPE_CELLS);
    const int32_t turns = def.fixed_shape ? 0 : pose.heading;
    for (size_t i = 0; i < count; i++) {
        cells[i] = fp_grid_add(grid, pose.cell, fp_grid_turn(grid, offsets[i], turns));
    }
    return count;
}
