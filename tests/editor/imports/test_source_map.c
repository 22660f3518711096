/* A level that is linked to another program's map, while that map is edited. */
#include "edits/legend.h"
#include "state/interaction.h"
#include "state/state.h"
#include "town.h"
#include "update/source.h"

#include <level/edit.h>
#include <platform/files.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STREET(middle)                                                                             \
    "<tileset firstgid='1' source='sheet.tsx'/>" LAYER("name='Ground'",                            \
                                                       "1,1,1,1,1,1, 1,1,1,3,1,1, 1,1,1,1,1,1")    \
        LAYER("name='Walls'", "2,2,2,2,2,2, " middle ", 2,2,2,2,2,2")
#define OPEN_STREET STREET("0,0,0,0,0,0")
#define TILESET(tiles) "<tileset name='sheet' " SHEET_SIZES ">" SHEET_IMAGE tiles "</tileset>"

static const char open_cells[] = "###### ...... ######";
static const char linked[] =
    "{\"footpath\": 2, \"source\": {\"file\": \"town.tmx\"},"
    " \"units\": [{\"name\": \"cart\", \"shape\": \"1x1\"}],"
    " \"routes\": [{\"name\": \"market\", \"start\": [0, 1], \"goal\": [5, 1]}]}";

static void write_street(void) {
    write_text("sheet.tsx", TILESET(""));
    write_town(OPEN_STREET);
}

static user *open_linked(void **state) {
    write_street();
    user_open_text(*state, "routes.json", linked);
    user_click(*state, "Routes");
    return *state;
}

static void paint_the_street(user *at) {
    user_look(at);
    user_click_at(at, user_cell(at, 2, 1, 0, 0));
}

static void assert_route_kept(user *at) {
    assert_int_equal(user_level(at)->route_count, 1);
    assert_int_equal(user_level(at)->routes[0].goal.x, 5);
    assert_string_equal(user_level(at)->units[0].name, "cart");
}

static bool saved_has(const char *path, const char *part) {
    char *text = read_text(path);
    const bool found = strstr(text, part) != NULL;
    free(text);
    return found;
}

static void saving_a_map_offers_the_link_first(void **state) {
    user *at = *state;
    write_street();
    char *source = read_text("town.tmx");
    user_open(at, "town.tmx");
    user_key(at, 's', WITH_CTRL);
    user_click(at, "Save");
    assert_sees(at, "town.json · linked to town.tmx");
    assert_true(saved_has("town.json", "\"source\": {\"file\": \"town.tmx\", \"origin\": [0, 0]}"));
    assert_false(saved_has("town.json", "\"map\""));

    user_choose(at, "File", "Save as");
    user_click(at, "A copy of its cells");
    user_fill(at, "Name", "copy.json");
    user_click(at, "Save");
    assert_does_not_see(at, "linked to");
    assert_true(saved_has("copy.json", "\"map\": ["));
    assert_true(saved_has("copy.json", "\"######\""));
    assert_file_holds("town.tmx", source);
    free(source);
}

static void a_save_of_the_map_shows_within_a_second(void **state) {
    user *at = open_linked(state);
    user_key(at, '-', 0);
    user_look(at);
    const vertex before = user_cell(at, 4, 1, 0, 0);
    write_town(STREET("0,0,0,0,2,0 "));
    user_wait(at, 1);
    assert_cells(at, "###### ....#. ######");
    assert_sees(at, "no path");
    assert_sees(at, "town.tmx has changed");
    assert_close(user_cell(at, 4, 1, 0, 0).x, before.x);
    assert_false(editor_is_unsaved(app_editor(at->program)));
}

static void a_save_of_a_tileset_or_an_image_shows_too(void **state) {
    user *at = open_linked(state);
    write_text("sheet.tsx", TILESET("<tile id='2'><properties><property name='solid' type='bool'"
                                    " value='true'/></properties></tile>"));
    user_wait(at, 1);
    assert_cells(at, "###### ...#.. ######");
    assert_int_equal(remove("tiles.png"), 0);
    user_wait(at, 1);
    assert_int_equal(quarter_shown(at, 2, 0, 0), at->colors.wall);
    write_sheet("tiles.png");
    user_wait(at, 1);
    assert_int_not_equal(quarter_shown(at, 2, 0, 0), quarter_shown(at, 2, 0, 3));
}

