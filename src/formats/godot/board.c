/* The board has the cells of the finest tile map with walls, or where none has any, of the one with
 * the most tiles. The options are not consulted, so that a change of legend never moves a route. */
#include "godot/board.h"

#include <level/message.h>
#include <math.h>

enum { LISTED = 4 };

/* In grid units. Godot saves six digits. */
static const double SLACK = 0.01;

/* From the map's grid units to the scene's pixels. */
static fp_transform to_scene(const fp_godot_tile_map *map) {
    return fp_transform_product(map->node->place, map->set.layout.to_pixels);
}

static double cell_area(const fp_godot_tile_map *map) {
    const fp_transform transform = to_scene(map);
    return fabs(fp_transform_area(&transform));
}

static bool is_usable(const fp_godot_tile_map *map) {
    const fp_transform place = to_scene(map);
    const double reach = fabs(place.across.x) + fabs(place.across.y) + fabs(place.down.x) +
                         fabs(place.down.y) + fabs(place.origin.x) + fabs(place.origin.y);
    return map->cell_count > 0 && cell_area(map) > 1e-6 && reach < 1e12;
}

bool fp_godot_is_group(const fp_godot_scene *scene, const fp_godot_node *node) {
    const bool has_own_tiles = fp_godot_node_is(node, " TileMap TileMapLayer ");
    return node != scene->nodes &&
           ((node->scene == NULL && !has_own_tiles) || fp_wall_word(node->name) == NULL);
}

static bool has_wall_name(const fp_godot_tile_map *map) {
    const fp_godot_scene *scene = map->set.scene;
    bool found = fp_wall_word(map->node->name) != NULL ||
                 (map->layer_name != NULL && fp_wall_word(map->layer_name) != NULL);
    for (const fp_godot_node *node = map->node; node != scene->nodes && !found;) {
        node = &scene->nodes[node->parent];
        found = fp_godot_is_group(scene, node) && fp_wall_word(node->name) != NULL;
    }
    return found;
}

static bool is_better(const fp_godot_tile_map *map, const fp_godot_tile_map *best) {
    if (map->node->is_apart != best->node->is_apart) {
        return best->node->is_apart;
    }
    if (map->has_walls != best->has_walls) {
        return map->has_walls;
    }
    const double ratio = cell_area(map) / cell_area(best);
    return map->has_walls && fabs(ratio - 1) > SLACK ? ratio < 1
                                                     : map->cell_count > best->cell_count;
}

static void set_anchor(fp_godot_board *board, const fp_godot_tile_map *map) {
    board->anchor = map;
    board->layout = &map->set.layout;
    board->from_scene = fp_transform_inverse(to_scene(map));
}

static fp_transform to_board(const fp_godot_board *board, const fp_godot_tile_map *map) {
    return fp_transform_product(board->from_scene, to_scene(map));
}

static fp_art_point centre_of(const fp_transform *transform, const fp_godot_tile_map *map,
                              int32_t x, int32_t y) {
    return fp_transformed(transform, fp_godot_centre(&map->set.layout, (fp_cell){x, y}));
}

/* Whether its cells are the board's, if need be after moving all of them alike. */
static bool has_same_cells(const fp_godot_board *board, const fp_godot_tile_map *map) {
    const fp_transform transform = to_board(board, map);
    const fp_art_point first = centre_of(&transform, map, 0, 0);
    const fp_art_point base = fp_godot_level_centre(board->layout, (fp_cell){0, 0});
    bool same =
        fabs(fabs(fp_transform_area(&transform)) - 1) < SLACK &&
        (map->set.layout.shape == FP_GODOT_HEXES) == (board->layout->shape == FP_GODOT_HEXES);
    for (int32_t i = 1; i < 4 && same; i++) {
        const fp_art_point next = centre_of(&transform, map, i % 2, i / 2);
        same =
            fp_godot_off_centre(board->layout, (fp_art_point){base.x + next.x - first.x,
                                                              base.y + next.y - first.y}) < SLACK;
    }
    return same;
}

static double offset_of(const fp_godot_board *board, const fp_godot_tile_map *map) {
    const fp_transform transform = to_board(board, map);
    return fp_godot_off_centre(board->layout, centre_of(&transform, map, 0, 0));
}

