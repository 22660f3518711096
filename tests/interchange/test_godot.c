/* Godot's scenes: their encodings, layouts, instances, walls and doubts. */
#include "reading.h"
#include "scratch.h"

#include "godot/layout.h"

#include <footpath/edge.h>
#include <formats/source_map.h>
#include <math.h>
#include <platform/files.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER SAMPLES "godot/"
#define CAVE FOLDER "cave.tscn"

#define SQUARE "PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)\n"
#define POLYGON(tile) tile "/physics_layer_0/polygon_0/points = "

/* Tile 0:0 is plain and 1:0 collides. Set "a" has cells of 16 pixels, and "b" of 32. */
#define SETS(tiles, set)                                                                           \
    "[gd_scene format=3]\n[sub_resource type=\"TileSetAtlasSource\" id=\"s\"]\n0:0/0 = "           \
    "0\n" POLYGON("1:0/0") SQUARE tiles                                                            \
        "[sub_resource type=\"TileSet\" id=\"b\"]\n"                                               \
        "tile_size = Vector2i(32, 32)\nsources/0 = SubResource(\"s\")\n"                           \
        "[sub_resource type=\"TileSet\" id=\"a\"]\n"                                               \
        "sources/0 = SubResource(\"s\")\n" set "[node name=\"Level\" type=\"Node2D\"]\n"
#define PLAIN SETS("", "")
#define NODE(name, type, parent)                                                                   \
    "[node name=\"" name "\" type=\"" type "\" parent=\"" parent "\"]\n"
#define LAYER_IN(parent, name, set, cells)                                                         \
    NODE(name, "TileMapLayer", parent)                                                             \
    "tile_set = SubResource(\"" set "\")\ntile_map_data = PackedByteArray(0, 0" cells ")\n"
#define LAYER(name, cells) LAYER_IN(".", name, "a", cells)
#define FLIPPED(x, y, tile, flips) ", " #x ",0, " #y ",0, 0,0, " #tile ",0, 0,0, 0," #flips
#define CELL(x, y, tile) FLIPPED(x, y, tile, 0)
#define ROW(a, b, c) CELL(0, 0, a) CELL(1, 0, b) CELL(2, 0, c)
#define DATA_LAYER(name, type)                                                                     \
    "custom_data_layer_0/name = \"" name "\"\ncustom_data_layer_0/type = " #type "\n"

static read_outcome scene_with(const char *text, fp_load_options options) {
    return read_string(FOLDER "scene.tscn", text, options);
}

static read_outcome scene(const char *text) {
    return scene_with(text, NO_OPTIONS);
}

static void every_encoding_is_read(void **state) {
    (void)state;
    assert_rows_unwarned(scene(PLAIN LAYER("A", ROW(0, 1, 0))), ".#.");
    assert_rows_unwarned(read_file(FOLDER "room.tscn", NO_OPTIONS), "##/..");
    assert_rows_unwarned(read_file(FOLDER "old.tscn", NO_OPTIONS), "../#.");
    assert_rows_unwarned(read_file(FOLDER "old.tscn", OPTIONS(.wall_tiles = "grass")), "#./.#");
    assert_rows(read_file(CAVE, OPTIONS(.floor_tiles = "body/*")), ".#.##/.,...");
    /* Before Godot 3.1 a cell had two numbers. */
    assert_rows(
        scene("[gd_scene format=2]\r\n[sub_resource type=\"TileSet\" id=1]\r\n"
              "0/name = \"Sand\"\r\n1/name = \"Wall\"\r\n[node name=\"A\" type=\"TileMap\"]\r\n"
              "tile_set = SubResource( 1 )\r\ntile_data = PoolIntArray( 0, 0, 65536, 1 )\r\n"),
        "./#");
}