static void painting_asks_and_can_be_taken_back(void **state) {
    user *at = open_linked(state);
    paint_the_street(at);
    assert_sees(at, "This map is linked");
    user_key(at, KEY_ESCAPE, 0);
    user_key(at, 'y', WITH_CTRL);
    assert_cells(at, open_cells);
    assert_sees(at, "linked to town.tmx");
    assert_false(editor_is_unsaved(app_editor(at->program)));
}

static void painting_goes_on_in_a_copy(void **state) {
    user *at = open_linked(state);
    paint_the_street(at);
    user_click(at, "Make a copy");
    write_town(STREET("0,0,0,0,2,0 "));
    user_wait(at, 1);
    assert_cells(at, "###### ..#... ######");
    user_key(at, 's', WITH_CTRL);
    user_click(at, "Save");
    user_look(at);
    assert_true(saved_has("routes-copy.json", "\"..#...\""));
    assert_file_holds("routes.json", linked);
}

static void painting_an_unsaved_map_says_that_it_is_a_copy(void **state) {
    user *at = *state;
    write_street();
    user_open(at, "town.tmx");
    user_choose(at, "Edit", "Add a unit");
    paint_the_street(at);
    assert_sees(at, "You are changing a copy of town.tmx");
    assert_null(user_level(at)->source);
    user_key(at, 'z', WITH_CTRL);
    assert_cells(at, open_cells);
    assert_non_null(user_level(at)->source);
    user_key(at, 'y', WITH_CTRL);
    assert_cells(at, "###### ..#... ######");
    user_key(at, 'z', WITH_CTRL);

    write_town(STREET("0,0,0,0,2,0"));
    user_wait(at, 1);
    user_key(at, 'y', WITH_CTRL);
    assert_cells(at, "###### ....#. ######");
}

static void the_cells_are_saved_if_an_opened_map_is_gone(void **state) {
    user *at = *state;
    write_street();
    user_open(at, "town.tmx");
    assert_int_equal(remove("town.tmx"), 0);
    user_wait(at, 1);
    user_key(at, 's', WITH_CTRL);
    user_click(at, "Save");
    user_look(at);
    assert_true(saved_has("town.json", "\"######\""));
}

static void the_source_is_never_written(void **state) {
    user *at = open_linked(state);
    char *source = read_text("town.tmx");
    user_choose(at, "File", "Export for Tiled");
    user_fill(at, "Name", "town.tmx");
    user_click(at, "Export");
    assert_sees(at, "never writes");
    assert_file_holds("town.tmx", source);
    free(source);
}

static void a_broken_or_missing_source_keeps_everything_until_it_is_back(void **state) {
    user *at = open_linked(state);
    write_text("town.tmx", "<map <<<<<<< HEAD");
    user_wait(at, 1);
    assert_sees(at, "The linked map cannot be read");
    assert_cells(at, open_cells);
    assert_int_equal(remove("town.tmx"), 0);
    user_wait(at, 1);
    assert_sees(at, "The linked map is missing");
    assert_route_kept(at);
    write_town(STREET("0,0,0,0,2,0"));
    user_wait(at, 1);
    assert_does_not_see(at, "The linked map");
    assert_cells(at, "###### ....#. ######");
}

static void a_source_that_has_moved_is_found_again(void **state) {
    user *at = *state;
    write_street();
    assert_int_equal(rename("town.tmx", "village.tmx"), 0);
    user_open_text(at, "routes.json", linked);
    assert_route_kept(at);
    user_click(at, "Find the map");
    user_click(at, "village.tmx");
    user_key(at, KEY_ENTER, 0);
    assert_cells(at, open_cells);
    user_key(at, 's', WITH_CTRL);
    user_look(at);
    assert_true(saved_has("routes.json", "\"file\": \"village.tmx\""));
}

