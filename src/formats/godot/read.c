/* Opens a Godot scene. Each tile map on the board is a layer. Static bodies and tiles without
 * navigation get layers of their own, as labels that the legend leaves in doubt. */
#include "importers.h"

#include "godot/board.h"

#include <level/message.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct scene_reader {
    fp_builder *builder;
    fp_godot_scene scene;
    fp_godot_tile_maps maps;
    fp_godot_board board;
    uint8_t *cells;           /* what is known of each */
    const fp_traits **groups; /* for each node, those of its children's layers */
    json_t *flag_names;
    bool has_navigation;
    uint32_t collision_layers[2]; /* of the first tile that collides, and of one that differs */
} scene_reader;

enum { HAS_TILE = 1, HAS_WALL = 2, HAS_NAVIGATION = 4 };

/* The upper four bits of a cell say which of its sides its walls come near. */
enum { EAST, SOUTH, WEST, NORTH, SIDES_SHIFT = 4, ALL_SIDES = 0xF0 };

static int compare_covered(const void *first, const void *second) {
    const struct fp_godot_covered *a = first;
    const struct fp_godot_covered *b = second;
    return a->cell != b->cell ? (a->cell > b->cell) - (a->cell < b->cell)
                              : (a->number > b->number) - (a->number < b->number);
}

static void sort_cover(const fp_godot_cover *cover) {
    if (cover->count > 0) {
        qsort(cover->items, cover->count, sizeof *cover->items, compare_covered);
    }
}

static void note_flag(scene_reader *reader, const char *name) {
    if (json_object_set_new_nocheck(reader->flag_names, name, json_true()) != 0) {
        fp_builder_out_of_memory(reader->builder);
    }
}

static void keep_flag_names(scene_reader *reader) {
    fp_import *import = reader->builder->import;
    import->flag_names = fp_builder_allocate(
        reader->builder, (json_object_size(reader->flag_names) + 1) * sizeof *import->flag_names);
    for (void *at = json_object_iter(reader->flag_names); at != NULL && import->flag_names != NULL;
         at = json_object_iter_next(reader->flag_names, at)) {
        import->flag_names[import->flag_name_count++] =
            fp_builder_text(reader->builder, json_object_iter_key(at));
    }
}

static uint32_t label_of(scene_reader *reader, fp_godot_tile *tile) {
    fp_label *added = NULL;
    if (tile->number == 0) {
        tile->number =
            fp_builder_label(reader->builder, tile->label.text, strlen(tile->label.text), &added);
    }
    if (added == NULL) {
        return tile->number;
    }
    *added = tile->label;
    added->traits = fp_builder_traits(reader->builder, tile->traits);
    for (size_t i = 0; i < tile->traits.flag_count; i++) {
        note_flag(reader, tile->traits.flags[i].name);
    }
    uint32_t *layers = reader->collision_layers;
    layers[0] = layers[0] ? layers[0] : tile->collision_layers;
    if (tile->collision_layers != 0 && (tile->collision_layers & layers[0]) == 0) {
        layers[1] = tile->collision_layers;
    }
    return tile->number;
}

/* Traits with a name that the options' lists can hold. */
static const fp_traits *named(fp_builder *builder, const char *name, const fp_traits *parent) {
    char text[FP_MAX_LABEL_LENGTH + 1];
    snprintf(text, sizeof text, "%.*s", FP_MAX_LABEL_LENGTH, name);
    for (char *at = text; *at != '\0'; at++) {
        *at = (char)(*at == ':' || (uint8_t)*at <= ' ' || *at == 0x7F ? ' ' : *at);
    }
    return fp_builder_traits(
        builder, (fp_traits){.name = fp_builder_label_text(builder, text), .parent = parent});
}

static const char *name_of(const fp_godot_tile_map *map) {
    return map->layer_name ? map->layer_name : map->node->name;
}

/* Layers of one name but different tile sets are numbered, since their labels mean different
 * things. The plain name stays as a group's. */