/* Godot's map_to_local for a tile of 1 x 1, before the rows are made to overlap. */
static fp_art_point godots_centre(int numbering, bool is_vertical, double x, double y) {
    const double odd_x = fmod(fabs(x), 2) / 2;
    const double odd_y = fmod(fabs(y), 2) / 2;
    const fp_art_point rows[] = {{x + odd_y, y},     {x + 0.5 - odd_y, y}, {x + y / 2, y},
                                 {x / 2, 2 * y + x}, {(x + y) / 2, y - x}, {(x - y) / 2, y + x}};
    const fp_art_point columns[] = {{x, y + odd_x}, {x, y + 0.5 - odd_x}, {2 * x + y, y / 2},
                                    {x, y + x / 2}, {x + y, (y - x) / 2}, {x - y, (y + x) / 2}};
    return is_vertical ? columns[numbering] : rows[numbering];
}

static void assert_layout(int shape, int numbering, bool is_vertical) {
    const fp_godot_layout layout =
        fp_godot_4_layout(shape, numbering, is_vertical, (fp_art_point){40, 20});
    const double overlap = (double[]){1, 0.5, 1, 0.75}[shape];
    const fp_cell origin = {-21, -20};
    const fp_grid grid = fp_godot_level_grid(&layout, origin);
    fp_art_point points[25];
    fp_cell cells[25];
    for (int i = 0; i < 25; i++) {
        const fp_cell cell = {i % 5 - 2, i / 5 - 2};
        const fp_art_point centre = fp_godot_centre(&layout, cell);
        const fp_art_point pixels = fp_transformed(&layout.to_pixels, centre);
        points[i] = godots_centre(numbering, is_vertical, cell.x, cell.y);
        assert_true(pixels.x == (points[i].x * (is_vertical ? overlap : 1) + 0.5) * 40);
        assert_true(pixels.y == (points[i].y * (is_vertical ? 1 : overlap) + 0.5) * 20);
        assert_true(fp_godot_off_centre(&layout, centre) == 0);
        cells[i] = fp_godot_level_cell(&layout, centre);
        cells[i] = (fp_cell){cells[i].x - origin.x, cells[i].y - origin.y};
        for (int j = 0; j < i; j++) {
            const double along =
                fabs(is_vertical ? points[i].y - points[j].y : points[i].x - points[j].x);
            const double across =
                fabs(is_vertical ? points[i].x - points[j].x : points[i].y - points[j].y);
            const bool share_side =
                (along == 0.5 && across == 1) || (shape > 1 && along == 1 && across == 0);
            bool are_neighbours = false;
            for (int32_t side = 0; side < fp_grid_headings(grid); side++) {
                const fp_cell next = fp_grid_neighbour(grid, cells[i], side);
                are_neighbours |= next.x == cells[j].x && next.y == cells[j].y;
            }
            assert_int_equal(are_neighbours, share_side);
        }
    }
}

static void cells_that_touch_in_godot_are_neighbours(void **state) {
    (void)state;
    for (int i = 0; i < 3 * 6 * 2; i++) {
        assert_layout(1 + i / 12, i / 2 % 6, i % 2 == 1);
    }
    assert_rows(scene(SETS("", "tile_shape = 1\ntile_layout = 5\n") LAYER("A", ROW(1, 0, 0))),
                "#..");
    assert_rows(scene(SETS("", "tile_shape = 1\n") LAYER("A", ROW(1, 1, 0))), ".../.#./#..");
    const read_outcome hexes = scene(SETS("", "tile_shape = 3\ntile_offset_axis = 1\n")
                                         LAYER("A", CELL(1, 0, 1) CELL(2, 0, 0)));
    assert_int_equal(fp_map_grid(hexes.level->map), FP_GRID_HEX_EVEN_Q);
    assert_rows(hexes, "#.");
}