bool fp_godot_is_displaced(const fp_godot_board *board, const fp_godot_tile_map *map) {
    return has_same_cells(board, map) && offset_of(board, map) > 0.45;
}

fp_godot_fit fp_godot_fit_of(const fp_godot_board *board, const fp_godot_tile_map *map) {
    if (!is_usable(map) || map->node->is_apart != board->anchor->node->is_apart) {
        return FP_GODOT_LEFT_OUT;
    }
    if (has_same_cells(board, map)) {
        return FP_GODOT_CELL_FOR_CELL;
    }
    const fp_transform transform = to_board(board, map);
    const bool is_coarser = map->set.layout.shape == FP_GODOT_SQUARES &&
                            board->layout->shape == FP_GODOT_SQUARES &&
                            fmin(fabs(transform.across.x), fabs(transform.down.y)) > 1 - SLACK &&
                            fmax(fabs(transform.across.y), fabs(transform.down.x)) < SLACK;
    return is_coarser && map->has_walls ? FP_GODOT_COARSER : FP_GODOT_LEFT_OUT;
}

typedef struct cell_box {
    fp_cell first, last;
} cell_box;

static const cell_box NO_BOX = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};

static void extend(cell_box *box, fp_cell cell) {
    box->first.x = cell.x < box->first.x ? cell.x : box->first.x;
    box->first.y = cell.y < box->first.y ? cell.y : box->first.y;
    box->last.x = cell.x > box->last.x ? cell.x : box->last.x;
    box->last.y = cell.y > box->last.y ? cell.y : box->last.y;
}

/* The cells that a tile stands on, before the origin is taken off. */
static cell_box box_of(const fp_godot_board *board, const fp_godot_tile_map *map, fp_godot_fit fit,
                       const fp_transform *transform, fp_godot_cell cell) {
    const fp_art_point centre = centre_of(transform, map, cell.x, cell.y);
    const bool is_coarser = fit == FP_GODOT_COARSER;
    const double x = is_coarser ? fmax(0, fabs(transform->across.x) - 1) / 2 : 0;
    const double y = is_coarser ? fmax(0, fabs(transform->down.y) - 1) / 2 : 0;
    return (cell_box){
        fp_godot_level_cell(board->layout, (fp_art_point){centre.x - x, centre.y - y}),
        fp_godot_level_cell(board->layout, (fp_art_point){centre.x + x, centre.y + y})};
}

/* A cursor or a backdrop is left out in silence. */
static void doubt_left_out(const fp_godot_board *board, const fp_godot_tile_maps *maps) {
    fp_message names = {""};
    size_t count = 0;
    double area = 0;
    for (size_t i = 0; i < maps->count; i++) {
        const fp_godot_tile_map *map = &maps->items[i];
        const bool is_in = fp_godot_fit_of(board, map) != FP_GODOT_LEFT_OUT;
        area += is_in ? cell_area(map) * (double)map->cell_count : 0;
    }
    for (size_t i = 0; i < maps->count; i++) {
        const fp_godot_tile_map *map = &maps->items[i];
        const bool is_large = !map->node->is_apart && !board->anchor->has_walls &&
                              cell_area(map) * (double)map->cell_count > area;
        if (fp_godot_fit_of(board, map) == FP_GODOT_LEFT_OUT &&
            (map->has_walls || is_large || map->set.section == NULL) && ++count <= LISTED) {
            fp_message_add(&names, "%s\"%.40s\" (%s)", count > 1 ? ", " : "", map->node->name,
                           map->set.section == NULL ? "it has no tile set"
                           : map->node->is_apart    ? "it moves"
                                                    : "its cells are of another size or shape");
        }
    }
    if (count > 0) {
        fp_godot_leave_out(board->project,
                           "the level has the cells of \"%.40s\", and leaves out the tile map %s%s",
                           board->anchor->node->name, names.text,
                           count > LISTED ? " and more" : "");
    }
}