static const fp_traits *traits_of(scene_reader *reader, const fp_godot_tile_map *map) {
    fp_builder *builder = reader->builder;
    const bool is_root = map->node == reader->scene.nodes;
    const fp_traits *traits =
        named(builder, map->node->name, is_root ? NULL : reader->groups[map->node->parent]);
    traits = map->layer_name ? named(builder, map->layer_name, traits) : traits;
    size_t number = 0;
    bool differs = false;
    for (const fp_godot_tile_map *other = reader->maps.items;
         other < reader->maps.items + reader->maps.count; other++) {
        if (strncmp(name_of(other), name_of(map), FP_MAX_LABEL_LENGTH) == 0) {
            number += other <= map;
            differs |= other->set.section != map->set.section;
        }
    }
    fp_message numbered = {""};
    fp_message_add(&numbered, "%.80s (%zu)", traits->name, number);
    return differs ? named(builder, numbered.text, traits) : traits;
}

static void name_groups(scene_reader *reader) {
    const fp_godot_scene *scene = &reader->scene;
    for (size_t i = 1; i < scene->node_count; i++) {
        const fp_godot_node *node = &scene->nodes[i];
        const fp_traits *above = reader->groups[node->parent];
        const bool is_group = node->has_tile_map && fp_godot_is_group(scene, node);
        reader->groups[i] = is_group ? named(reader->builder, node->name, above) : above;
    }
}

static void note_partial_tiles(const scene_reader *reader, const fp_godot_tile_map *map) {
    const fp_godot_board *board = &reader->board;
    for (size_t i = 0; i < map->cell_count && !reader->builder->failed; i++) {
        const fp_godot_tile *tile = &map->tiles[map->cells[i].tile];
        if (!tile->is_partial) {
            continue;
        }
        const fp_transform place =
            fp_transform_product(map->node->place, fp_godot_tile_place(map, map->cells[i]));
        const fp_cell cell = fp_godot_cell_at(board, place.origin);
        if (cell.x >= 0 && cell.y >= 0 && cell.x < board->width && cell.y < board->height) {
            reader->cells[cell.y * board->width + cell.x] |=
                (uint8_t)(fp_godot_touched_sides(board, tile->outlines, place, cell)
                          << SIDES_SHIFT);
        }
    }
}

/* Two walls side by side whose shapes keep clear of the side between them are a doorway. */
static void doubt_doorways(const scene_reader *reader) {
    const int32_t width = reader->board.width;
    const uint8_t *cells = reader->cells;
    for (int32_t i = 0; i < width * reader->board.height; i++) {
        if ((cells[i] & HAS_WALL) && ((i % width > 0 && (cells[i - 1] & HAS_WALL) &&
                                       !(cells[i] >> (SIDES_SHIFT + WEST) & 1) &&
                                       !(cells[i - 1] >> (SIDES_SHIFT + EAST) & 1)) ||
                                      (i >= width && (cells[i - width] & HAS_WALL) &&
                                       !(cells[i] >> (SIDES_SHIFT + NORTH) & 1) &&
                                       !(cells[i - width] >> (SIDES_SHIFT + SOUTH) & 1)))) {
            fp_builder_doubt(reader->builder, FP_DOUBT_DOORWAYS,
                             "tiles count as whole walls though their shapes leave a gap between "
                             "them, as at %d,%d; the label \"partial\" names such tiles",
                             i % width, i / width);
            return;
        }
    }
}