static void godot_3_shifts_rows_either_way(void **state) {
    (void)state;
    const fp_grid grids[] = {FP_GRID_HEX_ODD_R, FP_GRID_HEX_ODD_Q, FP_GRID_SQUARE,
                             FP_GRID_HEX_EVEN_R, FP_GRID_HEX_EVEN_Q};
    for (int i = 0; i < 5; i++) {
        const read_outcome outcome = read_bytes(
            "a.tscn",
            formatted(
                "[gd_scene format=2]\n[sub_resource type=\"TileSet\" id=1]\n0/name = \"\"\n"
                "[node name=\"Walls\" type=\"TileMap\"]\ntile_set = SubResource( 1 )\nformat = 1\n"
                "cell_half_offset = %d\ntile_data = PoolIntArray( 0, 0, 0, 65537, 0, 0 )",
                i),
            NO_OPTIONS);
        assert_int_equal(fp_map_grid(outcome.level->map), grids[i]);
        assert_rows(outcome, "#./.#");
    }
}

static void walls_are_shapes_names_and_custom_data(void **state) {
    (void)state;
    assert_rows(scene(PLAIN LAYER("A", ROW(0, 0, 0)) LAYER("InnerWalls", CELL(2, 0, 0))), "..#");
    assert_rows(scene(PLAIN LAYER("A", ROW(0, 0, 0)) NODE("Walls", "Node2D", ".")
                          LAYER_IN("Walls", "B", "a", CELL(0, 0, 0))),
                "#..");
    assert_rows(scene(PLAIN LAYER("A", ROW(0, 1, 0)) "collision_enabled = false\n"), "...");
    assert_rows(scene(PLAIN LAYER("A", ROW(0, 0, 0)) LAYER("B", ROW(1, 1, 1)) "enabled = false\n"),
                "...");
    assert_rows(scene(SETS("", "physics_layer_0/collision_layer = 0\n") LAYER("A", ROW(0, 1, 0))),
                "...");
    assert_rows_unwarned(scene(SETS("2:0/0/custom_data_0 = true\n", DATA_LAYER("is_walkable", 1))
                                   LAYER("A", ROW(0, 2, 0)) LAYER("Bridge", CELL(2, 0, 2))),
                         "#..");
    assert_rows_unwarned(scene(SETS("2:0/0/custom_data_0 = true\n", DATA_LAYER("IsCellBlocked", 1))
                                   LAYER("A", ROW(0, 2, 0))),
                         ".#.");
    assert_cost(read_file(CAVE, NO_OPTIONS), (fp_cell){1, 1}, 3);
    assert_cost(read_file(CAVE, OPTIONS(.tile_costs = "mud=5")), (fp_cell){1, 1}, 5);
    assert_cost(read_file(CAVE, OPTIONS(.wall_property = "wet")), (fp_cell){1, 1}, FP_IMPASSABLE);
    assert_cost(read_file(CAVE, OPTIONS(.wall_tiles = "0/2/0")), (fp_cell){1, 1}, FP_IMPASSABLE);
    assert_cost(read_file(CAVE, OPTIONS(.ignore_layers = "East")), (fp_cell){3, 0}, 1);
}

static void a_platform_stops_only_a_fall(void **state) {
    (void)state;
    const read_outcome outcome =
        scene(SETS(POLYGON("2:0/0") SQUARE "2:0/0/physics_layer_0/polygon_0/one_way = true\n", "")
                  LAYER("A", CELL(0, 0, 0) CELL(0, 1, 2)));
    assert_int_equal(fp_map_edge(outcome.level->map, (fp_cell){0, 0}, 1), FP_WALL);
    assert_int_not_equal(fp_map_edge(outcome.level->map, (fp_cell){0, 1}, 3), FP_WALL);
    assert_rows_unwarned(outcome, "./.");
}

