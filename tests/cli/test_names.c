/* Places by name: routes that follow the player and the exit as the map changes. */
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ENTITY(name, x)                                                                            \
    "{\"__identifier\": \"" name "\", \"px\": [" x ", 8], \"__pivot\": [0.5, 1],"                  \
    " \"width\": 6, \"height\": 14}"
#define PLAYER ENTITY("Player", "4")

/* Six cells of 8 pixels in a row, of which the fifth is rock. */
#define LEVEL(name, entities)                                                                      \
    "{\"identifier\": \"" name                                                                     \
    "\", \"pxWid\": 48, \"pxHei\": 8, \"worldX\": 0, \"worldY\": 0, \"layerInstances\": ["         \
    "{\"__identifier\": \"Things\", \"__type\": \"Entities\", \"entityInstances\": [" entities     \
    "]},"                                                                                          \
    "{\"__identifier\": \"Walls\", \"__type\": \"IntGrid\", \"__gridSize\": 8, \"__cWid\": 6,"     \
    " \"__cHei\": 1, \"intGridCsv\": [0, 0, 0, 0, 1, 0]}]}"

static void write_project(const char *levels) {
    write_repeated("game.ldtk", "{\"jsonVersion\": \"1.5.3\", \"levels\": [", levels, 1, "]}");
}

static void write_level(const char *source, const char *route) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"footpath\": 3, \"source\": {%s}, \"routes\": [{\"name\": \"out\", %s}]}", source,
             route);
    write_text("level.json", text);
}

#define GAME "\"file\": \"game.ldtk\""
#define TO_EXIT "\"start\": \"Player\", \"goal\": \"Exit\""
#define CHECK WORDS("check", "level.json")

static void a_route_follows_its_things_and_misses_them_when_they_go(void **state) {
    (void)state;
    write_project(LEVEL("Cave", PLAYER "," ENTITY("Exit", "28")));
    run_cli(0, WORDS("convert", "game.ldtk", "level.json", "--link", "--force", "--start", "Player",
                     "--goal", "Exit"));
    char *saved = read_text("level.json");
    assert_contains(saved, TO_EXIT);
    free(saved);
    assert_contains(run_cli(0, CHECK).out, "found, cost 3");
    write_project(LEVEL("Cave", PLAYER "," ENTITY("Exit", "36")));
    assert_contains(run_cli(1, CHECK).out, "goal-blocked");
    write_project(LEVEL("Cave", PLAYER "," ENTITY("Door", "28")));
    assert_contains(run_cli(2, CHECK).err,
                    "nothing is named \"Exit\"; the map has \"Player\", \"Door\"");
    assert_bad_input("nothing is named \"Exit\"", WORDS("solve", "level.json", "--level", "1"));
    write_project(LEVEL("Cave", PLAYER "," ENTITY("Exit", "90")));
    assert_contains(run_cli(2, CHECK).err, "\"Exit\" is off the map");
    write_project(LEVEL("Cave", PLAYER "," ENTITY("Player", "12") "," ENTITY("Exit", "28")));
    assert_contains(run_cli(2, CHECK).err, "\"Player\" names 2, at (0, 0), (1, 0)");
    assert_bad_input("names 2", WORDS("solve", "game.ldtk", "--start", "Player", "--goal", "3,0"));
}

static void the_cheapest_goal_wins_unless_each_is_needed(void **state) {
    (void)state;
    write_project(LEVEL("Cave", PLAYER "," ENTITY("Chest", "20") "," ENTITY("Chest", "44")));
    write_level(GAME, "\"start\": \"Player\", \"goal\": \"Chest\"");
    assert_contains(run_cli(0, CHECK).out, "found, cost 2");
    write_level(GAME, "\"start\": \"Player\", \"goal\": \"Chest\", \"each\": true");
    assert_contains(run_cli(1, CHECK).out, "Goal 2 of 2, at (5, 0): ");

    write_project(LEVEL("Cave", PLAYER "," ENTITY("Chest", "20") "," ENTITY("Key", "12")));
    write_level(GAME,
                "\"start\": \"Player\", \"goals\": [[3, 0], \"Chest\", \"Key\"], \"each\": true");
    assert_contains(run_cli(0, CHECK).out, "found, cost 3");
    run_cli(0, WORDS("convert", "level.json", "again.json", "--link", "--force"));
    char *saved = read_text("again.json");
    assert_contains(saved, "\"goals\": [\"Chest\", \"Key\", [3, 0]], \"each\": true");
    free(saved);
    assert_contains(run_cli(0, WORDS("convert", "level.json", "out.tmx")).err,
                    "check of each goal");
    assert_contains(run_cli(0, WORDS("solve", "level.json", "--goal", "2,0")).out, "cost: 2");
}

