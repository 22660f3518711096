/* Gives a linked level the cells of its source map, and keeps the two matched as the map changes.
 *
 * Applying a source also rewrites what the level says of it into terms that outlast edits: where
 * its cells count from, tiles by their tilesets, a project's level by name, and each terrain's
 * labels. A save only has to write that down. */
#include <formats/source_map.h>

#include "importers.h"
#include "input.h"
#include "legend/terrain.h"

#include <formats/legend.h>
#include <formats/places.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>
#include <level/source.h>
#include <stdlib.h>
#include <string.h>

bool fp_level_link(fp_level *level, const char *path, const fp_load_options *options) {
    fp_filepath named = fp_named_path(path);
    char no_name[] = "";
    fp_level_source wanted = level->source ? *level->source : (fp_level_source){.file = no_name};
    wanted.path = named.text;
    wanted.options = options ? *options : (fp_load_options){0};
    return fp_level_set_source(level, &wanted);
}

static int32_t least(int32_t first, int32_t second) {
    return first < second ? first : second;
}

static int32_t most(int32_t first, int32_t second) {
    return first > second ? first : second;
}

static const fp_extent NO_CELLS = {.first = {INT32_MAX, INT32_MAX}, .last = {-1, -1}};

static void extend(fp_extent *extent, const fp_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        extent->first =
            (fp_cell){least(extent->first.x, cells[i].x), least(extent->first.y, cells[i].y)};
        extent->last =
            (fp_cell){most(extent->last.x, cells[i].x), most(extent->last.y, cells[i].y)};
    }
}

/* `index` counts the routes, and then the links. */
static void extend_by_item(fp_extent *extent, const fp_level *level, size_t index) {
    if (index >= level->route_count) {
        extend(extent, &level->links[index - level->route_count].from, 1);
        extend(extent, &level->links[index - level->route_count].to, 1);
        return;
    }
    const fp_route *route = &level->routes[index];
    size_t goal_count = 0;
    const fp_cell *goals = fp_route_goals(route, &goal_count);
    extend(extent, &route->start.cell, 1);
    extend(extent, goals, goal_count);
    extend(extent, route->blocked, route->blocked_count);
    extend(extent, route->halt, route->halt_count);
    extend(extent, route->pass, route->pass_count);
    for (size_t i = 0; i < route->extra_count; i++) {
        extend(extent, &route->extra[i].cell, 1);
    }
    extent->needs_hexes |=
        most(route->start.heading, route->has_goal_heading ? route->goal_heading : 0) >=
        fp_grid_headings(FP_GRID_SQUARE);
}

fp_extent fp_level_extent(const fp_level *level) {
    fp_extent extent = NO_CELLS;
    for (size_t i = 0; i < level->route_count + level->link_count; i++) {
        extend_by_item(&extent, level, i);
    }
    return extent;
}

/* How many cells an LDtk level has gained at its left and top. Its place in the world changes both
 * when it grows there and when it is dragged. It was dragged if it has kept its size, and resized
 * if one edge on each axis has stayed. False, and no growth, if it is neither. */
static bool find_growth(const fp_level_source *source, const fp_world_box *now, fp_cell *growth) {
    const fp_world_box *was = &source->world_box;
    const int64_t side = source->cell_size;
    const int64_t left = (int64_t)was->x - now->x;
    const int64_t top = (int64_t)was->y - now->y;
    *growth = (fp_cell){0, 0};
    if (was->width == 0 || now->width == 0 || side == 0 ||
        (was->width == now->width && was->height == now->height)) {
        return true;
    }
    if ((left != 0 && left != now->width - was->width) ||
        (top != 0 && top != now->height - was->height) || left % side != 0 || top % side != 0 ||
        llabs(left / side) > FP_MAX_SIDE || llabs(top / side) > FP_MAX_SIDE) {
        return false;
    }
    *growth = (fp_cell){(int32_t)(left / side), (int32_t)(top / side)};
    return true;
}