static void read_layer(scene_reader *reader, const fp_godot_tile_map *map, fp_godot_fit fit) {

    fp_builder *builder = reader->builder;
    const fp_godot_board *board = &reader->board;
    if (!fp_builder_layer(builder, FP_LAYER_CELLS, traits_of(reader, map))) {
        return;
    }
    builder->import->layers[builder->layer].is_displaced = fp_godot_is_displaced(board, map);
    const bool is_upright =
        board->layout->shape == FP_GODOT_SQUARES && board->layout->to_pixels.across.y == 0;
    for (fp_godot_tile *tile = map->tiles; tile < map->tiles + map->tile_count; tile++) {
        tile->traits.has_edges = tile->is_platform && is_upright;
        tile->traits.has_shape |= tile->is_platform && !is_upright;
        reader->has_navigation |= tile->has_navigation;
    }
    const bool has_sides = fit == FP_GODOT_CELL_FOR_CELL && is_upright && !map->has_wall_name;
    if (has_sides) {
        note_partial_tiles(reader, map);
    }
    fp_godot_cover cover = {0};
    fp_godot_cover_tiles(board, map, fit, &cover);
    sort_cover(&cover);
    for (size_t i = 0; i < cover.count && !builder->failed; i++) {
        const uint32_t cell = cover.items[i].cell;
        fp_godot_tile *tile = &map->tiles[cover.items[i].number];
        if (i > 0 && compare_covered(&cover.items[i - 1], &cover.items[i]) == 0) {
            continue;
        }
        fp_builder_put(builder, cell, 1, label_of(reader, tile));
        reader->cells[cell] |= (uint8_t)(HAS_TILE | tile->has_navigation * HAS_NAVIGATION);
        if (tile->is_wall || map->has_wall_name) {
            reader->cells[cell] |= has_sides && tile->is_partial ? HAS_WALL : HAS_WALL | ALL_SIDES;
        }
        if (tile->traits.has_edges && cell >= (uint32_t)board->width) {
            const fp_cell above = {(int32_t)cell % board->width, (int32_t)cell / board->width - 1};
            fp_builder_edge(builder, above, SOUTH, true, tile->number);
        }
    }
    free(cover.items);
}

/* Adds a layer with one label, on the cells of which just this is known, if there are any. */
static fp_label *add_marked_layer(scene_reader *reader, uint8_t known, fp_layer_kind kind,
                                  const fp_traits *traits, const char *text) {
    fp_builder *builder = reader->builder;
    const uint32_t count = (uint32_t)(reader->board.width * reader->board.height);
    fp_label *label = NULL;
    if (memchr(reader->cells, known, count) == NULL || !fp_builder_layer(builder, kind, traits)) {
        return NULL;
    }
    const uint32_t number = fp_builder_label(builder, text, strlen(text), &label);
    for (uint32_t start = 0, end = 0; start < count; start = end + 1) {
        for (end = start; end < count && reader->cells[end] == known;) {
            end++;
        }
        fp_builder_put(builder, start, end - start, number);
    }
    return label;
}

static void add_unnavigable_cells(scene_reader *reader) {
    static const fp_traits LAYER = {.name = "(no navigation)"};
    static const fp_traits LABEL = {.name = "",
                                    .verdict = FP_VERDICT_UNKNOWN,
                                    .why = "a tile there has neither collision nor navigation"};
    fp_label *label = add_marked_layer(reader, HAS_TILE, FP_LAYER_OBJECTS, &LAYER, "no-navigation");
    if (label != NULL) {
        label->traits = &LABEL;
    }
}

/* The cells that have no tile are the bottom layer. */
static void add_gaps(scene_reader *reader) {
    static const fp_traits LAYER = {.name = "(no tile)"};
    fp_label *label = add_marked_layer(reader, 0, FP_LAYER_GAPS, &LAYER, "0");
    fp_import *import = reader->builder->import;
    if (label != NULL) {
        label->is_blank = true;
        const fp_layer gaps = import->layers[reader->builder->layer];
        memmove(import->layers + 1, import->layers, reader->builder->layer * sizeof gaps);
        import->layers[0] = gaps;
    }
}

/* What sort of thing a node is: the scene that it is an instance of, or else its type. */
static fp_message kind_of(const fp_godot_node *node) {
    return fp_godot_scene_name(node->scene ? node->scene : node->type);
}

/* The label of a static body, which goes by the scene that it is a part of, unless that is a level
 * or a room. */
static uint32_t body_label(scene_reader *reader, const fp_godot_node *body) {
    static const fp_traits LAYER = {.name = "(static bodies)"};
    static const fp_traits BODY = {.name = "",
                                   .verdict = FP_VERDICT_UNKNOWN,
                                   .why = "the game may move or remove a static body"};
    fp_builder *builder = reader->builder;
    const fp_godot_node *owner = &reader->scene.nodes[body->owner];
    const fp_godot_node *whole = body->scene || owner->has_tile_map ? body : owner;
    const fp_message kind = kind_of(whole);
    const char *name = whole->scene ? kind.text : whole->name;
    if (builder->import->layers[builder->layer].traits != &LAYER &&
        !fp_builder_layer(builder, FP_LAYER_OBJECTS, &LAYER)) {
        return 0;
    }
    fp_message text = {""};
    fp_message_add(&text, "body/%s", name);
    fp_label *added = NULL;
    const uint32_t number = fp_builder_label(builder, text.text, strlen(text.text), &added);
    if (added != NULL) {
        added->text = fp_builder_label_text(builder, text.text);
        added->traits =
            fp_wall_word(name) ? fp_builder_traits(builder, (fp_traits){.name = name}) : &BODY;
    }
    return number;
}

