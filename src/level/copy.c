#include <level/copy.h>

#include <level/edit.h>
#include <level/source.h>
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
    free(route->user);
    free(route->search_user);
    free(route->goals);
    free(route->blocked);
}

bool fp_route_assign(fp_route *route, const fp_route *wanted) {
    bool whole = true;
    fp_route copy = *wanted;
    copy.name = duplicate_text(wanted->name, &whole);
    copy.user = duplicate_text(wanted->user, &whole);
    copy.search_user = duplicate_text(wanted->search_user, &whole);
    copy.goals = duplicate(wanted->goals, wanted->goal_count * sizeof(fp_cell), &whole);
    copy.blocked = duplicate(wanted->blocked, wanted->blocked_count * sizeof(fp_cell), &whole);
    fp_route_free(whole ? route : &copy);
    if (whole) {
        *route = copy;
    }
    return whole;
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
    for (size_t i = 0; whole && i < source->terrain_count; i++) {
        fp_terrain *terrain = &copy->terrains[copy->terrain_count++];
        *terrain = source->terrains[i];
        terrain->name = duplicate_text(terrain->name, &whole);
        terrain->labels = duplicate_text(terrain->labels, &whole);
        terrain->user = duplicate_text(terrain->user, &whole);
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

size_t fp_level_settings_bytes(const fp_level *level) {
    size_t bytes = sizeof *level + text_bytes(level->name) + text_bytes(level->description) +
                   text_bytes(level->user);
    for (size_t i = 0; i < level->terrain_count; i++) {
        bytes += text_bytes(level->terrains[i].name) + text_bytes(level->terrains[i].labels) +
                 text_bytes(level->terrains[i].user);
    }
    for (size_t i = 0; i < level->unit_count; i++) {
        const fp_level_unit *unit = &level->units[i];
        bytes += sizeof *unit + text_bytes(unit->name) + text_bytes(unit->user) +
                 text_bytes(unit->facing_user);
    }
    for (size_t i = 0; i < level->route_count; i++) {
        const fp_route *route = &level->routes[i];
        bytes += sizeof *route + text_bytes(route->name) + text_bytes(route->user) +
                 text_bytes(route->search_user) + block_bytes(route->goal_count * sizeof(fp_cell)) +
                 block_bytes(route->blocked_count * sizeof(fp_cell));
    }
    for (size_t i = 0; i < level->link_count; i++) {
        bytes += sizeof(fp_link) + text_bytes(level->links[i].user) +
                 block_bytes(level->links[i].unit_count * sizeof(size_t));
    }
    return bytes;
}