/* What to add to a cell of the level for the same one in a map that has this origin and box. */
static fp_cell offset_to(const fp_level_source *source, fp_cell origin, const fp_world_box *box) {
    fp_cell growth;
    find_growth(source, box, &growth);
    return (fp_cell){source->origin.x - origin.x + growth.x,
                     source->origin.y - origin.y + growth.y};
}

fp_cell fp_import_cell(const fp_level *linked, const fp_import *import, fp_cell cell) {
    if (!linked->source->has_origin || !import->has_origin) {
        return cell;
    }
    const fp_cell offset = offset_to(linked->source, import->origin, &import->world_box);
    return (fp_cell){cell.x + offset.x, cell.y + offset.y};
}

/* Turns an extent of the level's cells into the import's, and adds all of the import to it. */
static fp_extent with_import(fp_extent places, const fp_level *linked, const fp_import *import) {
    fp_extent extent = {.last = {import->width - 1, import->height - 1},
                        .needs_hexes = places.needs_hexes};
    if (places.last.x >= 0) {
        const fp_cell corners[] = {fp_import_cell(linked, import, places.first),
                                   fp_import_cell(linked, import, places.last)};
        extend(&extent, corners, 2);
    }
    return extent;
}

fp_extent fp_linked_extent(const fp_level *linked, const fp_import *import) {
    return with_import(fp_level_extent(linked), linked, import);
}

fp_message fp_place_off_import(const fp_level *linked, const fp_import *import) {
    fp_message name = {""};
    for (size_t i = 0; name.text[0] == '\0' && i < linked->route_count + linked->link_count; i++) {
        fp_extent extent = NO_CELLS;
        extend_by_item(&extent, linked, i);
        extent = with_import(extent, linked, import);
        if (extent.last.x - extent.first.x < import->width &&
            extent.last.y - extent.first.y < import->height) {
            continue;
        }
        if (i < linked->route_count) {
            fp_message_add(&name, "the route \"%.80s\"", linked->routes[i].name);
        } else {
            fp_message_add(&name, "link %zu", i - linked->route_count + 1);
        }
    }
    return name;
}

static bool shift_place(void *by, fp_cell *cell) {
    const fp_cell *shift = by;
    *cell = (fp_cell){cell->x + shift->x, cell->y + shift->y};
    return true;
}

/* Gives a level with no map one that holds both the import and its places, and moves those to where
 * they are on it. `corner` gets the import's top left cell there. */
static bool place_on_map(fp_level *level, const fp_import *import, const fp_matching *matching,
                         fp_cell *corner, fp_message *message) {
    fp_level_source *source = level->source;
    fp_load_options *options = &source->options;
    const fp_extent extent = fp_linked_extent(level, import);
    if (extent.needs_hexes &&
        (options->has_grid ? options->grid : import->grid) == FP_GRID_SQUARE) {
        return fp_fail(message, "%s is of squares, but a route has a heading of hexes",
                       source->path);
    }
    if (extent.last.x - extent.first.x >= FP_MAX_SIDE ||
        extent.last.y - extent.first.y >= FP_MAX_SIDE) {
        return fp_fail(message, "%s: %s is far off the map", source->path,
                       fp_place_off_import(level, import).text);
    }
    *corner = (fp_cell){-extent.first.x, -extent.first.y};
    fp_cell shift = fp_import_cell(level, import, *corner);
    fp_level_move_places(level, shift_place, &shift);
    options->grid = matching->keeps_grid ? options->grid : fp_shifted_grid(options->grid, shift);
    source->origin = (fp_cell){import->origin.x - corner->x, import->origin.y - corner->y};
    source->has_origin = import->has_origin;
    return fp_succeeded(
        fp_map_create(options->has_grid ? options->grid : fp_shifted_grid(import->grid, *corner),
                      extent.last.x + corner->x + 1, extent.last.y + corner->y + 1, &level->map),
        source->path, message);
}