static void a_large_tile_is_where_it_collides(void **state) {
    (void)state;
#define TRUNK                                                                                      \
    SETS(POLYGON("2:0/0") "PackedVector2Array(8, -8, 24, -8, 24, 8, 8, 8)\n", "")                  \
    LAYER("A", ROW(0, 0, 0))
    assert_rows(scene(TRUNK LAYER("B", CELL(1, 0, 2))), "..#");
    assert_rows(scene(TRUNK LAYER("B", FLIPPED(1, 0, 2, 16))), "#..");
#define POST                                                                                       \
    SETS(POLYGON("2:0/0") "PackedVector2Array(4, -8, 8, -8, 8, 8)\n", "") LAYER("A", ROW(1, 2, 0))
    assert_rows_unwarned(scene(POST), "##.");
    assert_warned(scene(POST LAYER("B", FLIPPED(0, 1, 2, 16) CELL(1, 1, 2))), "as at 1,1");
    assert_rows_unwarned(scene(POST LAYER("B", CELL(0, 1, 2) CELL(1, 1, 2) CELL(2, 1, 0))),
                         "##./##.");
    assert_rows(scene_with(POST, OPTIONS(.floor_tiles = "partial")), "#..");
}

static void other_tile_maps_join_or_are_left_out(void **state) {
    (void)state;
#define LEVEL PLAIN LAYER("A", ROW(1, 0, 0))
    assert_rows_unwarned(scene(LEVEL LAYER("B", CELL(0, 0, 1)) "position = Vector2(48, 0)\n"),
                         "#..#");
    assert_rows(scene(LEVEL LAYER("B", CELL(1, 0, 1)) "scale = Vector2(-1, 1)\n"), "#.#..");
    assert_rows_unwarned(scene(LEVEL LAYER_IN(".", "Cursor", "b", CELL(9, 9, 0))), "#..");
    assert_rows_unwarned(
        scene(LEVEL NODE("UI", "CanvasLayer", ".") LAYER_IN("UI", "Bar", "a", CELL(9, 9, 0))),
        "#..");
    assert_rows(scene(LEVEL LAYER_IN(".", "Cliffs", "b", CELL(1, 0, 1))), "#.##/..##");
    assert_warned(scene(LEVEL LAYER("B", CELL(1, 0, 1)) "rotation = 0.5\n"),
                  "leaves out the tile map \"B\"");
    assert_warned(scene(LEVEL NODE("Lift", "AnimatableBody2D", ".")
                            LAYER_IN("Lift", "B", "a", CELL(1, 0, 1))),
                  "it moves");
    assert_warned(scene(LEVEL LAYER("B", CELL(1, 0, 1)) "position = Vector2(8, 0)\n"),
                  "--accept offsets");
}

static void what_may_block_is_named(void **state) {
    (void)state;
    assert_warned(read_file(CAVE, NO_OPTIONS), "body/chest");
    assert_cost(read_file(CAVE, OPTIONS(.tile_costs = "body/*=wall")), (fp_cell){0, 1},
                FP_IMPASSABLE);
    assert_warned(scene(PLAIN LAYER("A", ROW(0, 0, 0))), "nothing counts as a wall");
    assert_warned(scene(PLAIN LAYER("A", ROW(0, 1, 7))), "0/7/0");
    assert_warned(scene(PLAIN LAYER("Ground", ROW(0, 1, 0) CELL(0, 1, 0))), "holes");
    assert_warned(scene(SETS("2:0/0/physics_layer_1/polygon_0/points = " SQUARE,
                             "physics_layer_1/collision_layer = 2\n") LAYER("A", ROW(0, 1, 2))),
                  "--accept collision-layers");
#define NAVIGATION                                                                                 \
    SETS("2:0/0/navigation_layer_0/polygon = SubResource(\"s\")\n", "") LAYER("A", ROW(0, 1, 2))
    assert_warned(scene(NAVIGATION), "no-navigation");
    assert_rows_unwarned(scene_with(NAVIGATION, OPTIONS(.tile_costs = "no-navigation=wall")),
                         "##.");
}

#define USES(file)                                                                                 \
    "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://" file "\" id=\"1\"]\n"