static void read_bodies(scene_reader *reader) {
    const fp_godot_scene *scene = &reader->scene;
    for (size_t i = 1; i < scene->node_count && !reader->builder->failed; i++) {
        const fp_godot_node *node = &scene->nodes[i];
        const fp_godot_node *body = &scene->nodes[node->parent];
        if (!fp_godot_node_is(body, " StaticBody2D ") || body->is_apart ||
            !fp_godot_node_is(node, " CollisionShape2D CollisionPolygon2D ") ||
            fp_godot_number(fp_godot_node_property(scene, body, "collision_layer"), 1) == 0 ||
            fp_godot_boolean(fp_godot_node_property(scene, node, "disabled"), false)) {
            continue;
        }
        const fp_godot_outline *outlines = NULL;
        const fp_godot_value shape = fp_godot_node_property(scene, node, "shape");
        const fp_godot_file *file = fp_godot_named_path(shape) ? fp_godot_named_file(shape) : NULL;
        if (file != NULL && file->problem != NULL) {
            continue;
        }
        fp_godot_add_shape(&outlines, fp_godot_resource(shape), FP_IDENTITY);
        fp_godot_add_polygon(&outlines, fp_godot_node_property(scene, node, "polygon"),
                             FP_IDENTITY);
        fp_godot_cover cover = {0};
        fp_godot_cover_outlines(&reader->board, outlines, node->place, 0, &cover);
        uint32_t label = 0;
        for (size_t j = 0; j < cover.count && !reader->builder->failed; j++) {
            if (!(reader->cells[cover.items[j].cell] & HAS_WALL)) {
                label = label ? label : body_label(reader, body);
                fp_builder_put(reader->builder, cover.items[j].cell, 1, label);
            }
        }
        free(cover.items);
    }
}

/* The nodes that a route can name: those of the level and its rooms, but not the parts of other
 * instances, such as a player's sprite. */
static void read_things(scene_reader *reader) {
    static const char PLACED[] = " Marker2D Position2D Area2D Sprite2D Sprite AnimatedSprite2D "
                                 "AnimatedSprite CharacterBody2D KinematicBody2D StaticBody2D "
                                 "RigidBody2D AnimatableBody2D ";
    const fp_godot_scene *scene = &reader->scene;
    for (size_t i = 1; i < scene->node_count && !reader->builder->failed; i++) {
        const fp_godot_node *node = &scene->nodes[i];
        if (scene->nodes[node->owner].has_tile_map && !node->has_tile_map &&
            (node->problem != NULL || fp_godot_node_is(node, PLACED) ||
             (node->scene != NULL && fp_godot_node_is(node, " Node2D ")) ||
             (fp_godot_node_property(scene, node, "position").text != NULL &&
              !fp_godot_node_is(node, " CollisionShape2D CollisionPolygon2D ")))) {
            fp_builder_thing(reader->builder, node->name, kind_of(node).text,
                             fp_godot_thing_cell(&reader->board, node->place.origin));
        }
    }
}

/* The first file that could not be read, and how many there are. */
static const char *find_problem(const fp_godot_scene *scene, size_t *count) {
    const char *first = NULL;
    *count = 0;
    for (size_t i = 0; i < scene->project.file_count; i++) {
        const char *problem = scene->project.files[i]->problem;
        first = first ? first : problem;
        *count += problem != NULL;
    }
    return first;
}

typedef struct drawn_tile {
    fp_art_tile art;
    float row; /* of its cell, in pixels */
} drawn_tile;

static int compare_drawn(const void *first, const void *second) {
    const drawn_tile *a = first;
    const drawn_tile *b = second;
    return a->row != b->row ? (a->row > b->row) - (a->row < b->row)
                            : (a->art.x > b->art.x) - (a->art.x < b->art.x);
}