static void a_source_that_shrinks_under_a_route_loses_none(void **state) {
    user *at = open_linked(state);
    write_text("town.tmx", "<map width='3' height='2' tilewidth='8' tileheight='8'"
                           " orientation='orthogonal'><layer name='Walls' width='3' height='2'>"
                           "<data encoding='csv'>1,1,1,0,0,0</data></layer></map>");
    user_wait(at, 1);
    assert_sees(at, "town.tmx has shrunk to 3 × 2");
    assert_cells(at, "###### ...###");
    assert_route_kept(at);
    user_key(at, 's', WITH_CTRL);
    write_town(OPEN_STREET);
    user_wait(at, 1);
    assert_does_not_see(at, "has shrunk");
    fp_level *saved = load("routes.json");
    assert_close(solve_route(saved, 0).cost, 5);
    fp_level_destroy(saved);
}

static void a_page_refuses_a_source_that_has_outgrown_it(void **state) {
    static const page_host small = {.largest_side = 5};
    user *at = open_linked(state);
    editor *ed = app_editor(at->program);
    write_repeated("town.tmx",
                   "<map width='9' height='3' tilewidth='8' tileheight='8'"
                   " orientation='orthogonal'><layer width='9' height='3'><data encoding='csv'>",
                   "0,", 26, "0</data></layer></map>");
    ed->host.page = &small;
    reload_changed_source(ed);
    ed->host.page = NULL;
    assert_sees(at, "The map is too large for this page");
    assert_cells(at, open_cells);
}

#define CHUNK(x, tiles) "<chunk x='" x "' y='0' width='3' height='1'>" tiles "</chunk>"
#define FIELD(tileset, chunks)                                                                     \
    "<tileset " tileset " " SHEET_SIZES ">" SHEET_IMAGE "</tileset>"                               \
    "<layer name='Ground'><data encoding='csv'>" chunks "</data></layer>"

static void write_field(const char *body) {
    write_map("town.tmx", "orientation='orthogonal' infinite='1'", body);
}

/* The second tile is clicked into a wall and the third given a cost, which the unit has its own
 * for. */
static user *link_by_clicks(void **state) {
    user *at = *state;
    write_field(FIELD("firstgid='1' name='sheet'", CHUNK("0", "1,2,3") CHUNK("3", "1,1,1")));
    user_open(at, "town.tmx");
    editor *ed = app_editor(at->program);
    user_look(at);
    user_click_at(at, user_cell(at, 1, 0, 0, 0));
    set_legend_brush(ed, (legend_brush){FP_CHOOSE_COST, 4});
    user_click_at(at, user_cell(at, 2, 0, 0, 0));
    assert_cells(at, ".#,...");
    fp_level *level = begin_change(ed);
    fp_level_unit_set_override(&level->units[0], ',', 9);
    fp_route *route = fp_level_add_route(level, "market");
    route->start.cell = (fp_cell){3, 0};
    route->goal = (fp_cell){2, 0};
    end_change(ed, true);
    user_key(at, 's', WITH_CTRL);
    user_click(at, "Save");
    user_look(at);
    return at;
}

static void clicks_and_routes_follow_the_map_through_undo_and_saving(void **state) {
    user *at = link_by_clicks(state);
    editor *ed = app_editor(at->program);
    fp_level *level = begin_change(ed);
    level->routes[0].start.cell.x = 5;
    end_change(ed, true);
    user_key(at, '-', 0);
    user_look(at);
    const vertex before = user_cell(at, 2, 0, 0, 0);

    write_field(FIELD("firstgid='21' name='sheet'",
                      CHUNK("-3", "23,22,21") CHUNK("0", "21,22,23") CHUNK("3", "21,21,21")));
    user_wait(at, 1);
    assert_cells(at, ",#..#,...");
    assert_true(fabs(user_cell(at, 5, 0, 0, 0).x - before.x) <= 1);
    assert_int_equal(user_level(at)->routes[0].start.cell.x, 8);
    user_key(at, 'z', WITH_CTRL);
    assert_cells(at, ",#..#,...");
    assert_int_equal(user_level(at)->routes[0].start.cell.x, 6);
    assert_false(editor_is_unsaved(ed));
    assert_close(solve_route(user_level(at), 0).cost, 9);

    user_key(at, 'y', WITH_CTRL);
    user_key(at, 's', WITH_CTRL);
    user_look(at);
    fp_level *saved = load("town.json");
    assert_same_cells(saved, user_level(at));
    assert_close(solve_route(saved, 0).cost, 11);
    fp_level_destroy(saved);
}

