#include <level/source.h>

#include <level/route.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

const char *fp_option_key(size_t index) {
    static const char *const KEYS[FP_OPTION_TEXTS] = {
        "level",       "wall_layers",   "wall_tiles", "wall_property",
        "floor_tiles", "ignore_layers", "tile_costs", "accept"};
    return KEYS[index];
}

const char **fp_option_slot(fp_load_options *options, size_t index) {
    const char **const slots[FP_OPTION_TEXTS] = {&options->level,       &options->wall_layers,
                                                 &options->wall_tiles,  &options->wall_property,
                                                 &options->floor_tiles, &options->ignore_layers,
                                                 &options->tile_costs,  &options->accept};
    return slots[index];
}

const char *fp_option_text(const fp_load_options *options, size_t index) {
    fp_load_options copy = *options;
    return *fp_option_slot(&copy, index);
}

bool fp_options_copy(const fp_load_options *options, fp_load_options *copy) {
    fp_load_options made = *options;
    bool whole = true;
    for (size_t i = 0; i < FP_OPTION_TEXTS; i++) {
        const char **slot = fp_option_slot(&made, i);
        if (*slot != NULL) {
            *slot = fp_string_copy(*slot);
            whole &= *slot != NULL;
        }
    }
    if (!whole) {
        fp_options_free(&made);
    }
    *copy = made;
    return whole;
}

void fp_option_replace(const char **slot, const char *text) {
    /* The slots are const for the sake of callers who lend their texts. */
    void *owned = NULL;
    memcpy((void *)&owned, (const void *)slot, sizeof owned);
    free(owned);
    *slot = text;
}

void fp_options_free(fp_load_options *options) {
    for (size_t i = 0; i < FP_OPTION_TEXTS; i++) {
        fp_option_replace(fp_option_slot(options, i), NULL);
    }
}

static void destroy_source(fp_level_source *source) {
    if (source != NULL) {
        free(source->file);
        free(source->path);
        free(source->user);
        fp_options_free(&source->options);
        free(source);
    }
}

void fp_level_unlink(fp_level *level) {
    destroy_source(level->source);
    level->source = NULL;
    for (size_t i = 0; i < level->route_count; i++) {
        fp_route_forget_start_name(&level->routes[i]);
        fp_route_forget_goal_names(&level->routes[i]);
    }
    for (size_t i = 0; i < level->terrain_count; i++) {
        free(level->terrains[i].labels);
        level->terrains[i].labels = NULL;
        level->terrains[i].has_own_cost = false;
    }
    for (size_t i = 0; i < level->edge_terrain_count; i++) {
        free(level->edge_terrains[i].labels);
        level->edge_terrains[i].labels = NULL;
        level->edge_terrains[i].has_own_cost = false;
    }
}

bool fp_level_set_source(fp_level *level, const fp_level_source *wanted) {
    fp_level_source *copy = calloc(1, sizeof *copy);
    if (copy == NULL) {
        return false;
    }
    copy->has_origin = wanted->has_origin;
    copy->origin = wanted->origin;
    copy->world_box = wanted->world_box;
    copy->cell_size = wanted->cell_size;
    copy->file = fp_string_copy(wanted->file);
    copy->path = fp_string_copy(wanted->path);
    copy->user = wanted->user ? fp_string_copy(wanted->user) : NULL;
    const bool whole = copy->file && copy->path && (copy->user || !wanted->user) &&
                       fp_options_copy(&wanted->options, &copy->options);
    destroy_source(whole ? level->source : copy);
    level->source = whole ? copy : level->source;
    return whole;
}