/* `corner` is as for fp_legend_apply. */
static bool match_and_record(fp_level *level, const fp_import *import, fp_matching *matching,
                             const fp_cell *corner, fp_message *message) {
    fp_level_source *source = level->source;
    fp_cell growth;
    /* A name finds its thing however the cells have shifted. */
    const bool follows = matching->forgets || fp_level_names_every_place(level);
    if (find_growth(source, &import->world_box, &growth) || follows) {
        source->world_box = import->world_box;
    } else {
        fp_warn(&matching->unmatched, import->path,
                "the level has been moved in its world and resized, so its cells may have shifted; "
                "check the routes, and take \"world_box\" out of the source");
    }
    if (source->cell_size == 0 || import->cell_size == 0 || follows) {
        source->cell_size = import->cell_size;
    } else if (source->cell_size != import->cell_size) {
        fp_warn(
            &matching->unmatched, import->path,
            "a cell is now %d pixels, but the level's places are in cells of %d, its \"cell_size\"",
            import->cell_size, source->cell_size);
    }
    /* Each level of a project has its own. */
    if (import->is_one_of_all) {
        source->world_box = (fp_world_box){0};
        source->cell_size = 0;
        source->has_origin = false;
    }
    if (matching->forgets && !fp_options_drop_unmatched(&source->options, import)) {
        return fp_fail_memory(message, import->path);
    }
    return fp_legend_apply(import, &source->options, matching, corner, level, message) &&
           (fp_options_make_lasting(&source->options, import) ||
            fp_fail_memory(message, import->path));
}

bool fp_level_link_import(fp_level *level, const fp_import *import, const fp_load_options *options,
                          bool only_warns, fp_message *message) {
    fp_matching matching = {.is_new = true, .only_warns = only_warns};
    fp_message words = {""};
    if (!fp_level_link(level, import->path, options)) {
        return fp_fail_memory(message, import->path);
    }
    level->source->has_origin = import->has_origin;
    level->source->origin = import->origin;
    if (!match_and_record(level, import, &matching, NULL, &words)) {
        return fp_fail(message, "%s", words.text);
    }
    return matching.unmatched.text[0] == '\0' || fp_fail(message, "%s", matching.unmatched.text);
}

static bool forget_lost_names(fp_route *route, const fp_import *import, fp_cell origin) {
    fp_route start_alone = {.start_name = route->start_name};
    fp_message cause;
    bool whole = fp_route_find_names(&start_alone, import, origin, &cause);
    if (start_alone.is_lost) {
        fp_route_forget_start_name(route);
    }
    whole = whole && fp_route_find_names(route, import, origin, &cause);
    if (route->is_lost) {
        fp_route_forget_goal_names(route);
    }
    route->is_lost = false;
    return whole;
}

/* A name that finds nothing is an error even where other mismatches only warn. */
static bool find_names(fp_level *level, const fp_import *import, fp_matching *matching,
                       fp_message *message) {
    const fp_cell origin = fp_import_cell(level, import, (fp_cell){0, 0});
    for (size_t i = 0; i < level->route_count; i++) {
        fp_route *route = &level->routes[i];
        fp_message cause;
        if (!fp_route_find_names(route, import, origin, &cause)) {
            return fp_fail_memory(message, import->path);
        }
        if (route->is_lost && matching->forgets) {
            if (!forget_lost_names(route, import, origin)) {
                return fp_fail_memory(message, import->path);
            }
        } else if (route->is_lost && import->level_count > 1) {
            fp_warn(&matching->unmatched, import->path, "level \"%.80s\": route \"%.80s\": %s",
                    import->level_names[import->level_index], route->name, cause.text);
        } else if (route->is_lost) {
            fp_warn(&matching->unmatched, import->path, "route \"%.80s\": %s", route->name,
                    cause.text);
        }
    }
    return true;
}