static void what_no_longer_matches_is_named_and_saved_until_it_is_given_up(void **state) {
    user *at = link_by_clicks(state);
    char *saved = read_text("town.json");
    write_field(FIELD("firstgid='1' name='other'", CHUNK("0", "1,2,3") CHUNK("3", "1,1,1")));
    user_open(at, "town.json");
    assert_sees(at, "The level no longer matches town.tmx");
    assert_contains(app_editor(at->program)->imported.remark.text, "the tileset \"sheet\"");
    assert_cells(at, "......");
    save(user_level(at), "again.json");
    assert_file_holds("again.json", saved);
    free(saved);

    user_click(at, "Go by the map");
    assert_does_not_see(at, "no longer matches");
    save(user_level(at), "again.json");
    fp_level_destroy(load("again.json"));
    user_key(at, 'z', WITH_CTRL);
    assert_sees(at, "The level no longer matches town.tmx");
}

static void a_click_finds_its_tile_while_a_route_is_left_of_the_map(void **state) {
    user *at = link_by_clicks(state);
    write_field(FIELD("firstgid='1' name='sheet'", CHUNK("3", "1,4,1")));
    user_wait(at, 1);
    assert_sees(at, "the route \"market\" is off it");
    assert_cells(at, "#...");
    assert_string_equal(
        legend_entry_at(app_editor(at->program), (fp_cell){2, 0}, FP_CHOOSE_WALL).label->text, "4");
}

static void write_random_town(uint64_t *seed) {
    const int32_t width = 3 + random_below(seed, 5);
    const int32_t height = 2 + random_below(seed, 3);
    const fp_cell corner = {1 - random_below(seed, 4), -random_below(seed, 2)};
    const int32_t first_id = 1 + random_below(seed, 3);
    FILE *out = fopen("town.tmx", "w");
    fprintf(out,
            "<map width='1' height='1' infinite='1' tilewidth='8' tileheight='8'"
            " orientation='orthogonal'><tileset firstgid='%d' name='sheet'><tile id='1'>"
            "<properties><property name='cost' value='%d'/></properties></tile></tileset>",
            first_id, 1 + random_below(seed, 3));
    for (int layer = 0; layer < 2; layer++) {
        fprintf(
            out,
            "<layer name='%s'><data encoding='csv'><chunk x='%d' y='%d' width='%d' height='%d'>%d",
            layer == 0 ? "Ground" : "Walls", corner.x, corner.y, width, height, first_id);
        for (int32_t i = 1; i < width * height; i++) {
            fprintf(out, ",%d",
                    random_below(seed, 1 + 3 * layer) ? 0 : first_id + random_below(seed, 4));
        }
        fputs("</chunk></data></layer>", out);
    }
    fputs(random_below(seed, 6) > 0 ? "</map>" : "", out);
    assert_int_equal(fclose(out), 0);
}

static void do_something(user *at, uint64_t *seed) {
    const int32_t choice = random_below(seed, 20);
    if (app_editor(at->program)->prompt.kind != PROMPT_NONE) {
        user_key(at, KEY_ESCAPE, 0);
    } else if (choice < 2) {
        write_random_town(seed);
        user_wait(at, 1);
    } else if (choice < 7) {
        user_key(at, "zzy"[choice % 3], WITH_CTRL);
    } else if (choice < 10) {
        user_key(at, "bbsg"[random_below(seed, 4)], 0);
    } else if (choice == 10) {
        user_key(at, 'w', WITH_SHIFT);
    } else if (choice < 13) {
        const legend_brush brush = {(fp_choice)random_below(seed, 4), 2 + random_below(seed, 3)};
        set_legend_brush(app_editor(at->program), brush);
    } else {
        user_click_at(at, user_cell(at, random_below(seed, 4), random_below(seed, 3), 0, 0));
    }
    user_look(at);
}

