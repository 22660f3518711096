#include <level/edit.h>

#include <level/links.h>
#include <level/message.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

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

void fp_level_remove_terrain(fp_level *level, uint8_t kind) {
    const fp_terrain *terrain = fp_level_terrain(level, kind);
    if (terrain == NULL) {
        return;
    }
    free(terrain->name);
    free(terrain->labels);
    free(terrain->user);
    remove_item(level->terrains, &level->terrain_count, (size_t)(terrain - level->terrains),
                sizeof *terrain);
    for (size_t i = 0; i < level->unit_count; i++) {
        fp_level_unit_clear_override(&level->units[i], kind);
    }
}

void fp_level_remove_unit(fp_level *level, size_t unit) {
    fp_level_unlink_unit(level, unit);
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

uint8_t fp_level_free_kind(const fp_level *level) {
    /* The quote, the backslash and the space come last: they are hard to read in a file. */
    static const char kinds[FP_MAX_TERRAINS + 1] =
        ",~=^:+%&$!?;-_/|<>*@abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
        "0123456789()[]{}'`\"\\ ";
    const char *kind = kinds;
    while (*kind != '\0' && fp_level_terrain(level, (uint8_t)*kind) != NULL) {
        kind++;
    }
    return (uint8_t)*kind;
}

static size_t find_override(const fp_level_unit *unit, uint8_t kind) {
    size_t index = 0;
    while (index < unit->override_count && unit->overrides[index].kind != kind) {
        index++;
    }
    return index;
}

const fp_cost_override *fp_level_unit_override(const fp_level_unit *unit, uint8_t kind) {
    const size_t index = find_override(unit, kind);
    return index < unit->override_count ? &unit->overrides[index] : NULL;
}

void fp_level_unit_set_override(fp_level_unit *unit, uint8_t kind, double cost) {
    const size_t index = find_override(unit, kind);
    if (index < sizeof unit->overrides / sizeof *unit->overrides) {
        unit->overrides[index] = (fp_cost_override){.kind = kind, .cost = cost};
        unit->override_count += index == unit->override_count;
    }
}

void fp_level_unit_clear_override(fp_level_unit *unit, uint8_t kind) {
    const size_t index = find_override(unit, kind);
    if (index < unit->override_count) {
        remove_item(unit->overrides, &unit->override_count, index, sizeof *unit->overrides);
    }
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