static float bounded(double number) {
    return (float)fmax(-1e9, fmin(number, 1e9));
}

/* `place` takes the tile map's pixels to the art's. */
static drawn_tile draw_tile(const fp_godot_tile_map *map, fp_godot_cell cell, fp_transform place) {
    const fp_godot_tile *tile = &map->tiles[cell.tile];
    const fp_art_source source = tile->label.picture;
    const fp_transform whole = fp_transform_product(place, fp_godot_tile_place(map, cell));
    const fp_art_point middle = fp_transformed(&whole, tile->middle);
    /* The tile's own flips come first, and a diagonal one after them swaps the other two. */
    const uint8_t own = cell.flips & FP_FLIP_DIAGONAL ? (uint8_t)((tile->flips & FP_FLIP_DIAGONAL) |
                                                                  (tile->flips & FP_FLIP_X) << 1 |
                                                                  (tile->flips & FP_FLIP_Y) >> 1)
                                                      : tile->flips;
    const double across = hypot(place.across.x, place.across.y);
    const double down = fp_transform_area(&place) / across;
    const uint8_t flips = (uint8_t)(own ^ cell.flips ^ (down < 0 ? FP_FLIP_Y : 0));
    const fp_art_point size =
        source.width > 0 ? (fp_art_point){source.width, source.height} : map->set.layout.tile_size;
    const double width = (flips & FP_FLIP_DIAGONAL ? size.y : size.x) * across;
    const double height = (flips & FP_FLIP_DIAGONAL ? size.x : size.y) * fabs(down);
    return (drawn_tile){{.source = source,
                         .x = bounded(middle.x - width / 2),
                         .y = bounded(middle.y - height / 2),
                         .width = source.width > 0 ? bounded(width) : 0,
                         .height = source.width > 0 ? bounded(height) : 0,
                         .degrees = bounded(atan2(place.across.y, place.across.x) * 180 / acos(-1)),
                         .opacity = 1,
                         .flips = flips},
                        bounded(fp_transformed(&whole, tile->pivot).y - tile->pivot.y)};
}

static void draw_layer(scene_reader *reader, const fp_godot_tile_map *map,
                       fp_transform from_scene) {
    fp_builder *builder = reader->builder;
    const fp_transform place = fp_transform_product(from_scene, map->node->place);
    const double area = fabs(fp_transform_area(&place));
    if (map->cell_count == 0 || map->node->is_hidden || !(area > 1e-9 && area < 1e9) ||
        map->node->is_apart != reader->board.anchor->node->is_apart || builder->art_is_full) {
        return;
    }
    const size_t count =
        map->cell_count <= FP_MAX_ART_TILES ? map->cell_count : FP_MAX_ART_TILES + 1;
    drawn_tile *tiles = malloc(count * sizeof *tiles);
    if (tiles == NULL) {
        fp_builder_out_of_memory(builder);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        tiles[i] = draw_tile(map, map->cells[i], place);
    }
    qsort(tiles, count, sizeof *tiles, compare_drawn);
    fp_builder_art_layer(builder, fp_builder_text(builder, name_of(map)), map->node->opacity);
    for (size_t i = 0; i < count; i++) {
        fp_builder_art_tile(builder, tiles[i].art);
    }
    free(tiles);
}

/* The art is in the pixels of the board's anchor. */
static void draw(scene_reader *reader) {
    const fp_godot_board *board = &reader->board;
    const fp_godot_layout *layout = board->layout;
    fp_art *art = &reader->builder->import->art;
    fp_art_point centres[3];
    /* Cells that are two apart are shifted alike. */
    const fp_cell cells[] = {{0, 0}, {2, 0}, {0, 2}};
    for (size_t i = 0; i < 3; i++) {
        const fp_cell cell = {board->origin.x + cells[i].x, board->origin.y + cells[i].y};
        centres[i] = fp_transformed(&layout->to_pixels, fp_godot_level_centre(layout, cell));
    }
    art->step =
        (fp_art_point){(centres[1].x - centres[0].x) / 2, (centres[2].y - centres[0].y) / 2};
    art->skew =
        (fp_art_point){(centres[2].x - centres[0].x) / 2, (centres[1].y - centres[0].y) / 2};
    art->origin =
        (fp_art_point){centres[0].x - (art->grid == FP_GRID_HEX_EVEN_R) * art->step.x / 2,
                       centres[0].y - (art->grid == FP_GRID_HEX_EVEN_Q) * art->step.y / 2};
    const fp_transform from_scene = fp_transform_product(layout->to_pixels, board->from_scene);
    for (size_t i = 0; i < reader->maps.count && !reader->builder->failed; i++) {
        draw_layer(reader, &reader->maps.items[i], from_scene);
    }
}