static void whatever_is_done_the_window_shows_what_the_saved_level_gives(void **state) {
    user *at = open_linked(state);
    const editor *ed = app_editor(at->program);
    uint64_t seed = 1;
    size_t compared = 0;
    for (int step = 0; step < 600; step++) {
        do_something(at, &seed);
        const fp_route *route = &user_level(at)->routes[0];
        assert_true(fp_map_contains(user_level(at)->map, route->start.cell));
        assert_true(fp_map_contains(user_level(at)->map, route->goal));
        if (user_level(at)->source != NULL && ed->imported.state == FP_SOURCE_WHOLE) {
            save(user_level(at), "now.json");
            fp_level *saved = load("now.json");
            assert_same_cells(saved, user_level(at));
            fp_level_destroy(saved);
            compared += user_level(at)->terrain_count > 0;
        }
    }
    assert_true(compared > 20);
}

#ifndef _WIN32
static void a_map_in_a_symlinked_folder_is_followed(void **state) {
    user *at = *state;
    write_street();
    assert_int_equal(fp_folder_make("far/away"), FP_IO_OK);
    assert_int_equal(symlink("far/away", "maps"), 0);
    write_map("maps/town.tmx", "orientation='orthogonal'",
              "<tileset firstgid='1' source='../sheet.tsx'/>" LAYER("name='Walls'", MEADOW));
    user_open(at, "maps/town.tmx");
    write_map("maps/town.tmx", "orientation='orthogonal'",
              "<tileset firstgid='1' source='../sheet.tsx'/>" //
              LAYER("name='Walls'", "1,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0"));
    user_wait(at, 1);
    assert_cells(at, "#..... ...... ......");
    assert_int_not_equal(quarter_shown(at, 0, 0, 0), quarter_shown(at, 0, 0, 3));
    user_key(at, 's', WITH_CTRL);
    user_click(at, "Save");
    user_look(at);
    assert_true(saved_has("maps/town.json", "\"file\": \"town.tmx\""));
    fp_level_destroy(load("maps/town.json"));

    user_key(at, 'o', WITH_CTRL);
    user_click(at, "Up");
    assert_sees(at, "tiles.png");
    user_key(at, KEY_ESCAPE, 0);

    save(user_level(at), "outside.json");
    assert_true(saved_has("outside.json", "\"file\": \"maps/town.tmx\""));
    save(user_level(at), "far/away/inside.json");
    assert_true(saved_has("far/away/inside.json", "\"file\": \"town.tmx\""));
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        TOWN_TEST(saving_a_map_offers_the_link_first),
        TOWN_TEST(a_save_of_the_map_shows_within_a_second),
        TOWN_TEST(a_save_of_a_tileset_or_an_image_shows_too),
        TOWN_TEST(painting_asks_and_can_be_taken_back),
        TOWN_TEST(painting_goes_on_in_a_copy),
        TOWN_TEST(painting_an_unsaved_map_says_that_it_is_a_copy),
        TOWN_TEST(the_source_is_never_written),
        TOWN_TEST(the_cells_are_saved_if_an_opened_map_is_gone),
        TOWN_TEST(a_broken_or_missing_source_keeps_everything_until_it_is_back),
        TOWN_TEST(a_source_that_has_moved_is_found_again),
        TOWN_TEST(a_source_that_shrinks_under_a_route_loses_none),
        TOWN_TEST(a_page_refuses_a_source_that_has_outgrown_it),
        TOWN_TEST(clicks_and_routes_follow_the_map_through_undo_and_saving),
        TOWN_TEST(what_no_longer_matches_is_named_and_saved_until_it_is_given_up),
        TOWN_TEST(a_click_finds_its_tile_while_a_route_is_left_of_the_map),
        TOWN_TEST(whatever_is_done_the_window_shows_what_the_saved_level_gives),
#ifndef _WIN32
        TOWN_TEST(a_map_in_a_symlinked_folder_is_followed),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