static void drop_wraps(fp_level *level) {
    for (size_t i = level->link_count; i-- > 0;) {
        if (level->links[i].user != NULL && strcmp(level->links[i].user, FP_WRAP_MARK) == 0) {
            fp_level_remove_link(level, i);
        }
    }
}

static bool add_wraps(fp_level *level, const fp_import *import, fp_cell corner,
                      fp_message *message) {
    const size_t count = import->format == FP_IMPORT_RPG_MAKER ? import->settings->link_count : 0;
    for (size_t i = 0; i < count; i++) {
        fp_link link = import->settings->links[i];
        shift_place(&corner, &link.from);
        shift_place(&corner, &link.to);
        link.cost = level->rules.straight;
        if (level->link_count == FP_MAX_LINKS) {
            return fp_fail(message, "%s wraps, which takes the level past the limit of %d links",
                           import->path, FP_MAX_LINKS);
        }
        if (!fp_level_add_link(level, &link)) {
            return fp_fail_memory(message, import->path);
        }
    }
    return true;
}

fp_source_state fp_apply_source(const fp_import *import, const fp_level *linked,
                                fp_matching matching, fp_level **level, fp_message *message) {
    fp_level *made = NULL;
    fp_cell corner = {0, 0};
    if (!fp_succeeded(fp_level_copy_settings(linked, &made), import->path, message)) {
        return FP_SOURCE_BROKEN;
    }
    drop_wraps(made);
    if (!find_names(made, import, &matching, message) ||
        !place_on_map(made, import, &matching, &corner, message) ||
        !add_wraps(made, import, corner, message) ||
        !match_and_record(made, import, &matching, &corner, message)) {
        fp_level_destroy(made);
        return FP_SOURCE_BROKEN;
    }
    *level = made;
    const fp_message stray = fp_place_off_import(made, import);
    if (stray.text[0] != '\0') {
        fp_fail(message, "%s is %dx%d, so %s is off the map", linked->source->path, import->width,
                import->height, stray.text);
        return FP_SOURCE_SHRUNK;
    }
    if (matching.unmatched.text[0] != '\0') {
        *message = matching.unmatched;
        return FP_SOURCE_UNMATCHED;
    }
    if (!linked->source->has_origin && !matching.only_warns && fp_level_extent(made).last.x >= 0 &&
        !fp_level_names_every_place(made) && (import->origin.x != 0 || import->origin.y != 0)) {
        fp_warn(
            message, import->path,
            "the level does not say where its cells count from, and the map's top left moves as "
            "it grows; if they count from where that is now, add \"origin\": [%d, %d] to the "
            "source",
            import->origin.x, import->origin.y);
    }
    return FP_SOURCE_WHOLE;
}

fp_cell fp_level_take_applied(fp_level *level, fp_level *applied) {
    fp_level_source *source = level->source;
    const fp_level_source before = *source;
    fp_cell shift = {0, 0};
    if (before.has_origin && applied->source->has_origin) {
        shift = offset_to(&before, applied->source->origin, &applied->source->world_box);
        fp_level_move_places(level, shift_place, &shift);
    }
    for (size_t i = 0; i < level->route_count; i++) {
        const fp_route route = level->routes[i];
        if (route.start_name != NULL || route.goal_names != NULL) {
            level->routes[i] = applied->routes[i];
            applied->routes[i] = route;
        }
    }
    fp_link *const links = level->links;
    const size_t link_count = level->link_count;
    level->links = applied->links;
    level->link_count = applied->link_count;
    applied->links = links;
    applied->link_count = link_count;
    *source = *applied->source;
    *applied->source = before;
    for (size_t i = 0; i < FP_MAX_TERRAINS; i++) {
        const fp_terrain terrain = level->terrains[i];
        level->terrains[i] = applied->terrains[i];
        applied->terrains[i] = terrain;
        const fp_terrain of_edges = level->edge_terrains[i];
        level->edge_terrains[i] = applied->edge_terrains[i];
        applied->edge_terrains[i] = of_edges;
    }
    const size_t count = level->terrain_count;
    level->terrain_count = applied->terrain_count;
    applied->terrain_count = count;
    const size_t edge_count = level->edge_terrain_count;
    level->edge_terrain_count = applied->edge_terrain_count;
    applied->edge_terrain_count = edge_count;
    for (size_t i = 0; i < level->unit_count; i++) {
        const fp_level_unit *unit = &applied->units[i];
        for (size_t j = 0; j < unit->override_count; j++) {
            fp_level_unit_set_override(&level->units[i], unit->overrides[j].kind,
                                       unit->overrides[j].cost);
        }
    }
    return shift;
}