static bool choose_anchor(fp_godot_board *board, const fp_godot_tile_maps *maps) {
    const fp_godot_tile_map *best = NULL;
    for (size_t i = 0; i < maps->count; i++) {
        fp_godot_tile_map *map = &maps->items[i];
        map->has_walls = map->has_wall_name = map->cell_count > 0 && has_wall_name(map);
        for (size_t j = 0; j < map->tile_count; j++) {
            map->has_walls |= map->tiles[j].is_wall || map->tiles[j].is_platform;
        }
        best = is_usable(map) && (best == NULL || is_better(map, best)) ? map : best;
    }
    if (best == NULL) {
        return false;
    }
    /* The first in the tree of those with just these cells, so that painting does not change it. */
    set_anchor(board, best);
    for (size_t i = 0; i < maps->count; i++) {
        const fp_godot_tile_map *map = &maps->items[i];
        if (map->node < best->node && fp_godot_fit_of(board, map) == FP_GODOT_CELL_FOR_CELL &&
            offset_of(board, map) < SLACK) {
            best = map;
        }
    }
    set_anchor(board, best);
    return true;
}

bool fp_godot_begin_board(fp_godot_board *board, fp_godot_scene *scene,
                          const fp_godot_tile_maps *maps) {
    fp_builder *builder = scene->project.builder;
    *board = (fp_godot_board){.project = &scene->project};
    if (!choose_anchor(board, maps)) {
        return fp_builder_fail(builder, "the tile map \"%.80s\" has no %s",
                               maps->items[0].node->name,
                               maps->items[0].set.section ? "tiles, or no size" : "tile set");
    }
    doubt_left_out(board, maps);
    cell_box all = NO_BOX;
    for (size_t i = 0; i < maps->count; i++) {
        const fp_godot_tile_map *map = &maps->items[i];
        const fp_godot_fit fit = fp_godot_fit_of(board, map);
        const fp_transform transform = to_board(board, map);
        for (size_t j = 0; fit != FP_GODOT_LEFT_OUT && j < map->cell_count; j++) {
            const cell_box box = box_of(board, map, fit, &transform, map->cells[j]);
            extend(&all, box.first);
            extend(&all, box.last);
        }
    }
    if (!fp_builder_begin(builder, FP_IMPORT_GODOT, fp_godot_level_grid(board->layout, all.first),
                          (int64_t)all.last.x - all.first.x + 1,
                          (int64_t)all.last.y - all.first.y + 1)) {
        return false;
    }
    fp_import *import = builder->import;
    import->has_origin = true;
    import->origin = board->origin = all.first;
    import->cell_size = (int32_t)board->layout->tile_size.x;
    board->width = import->width;
    board->height = import->height;
    return true;
}

fp_cell fp_godot_cell_at(const fp_godot_board *board, fp_art_point point) {
    const fp_cell cell =
        fp_godot_level_cell(board->layout, fp_transformed(&board->from_scene, point));
    return (fp_cell){cell.x - board->origin.x, cell.y - board->origin.y};
}

fp_cell fp_godot_thing_cell(const fp_godot_board *board, fp_art_point point) {
    static const double NUDGES[] = {0, -0.25, 0.25};
    const fp_art_point at = fp_transformed(&board->from_scene, point);
    for (size_t i = 0; i < 9; i++) {
        const fp_cell near = fp_godot_level_cell(
            board->layout, (fp_art_point){at.x + NUDGES[i % 3], at.y + NUDGES[i / 3]});
        const fp_cell cell = {near.x - board->origin.x, near.y - board->origin.y};
        if (cell.x >= 0 && cell.y >= 0 && cell.x < board->width && cell.y < board->height) {
            return cell;
        }
    }
    return fp_godot_cell_at(board, point);
}

uint8_t fp_godot_touched_sides(const fp_godot_board *board, const fp_godot_outline *outlines,
                               fp_transform place, fp_cell cell) {
    static const fp_art_point SIDES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const fp_transform to_board_units = fp_transform_product(board->from_scene, place);
    uint8_t touched = 0;
    for (const fp_godot_outline *outline = outlines;
         outline != NULL && fp_godot_spend(board->project, 16 * outline->count);
         outline = outline->next) {
        for (size_t i = 0; i < outline->count; i++) {
            const fp_art_point point = fp_transformed(&to_board_units, outline->points[i]);
            for (int side = 0; side < 4; side++) {
                const double toward = (point.x - board->origin.x - cell.x) * SIDES[side].x +
                                      (point.y - board->origin.y - cell.y) * SIDES[side].y;
                touched |= (uint8_t)((toward > 0.25) << side);
            }
        }
    }
    return touched;
}

/* Adds the box's cells that are on the map; with an outline, only those whose centres `to_outline`
 * takes into it. */
