#include "common/losses.h"

#include <level/message.h>
#include <math.h>
#include <string.h>

void fp_note_loss(fp_message *message, const char *path, bool lost, const char *what) {
    if (lost && message->text[0] == '\0') {
        fp_message_add(message, "%s: this format drops %s", path, what);
    } else if (lost) {
        fp_message_add(message, "; %s", what);
    }
}

bool fp_same_rules(const fp_rules *first, const fp_rules *second) {
    return first->moves == second->moves && first->corners == second->corners &&
           first->straight == second->straight && fabs(first->diagonal - second->diagonal) < 1e-9;
}

bool fp_routes_have_extras(const fp_level *level) {
    bool found = false;
    for (size_t i = 0; i < level->route_count; i++) {
        found |= level->routes[i].user != NULL || level->routes[i].search_user != NULL;
    }
    return found;
}

bool fp_links_have_extras(const fp_level *level) {
    bool found = false;
    for (size_t i = 0; i < level->link_count; i++) {
        found |= level->links[i].user != NULL;
    }
    return found;
}

static bool has_user_data(const fp_level *level) {
    bool found = level->user != NULL || fp_routes_have_extras(level);
    for (size_t i = 0; i < level->terrain_count; i++) {
        found |= level->terrains[i].user != NULL;
    }
    for (size_t i = 0; i < level->unit_count; i++) {
        found |= level->units[i].user != NULL;
    }
    return found;
}

static bool has_a_front(const fp_level_unit *unit) {
    return unit->facing.enabled || unit->turn_run != 0 || unit->fixed_shape;
}

void fp_note_route_losses(fp_message *message, const char *path, const fp_level *level,
                          const fp_route *route) {
    fp_note_loss(message, path, has_a_front(&level->units[route->unit]), "the unit's facing");
    fp_note_loss(message, path, route->goal_count > 1, "every goal but the first");
    fp_note_loss(message, path, route->range != 0, "the goal's range");
    fp_note_loss(message, path, route->has_goal_heading, "the goal's heading");
    fp_note_loss(message, path, route->blocked_count > 0, "the route's blocked cells");
    fp_note_loss(message, path, route->has_search, "the search settings");
}

void fp_note_setting_losses(fp_message *message, const char *path, const fp_level *level,
                            const fp_rules *assumed) {
    const bool hex = fp_map_grid(level->map) != FP_GRID_SQUARE;
    fp_note_loss(message, path, hex, "the hex grid (read it back with --grid)");
    fp_note_loss(message, path, !fp_same_rules(&level->rules, assumed),
                 "the moves, corner rule and step lengths");
    fp_note_loss(message, path, level->link_count > 0, "the links");
    fp_note_loss(message, path, level->name[0] != '\0', "the level's name");
    fp_note_loss(message, path, level->description[0] != '\0', "the description");
    fp_note_loss(message, path, has_user_data(level), "the \"user\" data");
}

bool fp_has_own_units(const fp_level *level) {
    const fp_unit_def def = fp_level_unit_def(level, 0);
    return level->unit_count > 1 || strcmp(level->units[0].name, "unit") != 0 || def.turns ||
           has_a_front(&level->units[0]) || level->units[0].override_count > 0 ||
           fp_shape_offsets(&def.shape, NULL, 0) > 1;
}