/* A map of walls that holds every place, and a terrain for each character that a unit has a cost
 * for. */
static fp_error make_stand_in(const fp_level *base, fp_level **level) {
    const fp_load_options *options = &base->source->options;
    const fp_extent extent = fp_level_extent(base);
    const fp_grid grid = options->has_grid    ? options->grid
                         : extent.needs_hexes ? FP_GRID_HEX_EVEN_Q
                                              : FP_GRID_SQUARE;
    fp_level *made = NULL;
    fp_error error = fp_level_copy_settings(base, &made);
    if (error == FP_OK) {
        error =
            fp_map_create(grid, most(extent.last.x, 0) + 1, most(extent.last.y, 0) + 1, &made->map);
    }
    if (error == FP_OK) {
        fp_fill_with_wall(made->map);
        error = fp_declare_units_terrain(made) ? FP_OK : FP_ERROR_MEMORY;
    }
    fp_read_finish(error == FP_OK, made, level);
    return error;
}

static fp_source_state read_source(const fp_input *file, const fp_level *base, fp_matching matching,
                                   fp_level **level, fp_message *words) {
    fp_input source = *file;
    source.path = base->source->path;
    source.options = base->source->options;
    fp_import *import = NULL;
    if (!fp_import_file(&source, &import, words)) {
        return fp_file_exists(source.path) ? FP_SOURCE_BROKEN : FP_SOURCE_MISSING;
    }
    const fp_source_state state = fp_apply_source(import, base, matching, level, words);
    fp_input_keep_import(file, import);
    return state;
}

bool fp_open_source_map(const fp_input *file, const fp_level *base, fp_matching matching,
                        fp_level **level, fp_message *message) {
    if (file->source_mode == FP_SOURCE_UNREAD) {
        return fp_succeeded(make_stand_in(base, level), file->path, message);
    }
    if (file->source_mode == FP_SOURCE_FORBIDDEN) {
        return fp_fail(message,
                       "%s: a level with a \"map\" is needed here, and this one has a \"source\"",
                       file->path);
    }
    fp_level *made = NULL;
    fp_message words = {""};
    const fp_source_state state = read_source(file, base, matching, &made, &words);
    if (state != FP_SOURCE_WHOLE && file->source_mode != FP_SOURCE_OPTIONAL) {
        fp_level_destroy(made);
        return fp_fail(message, "%s: source: %s", file->path, words.text);
    }
    if (!fp_input_progress(file, 1, message) ||
        (made == NULL && !fp_succeeded(make_stand_in(base, &made), file->path, message))) {
        fp_level_destroy(made);
        return false;
    }
    if (state != FP_SOURCE_WHOLE) {
        fp_fail(message, "%s", words.text);
    } else if (words.text[0] != '\0') {
        fp_message_add(message, "%s%s", message->text[0] ? "; " : "", words.text);
    }
    if (file->opened != NULL) {
        file->opened->source_state = state;
    }
    *level = made;
    return true;
}

bool fp_reopen_source_map(const fp_level *linked, const fp_open_request *request, fp_opened *opened,
                          fp_message *message) {
    const fp_input file = fp_input_for(linked->source->path, request, opened);
    message->text[0] = '\0';
    return fp_open_source_map(&file, linked, (fp_matching){0}, &opened->level, message);
}