#define INSTANCE(name) "[node name=\"" name "\" parent=\".\" instance=ExtResource(\"1\")]\n"
#define HEIR "[node name=\"Heir\" instance=ExtResource(\"1\")]\n"
#define NEW_TILES                                                                                  \
    "[node name=\"TileMap\" parent=\".\"]\nlayer_0/tile_data = PackedInt32Array(0, 0, 0, 1, "      \
    "65536, 0)\n"

static void instances_are_written_out(void **state) {
    (void)state;
    assert_rows_unwarned(scene(USES("room.tscn") HEIR NEW_TILES), ".#");
    assert_rows_unwarned(scene(USES("room.tscn") "[node name=\"Two\" type=\"Node2D\"]\n" INSTANCE(
                             "A") INSTANCE("B") "position = Vector2(0, 32)\n"),
                         "##/../##/..");
    assert_not_read(scene(USES("gone.tscn") HEIR NEW_TILES), "gone.tscn: cannot open");
    assert_warned(scene(LEVEL "[ext_resource path=\"res://gone.tscn\" id=\"1\"]\n" INSTANCE("A")),
                  "gone.tscn");
}

static void write_level(const char *file, const char *start, const char *goal) {
    const byte_buffer text =
        formatted("{\"footpath\": 3, \"source\": {\"file\": \"%s\", \"origin\": [0, 0]},"
                  "\"routes\": [{\"start\": %s, \"goal\": %s}]}",
                  file, start, goal);
    write_text("level.json", text.bytes);
    free(text.bytes);
}

static void routes_follow_nodes_and_tiles(void **state) {
    (void)state;
    write_level(CAVE, "\"Player\"", "\"Exit\"");
    assert_route(read_file("level.json", NO_OPTIONS), (fp_cell){0, 0}, (fp_cell){4, 1});
    write_level(CAVE, "[1, 0]", "\"chest\"");
    assert_route(read_file("level.json", NO_OPTIONS), (fp_cell){2, 1}, (fp_cell){0, 1});
    write_text("exits.tscn",
               LEVEL NODE("Border", "Area2D", ".") "position = Vector2(48, 16)\n" NODE(
                   "Beyond", "Area2D", ".") "position = Vector2(56, 8)\n");
    write_level("exits.tscn", "[1, 0]", "\"Border\"");
    assert_route(read_file("level.json", NO_OPTIONS), (fp_cell){1, 0}, (fp_cell){2, 0});
    write_level("exits.tscn", "[1, 0]", "\"Beyond\"");
    assert_not_read(read_file("level.json", NO_OPTIONS), "off the map");
    write_level(CAVE, "\"Player\"", "\"Lid\"");
    assert_not_read(read_file("level.json", NO_OPTIONS), "Lid");
}

static void a_saved_level_still_names_what_may_block(void **state) {
    (void)state;
    write_level(CAVE, "\"Player\"", "\"Exit\"");
    fp_level *level = read_file("level.json", NO_OPTIONS).level;
    save(level, "level.json");
    fp_level_destroy(level);
    assert_warned(read_file("level.json", NO_OPTIONS), "'body/chest' (the game may move");
}

static void choosing_a_tile_leaves_other_layers_alone(void **state) {
    (void)state;
    write_text("two.tscn", LEVEL LAYER("B", CELL(1, 0, 0)));
    fp_opened opened;
    fp_message message;
    assert_true(fp_open("two.tscn", &(fp_open_request){0}, &opened, &message));
    const fp_layer *layer = &opened.import->layers[1];
    fp_load_options options = {0};
    assert_true(
        fp_options_choose_label(&options, opened.import, layer, layer->labels, FP_CHOOSE_WALL, 0));
    assert_rows(read_file("two.tscn", options), "##.");
    fp_options_free(&options);
    fp_opened_free(&opened);
#define NAMESAKES                                                                                  \
    SETS("", "[sub_resource id=\"c\"]\nsources/0 = SubResource(\"s\")\n")                          \
    LAYER("A", ROW(1, 0, 0)) NODE("Room", "Node2D", ".") LAYER_IN("Room", "A", "c", CELL(1, 0, 0))
    assert_rows(scene_with(NAMESAKES, OPTIONS(.tile_costs = "A (2):0/0/0=wall")), "##.");
    assert_rows(scene_with(NAMESAKES, OPTIONS(.tile_costs = "A:0/0/0=wall")), "###");
    assert_rows(scene_with(PLAIN LAYER("\4a:b", ROW(1, 0, 0)), OPTIONS(.wall_tiles = "a b:0/0/0")),
                ".##");
}

