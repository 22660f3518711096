#include "level_file/version.h"

#include <stdio.h>

static bool has_links(const fp_level *level, size_t unused) {
    (void)unused;
    return level->link_count > 0;
}

static bool has_facing(const fp_level *level, size_t unit) {
    return level->units[unit].facing.enabled;
}

static bool has_turn_run(const fp_level *level, size_t unit) {
    return level->units[unit].turn_run != 0;
}

static bool has_fixed_shape(const fp_level *level, size_t unit) {
    return level->units[unit].fixed_shape;
}

static bool has_goals(const fp_level *level, size_t route) {
    return level->routes[route].goal_count > 0;
}

static bool has_range(const fp_level *level, size_t route) {
    return level->routes[route].range != 0;
}

static bool has_goal_heading(const fp_level *level, size_t route) {
    return level->routes[route].has_goal_heading;
}

static bool has_blocked(const fp_level *level, size_t route) {
    return level->routes[route].blocked_count > 0;
}

static bool has_min_cost(const fp_level *level, size_t route) {
    return level->routes[route].has_min_cost;
}

static bool has_search(const fp_level *level, size_t route) {
    return level->routes[route].has_search;
}

static bool has_source(const fp_level *level, size_t index) {
    (void)index;
    return level->source != NULL;
}

/* The keys that the first format does not have. */
static const struct later_key {
    const char *name;
    /* `index` is the unit's or the route's, and 0 for a key of the level. */
    bool (*is_used)(const fp_level *level, size_t index);
    fp_key_owner owner;
    int version;
} LATER_KEYS[] = {
    {"links", has_links, FP_KEY_OF_LEVEL, 2},
    {"facing", has_facing, FP_KEY_OF_UNIT, 2},
    {"turn_run", has_turn_run, FP_KEY_OF_UNIT, 2},
    {"rotate_shape", has_fixed_shape, FP_KEY_OF_UNIT, 2},
    {"goals", has_goals, FP_KEY_OF_ROUTE, 2},
    {"range", has_range, FP_KEY_OF_ROUTE, 2},
    {"goal_heading", has_goal_heading, FP_KEY_OF_ROUTE, 2},
    {"blocked", has_blocked, FP_KEY_OF_ROUTE, 2},
    {"min_cost", has_min_cost, FP_KEY_OF_ROUTE, 2},
    {"source", has_source, FP_KEY_OF_LEVEL, 2},
    {"search", has_search, FP_KEY_OF_ROUTE, 2},
};

enum { LATER_KEY_COUNT = sizeof LATER_KEYS / sizeof *LATER_KEYS, MOST_FIRST_KEYS = 16 };

int fp_level_version(const fp_level *level) {
    const size_t counts[] = {[FP_KEY_OF_LEVEL] = 1,
                             [FP_KEY_OF_UNIT] = level->unit_count,
                             [FP_KEY_OF_ROUTE] = level->route_count};
    int version = FP_FIRST_FORMAT;
    for (const struct later_key *key = LATER_KEYS; key < LATER_KEYS + LATER_KEY_COUNT; key++) {
        for (size_t i = 0; version < key->version && i < counts[key->owner]; i++) {
            version = key->is_used(level, i) ? key->version : version;
        }
    }
    return version;
}

bool fp_keep_users_keys(const fp_fields *fields, fp_key_owner owner, int version,
                        const char *const *known, char **extra) {
    const char *keys[MOST_FIRST_KEYS + LATER_KEY_COUNT + 1] = {NULL};
    size_t count = 0;
    for (; count < MOST_FIRST_KEYS && known[count] != NULL; count++) {
        keys[count] = known[count];
    }
    for (const struct later_key *key = LATER_KEYS; key < LATER_KEYS + LATER_KEY_COUNT; key++) {
        if (key->owner == owner && key->version <= version) {
            keys[count++] = key->name;
        } else if (key->owner == owner && json_object_get(fields->object, key->name) != NULL) {
            fp_field_warn(fields, key->name,
                          "this key is kept but has no effect in format %d; \"footpath\": %d "
                          "would give it a meaning",
                          version, key->version);
        }
    }
    return fp_fields_keep_unknown(fields, keys, extra);
}

bool fp_rename_users_keys(json_t *extra, fp_key_owner owner, int version) {
    for (const struct later_key *key = LATER_KEYS; key < LATER_KEYS + LATER_KEY_COUNT; key++) {
        json_t *value = json_object_get(extra, key->name);
        if (value == NULL || key->owner != owner || key->version > version) {
            continue;
        }
        char name[64];
        snprintf(name, sizeof name, "user_%s", key->name);
        for (int number = 2; json_object_get(extra, name) != NULL; number++) {
            snprintf(name, sizeof name, "user_%s_%d", key->name, number);
        }
        if (json_object_set(extra, name, value) != 0) {
            return false;
        }
        json_object_del(extra, key->name);
    }
    return true;
}