static void name_doubts(scene_reader *reader) {
    fp_builder *builder = reader->builder;
    fp_godot_project *project = &reader->scene.project;
    size_t unread = 0;
    const char *problem = find_problem(&reader->scene, &unread);
    if (problem != NULL) {
        fp_godot_leave_out(project,
                           "%zu of the files that it uses %s left out, with any walls there: %s",
                           unread, unread == 1 ? "is" : "are", problem);
    }
    if (project->left_out.text[0] != '\0') {
        fp_builder_doubt(builder, FP_DOUBT_UNREAD, "%s", project->left_out.text);
    }
    doubt_doorways(reader);
    if (reader->collision_layers[1] != 0) {
        fp_builder_doubt(builder, FP_DOUBT_COLLISION_LAYERS,
                         "its tiles collide on different layers, and all count as walls, though a "
                         "unit's mask may have only some");
    }
}

static bool read_level(scene_reader *reader) {
    fp_builder *builder = reader->builder;
    if (reader->maps.count == 0) {
        size_t unread = 0;
        const char *problem = find_problem(&reader->scene, &unread);
        return fp_builder_fail(builder, "the scene has no TileMapLayer or TileMap with tiles%s%s",
                               problem ? ", unless in " : "", problem ? problem : "");
    }
    if (!fp_godot_begin_board(&reader->board, &reader->scene, &reader->maps)) {
        return false;
    }
    reader->cells = calloc((size_t)reader->board.width, (size_t)reader->board.height);
    reader->groups = calloc(reader->scene.node_count, sizeof(const fp_traits *));
    reader->flag_names = json_object();
    if (reader->cells == NULL || reader->groups == NULL || reader->flag_names == NULL) {
        return fp_builder_out_of_memory(builder);
    }
    name_groups(reader);
    for (size_t i = 0; i < reader->maps.count && fp_builder_progress(builder, 0.75); i++) {
        const fp_godot_fit fit = fp_godot_fit_of(&reader->board, &reader->maps.items[i]);
        if (fit != FP_GODOT_LEFT_OUT) {
            read_layer(reader, &reader->maps.items[i], fit);
        }
    }
    if (reader->has_navigation) {
        add_unnavigable_cells(reader);
    }
    read_bodies(reader);
    add_gaps(reader);
    read_things(reader);
    keep_flag_names(reader);
    name_doubts(reader);
    if (builder->source->wants_art) {
        draw(reader);
    }
    return !builder->failed;
}

bool fp_import_godot(fp_builder *builder) {
    scene_reader reader = {.builder = builder};
    if (fp_godot_read_scene(&reader.scene, builder)) {
        reader.maps = fp_godot_read_tile_maps(&reader.scene);
    }
    const bool read = !builder->failed && read_level(&reader);
    json_decref(reader.flag_names);
    free(reader.groups);
    free(reader.cells);
    fp_godot_free_tile_maps(&reader.maps);
    fp_godot_free_scene(&reader.scene);
    return read;
}

bool fp_scene_has_tiles(const char *text) {
    const char *nodes = strstr(text, "[node ");
    for (const char *at = nodes; at != NULL && (at = strstr(at, "tile_")) != NULL; at++) {
        const char *end = at + strspn(at, "abcdefghijklmnopqrstuvwxyz_");
        if (strncmp(at, "tile_data ", strlen("tile_data ")) == 0 ||
            strncmp(at, "tile_map_data ", strlen("tile_map_data ")) == 0) {
            end += strcspn(end, "(\n");
            if (*end != '(' || end[1 + strspn(end + 1, " \"")] != ')') {
                return true;
            }
        }
        at = end - 1;
    }
    return false;
}