static void assert_needs(const char *path, const char *wanted) {
    fp_opened opened;
    fp_message message;
    fp_open(path, &(fp_open_request){0}, &opened, &message);
    assert_int_equal(opened.files.count, 2);
    const char *listed = opened.files.items[1].path;
    assert_string_equal(listed + strlen(listed) - strlen(wanted), wanted);
    fp_opened_free(&opened);
}

static void files_are_found_from_the_projects_folder(void **state) {
    (void)state;
    write_text("heir.tscn", USES("rooms/base.tscn") HEIR);
    assert_needs("heir.tscn", "base.tscn");
    write_text("base.tscn", LEVEL);
    assert_rows(read_file("heir.tscn", NO_OPTIONS), "#..");
    write_text("project.godot", "");
    assert_needs("heir.tscn", "rooms/base.tscn");
    assert_not_read(read_file("heir.tscn", NO_OPTIONS), "rooms/base.tscn: cannot open");
    assert_int_equal(fp_folder_make("levels"), FP_IO_OK);
    write_text("levels/heir.tscn", USES("base.tscn") HEIR);
    assert_rows(read_file("levels/heir.tscn", NO_OPTIONS), "#..");
    assert_int_equal(fp_folder_remove("levels"), FP_IO_OK);
}

static void art_is_cut_from_the_atlas(void **state) {
    (void)state;
    fp_opened opened;
    fp_message message;
    assert_true(fp_open(CAVE, &(fp_open_request){.wants_art = true}, &opened, &message));
    const fp_art *art = &opened.import->art;
    assert_string_equal(art->images[0].path, FOLDER "cave.png");
    assert_string_equal(opened.files.items[opened.files.count - 1].path, FOLDER "cave.png");
    assert_true(art->origin.x == -8 && art->origin.y == -8 && art->step.x == 16 &&
                art->skew.x == 0);
    const fp_art_tile rock = art->layers[1].tiles[1];
    assert_true(rock.source.x == 19 && rock.source.y == 4 && rock.source.width == 16);
    assert_true(rock.x == 48 && rock.y == -16 && rock.width == 16 && rock.flips == 0);
    fp_opened_free(&opened);
    assert_true(
        fp_open(FOLDER "old.tscn", &(fp_open_request){.wants_art = true}, &opened, &message));
    const fp_art_tile part = opened.import->art.layers[0].tiles[2];
    assert_true(part.source.x == 32 && part.x == -32 && part.y == 0 && part.flips == 7);
    fp_opened_free(&opened);
}

static void only_scenes_with_tiles_are_maps(void **state) {
    (void)state;
    assert_false(fp_file_is_map(FOLDER "chest.tscn"));
    assert_not_read(read_file(FOLDER "chest.tscn", NO_OPTIONS), "has no TileMapLayer or TileMap");
    write_text("empty.tscn", PLAIN NODE("A", "TileMap", ".") "tile_data = PoolIntArray(  )\n");
    assert_false(fp_file_is_map("empty.tscn"));
    write_text("broken.tscn", LEVEL "oops");
    assert_true(fp_file_is_map("broken.tscn"));
    write_text("base.tscn", LEVEL LAYER("B", CELL(0, 1, 0)));
    write_text("heir.tscn", USES("base.tscn") HEIR);
    assert_true(fp_file_is_map("heir.tscn"));
}