static void a_star_checks_every_level_and_no_level_is_passed_over_in_silence(void **state) {
    (void)state;
    write_project(LEVEL("Cave", PLAYER "," ENTITY("Exit", "28")) "," LEVEL(
        "Pit", PLAYER "," ENTITY("Exit", "44")) "," LEVEL("Tower",
                                                          PLAYER "," ENTITY("Exit", "12")));
    write_level(GAME, TO_EXIT);
    assert_contains(run_cli(0, CHECK).out, "skip  game.ldtk: level 2, \"Pit\", is not checked");
    run_cli(1, WORDS("check", "level.json", "--strict"));
    json_t *result = run_for_json(0, WORDS("check", "level.json", "--json"));
    assert_member(result, "unchecked_levels", "2");
    json_decref(result);

    run_cli(0, WORDS("convert", "game.ldtk", "level.json", "--link", "--force", "--level=*",
                     "--start", "Player", "--goal", "Exit"));
    const cli_run run = run_cli(1, CHECK);
    assert_contains(run.out, "FAIL  level.json: Pit: route: no-path");
    assert_contains(run.out, "ok    level.json: Tower: route: found, cost 1\n2 of 3 routes hold");
    result = run_for_json(1, WORDS("check", "level.json", "--json"));
    assert_member(json_array_get(json_object_get(result, "routes"), 1), "level", "\"Pit\"");
    json_decref(result);

    /* An error in the first level does not hide the rest. */
    write_project(LEVEL("Menu", ) "," LEVEL("Tower", PLAYER "," ENTITY("Exit", "12")));
    const cli_run broken = run_cli(2, CHECK);
    assert_contains(broken.err, "level \"Menu\": route \"route\": nothing is named");
    assert_contains(broken.out, "ok    level.json: Tower");
}

static void tiled_objects_go_by_name_or_class_on_a_map_that_grows(void **state) {
    (void)state;
    write_level("\"file\": \"yard.tmx\"", "\"start\": \"hero\", \"goal\": \"Door\"");
    write_text("yard.tmx",
               "<map orientation='orthogonal' infinite='1' width='4' height='1' tilewidth='8'"
               " tileheight='8'><tileset firstgid='1' name='t'/><layer name='Walls'>"
               "<data encoding='csv'><chunk x='-4' y='0' width='8' height='1'>1,0,0,0,0,0,0,0"
               "</chunk></data></layer><objectgroup><object name='hero' x='-20' y='4'><point/>"
               "</object><object name='north' class='Door' x='16' y='0' width='8' height='8'/>"
               "</objectgroup></map>");
    assert_contains(run_cli(0, CHECK).out, "found, cost 5");
    assert_contains(run_cli(0, WORDS("solve", "level.json", "--goal", "north")).out, "cost: 5");
}

static void a_character_is_a_name_and_only_a_source_has_any(void **state) {
    (void)state;
    write_text("maze.txt", "#######\n#@.$.$#\n#######\n");
    write_level("\"file\": \"maze.txt\", \"floor_tiles\": \"@,$\"",
                "\"start\": \"@\", \"goal\": \"$\", \"each\": true");
    assert_contains(run_cli(0, CHECK).out, "found, cost 4");
    write_text("level.json", "{\"footpath\": 3, \"map\": [\"..\"], \"routes\": [{" TO_EXIT "}]}");
    assert_bad_input("only a \"source\" has names", WORDS("solve", "level.json"));
    write_level("\"file\": \"maze.txt\"", "\"start\": [1, 1], \"goals\": [\"$\", \"\"]");
    assert_bad_input("goals[1]", WORDS("solve", "level.json"));
}

static void a_map_s_own_marks_are_followed_once_it_is_linked(void **state) {
    (void)state;
    write_text("maze.txt", "#######\n#S.G#.#\n#######\n");
    run_cli(0, WORDS("convert", "maze.txt", "level.json", "--link", "--force"));
    run_cli(0, CHECK);
    write_text("maze.txt", "#######\n#S..#G#\n#######\n");
    assert_contains(run_cli(1, CHECK).out, "no-path");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_route_follows_its_things_and_misses_them_when_they_go),
        cmocka_unit_test(the_cheapest_goal_wins_unless_each_is_needed),
        cmocka_unit_test(a_star_checks_every_level_and_no_level_is_passed_over_in_silence),
        cmocka_unit_test(tiled_objects_go_by_name_or_class_on_a_map_that_grows),
        cmocka_unit_test(a_map_s_own_marks_are_followed_once_it_is_linked),
        cmocka_unit_test(a_character_is_a_name_and_only_a_source_has_any),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
