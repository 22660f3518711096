/* A level that has the same units and routes, or some of them, is taken for a new version of the
 * file: a script that converts its source again must go on working after a route is removed. */
#include "level_file/inventory.h"

#include "common/losses.h"
#include "level_file/read.h"

#include <level/edit.h>

static bool shares_a_route(const fp_level *old, const fp_level *level) {
    /* The search by name is linear, and a level may have 100,000 routes. */
    enum { MOST_TRIED = 100 };
    for (size_t i = 0; i < level->route_count && i < MOST_TRIED; i++) {
        if (fp_level_find_route(old, level->routes[i].name) < old->route_count) {
            return true;
        }
    }
    return false;
}

static size_t own_unit_count(const fp_level *level) {
    return fp_has_own_units(level) ? level->unit_count : 0;
}

static bool shares_a_unit(const fp_level *old, const fp_level *level) {
    for (size_t i = 0; i < own_unit_count(level); i++) {
        if (fp_level_find_unit(old, level->units[i].name) < old->unit_count) {
            return true;
        }
    }
    return false;
}

static void compare(const fp_level *old, const fp_level *level, fp_inventory *lost) {
    if (own_unit_count(level) < own_unit_count(old) && !shares_a_unit(old, level) &&
        !shares_a_route(old, level)) {
        fp_inventory_count(lost, old->unit_count, "unit");
    }
    if (level->route_count < old->route_count && !shares_a_route(old, level)) {
        fp_inventory_count(lost, old->route_count, "route");
    }
    if (level->link_count == 0 && !shares_a_route(old, level)) {
        fp_inventory_count(lost, old->link_count, "link");
    }
    if (old->extra != NULL && level->extra == NULL) {
        fp_inventory_add(lost, "its description or other extra keys");
    }
}

bool fp_inventory_level_file(const fp_source *old, const fp_level *level, fp_inventory *lost) {
    fp_level *held = NULL;
    fp_message ignored = {""};
    fp_source file = *old;
    file.link_mode = FP_LINK_UNREAD;
    if (!fp_read_level_file(&file, &held, &ignored)) {
        return false;
    }
    if (level == NULL) {
        fp_inventory_add(lost, "a level");
    } else {
        compare(held, level, lost);
    }
    fp_level_destroy(held);
    return true;
}