static void errors_name_the_place(void **state) {
    (void)state;
    static const char *const CASES_AND_CAUSES[][2] = {
        {"RSRC", "line 1: a Godot file starts with"},
        {"[gd_scene format=1]", "Godot 2"},
        {"[gd_scene]\n[node name=\"A\"", "line 2: this section's header"},
        {"[gd_scene]\na = \"x\ny\"\nb = (", "line 4: a bracket"},
        {"[gd_scene]\n<<<<<<< HEAD\n", "line 2: a merge conflict"},
        {PLAIN LAYER("A", ", 1"), "line 13: tile_map_data: 3 bytes"},
        {PLAIN LAYER("A", ", 256"), "tile_map_data: must be base64 or"},
        {PLAIN LAYER("A", "") "tile_map_data = PackedByteArray(\"AQA=\")", "its version is 1"},
        {PLAIN LAYER_IN(".", "A", "c", ROW(0, 0, 0)), "no SubResource with the id \"c\""},
        {LEVEL "tile_set = null", "has no tile set"},
        {SETS("", "tile_shape = 4\n") LAYER("A", ROW(0, 0, 0)), "tile_shape: must be from 0 to 3"},
        {SETS("", "tile_size = Vector2i(0, 1)\n") LAYER("A", ROW(0, 0, 0)), "at least 1 pixel"},
        {LEVEL "tile_set = ExtResource(\"1\")\n[ext_resource path=\"res://a.res\" id=\"1\"]",
         "save it in Godot as"},
        {LEVEL LAYER("B", ROW(0, 0, 0)) "position = Vector2(1e6, 0)", "the limit of 8192"}};
    for (size_t i = 0; i < COUNT(CASES_AND_CAUSES); i++) {
        assert_not_read(scene(CASES_AND_CAUSES[i][0]), CASES_AND_CAUSES[i][1]);
    }
}

static void instances_cannot_ask_for_endless_work(void **state) {
    (void)state;
    write_text("self.tscn", USES("self.tscn") HEIR);
    assert_not_read(read_file("self.tscn", NO_OPTIONS), "a scene contains itself");
    write_repeated("heavy.tscn",
                   "[gd_scene]\n[node name=\"A\" type=\"Node2D\"]\nposition = Vector2(0, 0", " ",
                   1 << 20, ")");
    FILE *out = fopen("many.tscn", "w");
    fputs(USES("heavy.tscn") "[node name=\"Many\" type=\"Node2D\"]\n", out);
    for (int i = 0; i < 1100; i++) {
        fprintf(out, INSTANCE("%d"), i);
    }
    fclose(out);
    assert_not_read(read_file("many.tscn", NO_OPTIONS), "past the limit of 1024 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_is_read),
        cmocka_unit_test(cells_that_touch_in_godot_are_neighbours),
        cmocka_unit_test(godot_3_shifts_rows_either_way),
        cmocka_unit_test(walls_are_shapes_names_and_custom_data),
        cmocka_unit_test(a_platform_stops_only_a_fall),
        cmocka_unit_test(a_large_tile_is_where_it_collides),
        cmocka_unit_test(other_tile_maps_join_or_are_left_out),
        cmocka_unit_test(what_may_block_is_named),
        cmocka_unit_test(instances_are_written_out),
        cmocka_unit_test(routes_follow_nodes_and_tiles),
        cmocka_unit_test(a_saved_level_still_names_what_may_block),
        cmocka_unit_test(choosing_a_tile_leaves_other_layers_alone),
        cmocka_unit_test(files_are_found_from_the_projects_folder),
        cmocka_unit_test(art_is_cut_from_the_atlas),
        cmocka_unit_test(only_scenes_with_tiles_are_maps),
        cmocka_unit_test(errors_name_the_place),
        cmocka_unit_test(instances_cannot_ask_for_endless_work),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