static void cover_box(const fp_godot_board *board, cell_box box, const fp_godot_outline *outline,
                      const fp_transform *to_outline, uint32_t number, fp_godot_cover *cover) {
    fp_builder *builder = board->project->builder;
    const fp_cell origin = board->origin;
    const int32_t left = box.first.x > origin.x ? box.first.x - origin.x : 0;
    const int32_t top = box.first.y > origin.y ? box.first.y - origin.y : 0;
    if (left >= board->width || left > box.last.x - origin.x) {
        return;
    }
    for (int32_t y = top; y < board->height && y <= box.last.y - origin.y && !builder->failed;
         y++) {
        for (int32_t x = left; x < board->width && x <= box.last.x - origin.x; x++) {
            if (!fp_godot_spend(board->project,
                                4 * sizeof *cover->items + (outline ? outline->count : 0))) {
                return;
            }
            const fp_cell cell = {origin.x + x, origin.y + y};
            if (outline != NULL &&
                !fp_godot_encloses(outline, fp_transformed(to_outline, fp_godot_level_centre(
                                                                           board->layout, cell)))) {
                continue;
            }

            struct fp_godot_covered *items =
                fp_with_room(cover->items, cover->count, sizeof *items);
            if (items == NULL) {
                fp_builder_out_of_memory(builder);
                return;
            }
            cover->items = items;
            items[cover->count++] =
                (struct fp_godot_covered){(uint32_t)(y * board->width + x), number};
        }
    }
}

void fp_godot_cover_outlines(const fp_godot_board *board, const fp_godot_outline *outlines,
                             fp_transform place, uint32_t number, fp_godot_cover *cover) {
    const fp_transform transform = fp_transform_product(board->from_scene, place);
    if (!(fabs(fp_transform_area(&transform)) > 0)) {
        return;
    }
    const fp_transform back = fp_transform_inverse(transform);
    for (const fp_godot_outline *outline = outlines;
         outline != NULL && fp_godot_spend(board->project, 16 * outline->count);
         outline = outline->next) {
        cell_box box = NO_BOX;
        fp_art_point middle = {0, 0};
        for (size_t i = 0; i < outline->count; i++) {
            const fp_art_point point = fp_transformed(&transform, outline->points[i]);
            extend(&box, fp_godot_level_cell(board->layout, point));
            middle.x += point.x / (double)outline->count;
            middle.y += point.y / (double)outline->count;
        }
        const size_t before = cover->count;
        cover_box(board, box, outline, &back, number, cover);
        if (cover->count == before) {
            const fp_cell cell = fp_godot_level_cell(board->layout, middle);
            cover_box(board, (cell_box){cell, cell}, NULL, NULL, number, cover);
        }
    }
}

fp_transform fp_godot_tile_place(const fp_godot_tile_map *map, fp_godot_cell cell) {
    const fp_art_point pivot = map->tiles[cell.tile].pivot;
    const fp_art_point centre = centre_of(&map->set.layout.to_pixels, map, cell.x, cell.y);
    const double x = cell.flips & FP_FLIP_X ? -1 : 1;
    const double y = cell.flips & FP_FLIP_Y ? -1 : 1;
    const fp_art_point origin = {centre.x + pivot.x, centre.y + pivot.y};
    const fp_transform flip = cell.flips & FP_FLIP_DIAGONAL
                                  ? (fp_transform){{0, y}, {x, 0}, origin}
                                  : (fp_transform){{x, 0}, {0, y}, origin};
    return fp_transform_product(flip, (fp_transform){{1, 0}, {0, 1}, {-pivot.x, -pivot.y}});
}

void fp_godot_cover_tiles(const fp_godot_board *board, const fp_godot_tile_map *map,
                          fp_godot_fit fit, fp_godot_cover *cover) {
    const fp_transform transform = to_board(board, map);
    for (size_t i = 0; i < map->cell_count && !board->project->builder->failed; i++) {
        const fp_godot_cell cell = map->cells[i];
        const fp_godot_tile *tile = &map->tiles[cell.tile];
        if (tile->reaches_out) {
            fp_godot_cover_outlines(
                board, tile->outlines,
                fp_transform_product(map->node->place, fp_godot_tile_place(map, cell)), cell.tile,
                cover);
        } else {
            cover_box(board, box_of(board, map, fit, &transform, cell), NULL, NULL, cell.tile,
                      cover);
        }
    }
}
