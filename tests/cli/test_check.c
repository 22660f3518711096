/* footpath-cli check, on files and on a game's folder of maps and linked levels. */
#include "terminal.h"

#include <glob.h>
#include <platform/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void every_sample_level_holds(void **state) {
    (void)state;
    glob_t levels;
    assert_int_equal(glob(LEVELS "/*", 0, NULL, &levels), 0);
    assert_in_range(levels.gl_pathc, 1, MOST_ARGUMENTS - 1);
    const char *words[MOST_ARGUMENTS + 1] = {"check"};
    for (size_t i = 0; i < levels.gl_pathc; i++) {
        words[i + 1] = levels.gl_pathv[i];
    }
    const cli_run run = run_cli(0, words);
    assert_string_equal(run.err, "");
    assert_contains(run.out, "blocked-tank.json: tank to the yard: no-path\n");
    globfree(&levels);
}

static void write_mixed_level(void) {
    write_text("mixed.json",
               "{\"footpath\": 1, \"map\": [\"..#.\"], \"routes\": ["
               "{\"name\": \"a \\\"good\\\" one\", \"start\": [0, 0], \"goal\": [1, 0]},"
               "{\"name\": \"dear\", \"start\": [0, 0], \"goal\": [1, 0], \"max_cost\": 0.5},"
               "{\"name\": \"leak\", \"start\": [0, 0], \"goal\": [1, 0], \"expect\": \"no-path\"},"
               "{\"name\": \"shut\", \"start\": [0, 0], \"goal\": [3, 0]},"
               "{\"name\": \"stuck\", \"start\": [2, 0], \"goal\": [3, 0], \"expect\": \"no-path\"}"
               "]}");
}

static void a_failure_prints_its_explanation(void **state) {
    (void)state;
    write_mixed_level();
    const cli_run run = run_cli(1, WORDS("check", "mixed.json"));
    assert_contains(run.out, "ok    mixed.json: a \"good\" one: found, cost 1\n");
    assert_contains(run.out, "has a path of cost 1, but the route allows at most 0.5.");
    assert_contains(run.out, "but the route expects no path.");
    assert_contains(run.out, "FAIL  mixed.json: shut: no-path\n      The unit (1x1) cannot reach");
    assert_contains(run.out, "FAIL  mixed.json: stuck: start-blocked\n");
    assert_contains(run.out, "1 of 5 routes hold\n");
}

static void json_lists_every_route(void **state) {
    (void)state;
    write_mixed_level();
    write_text("caf\xE9.txt", "59");
    json_t *answer = run_for_json(1, WORDS("check", "mixed.json", "caf\xE9.txt", "--json"));
    const json_t *routes = json_object_get(answer, "routes");
    assert_int_equal(json_array_size(routes), 6);
    assert_member(json_array_get(routes, 0), "name", "\"a \\\"good\\\" one\"");
    assert_member(json_array_get(routes, 0), "ok", "true");
    assert_member(json_array_get(routes, 3), "ok", "false");
    assert_member(json_array_get(routes, 3), "status", "\"no-path\"");
    /* Windows has no names that are not Unicode, and puts U+FFFD for the byte. */
    assert_member(json_array_get(routes, 5), "file",
                  ON_WINDOWS ? "\"caf\uFFFD.txt\"" : "\"caf?.txt\"");
    json_decref(answer);
}

static void a_bad_file_does_not_hide_the_others(void **state) {
    (void)state;
    write_text("good.txt", "59");
    write_text("bare.txt", "00");
    const cli_run run = run_cli(2, WORDS("check", "absent.json", "bare.txt", "good.txt"));
    assert_contains(run.err, "absent.json: cannot open");
    assert_contains(run.out, "skip  bare.txt: it has no routes\n");
    assert_contains(run.out, "ok    good.txt");
    assert_bad_input("absent.json", WORDS("check", "absent.json"));
    write_mixed_level();
    assert_contains(run_cli(2, WORDS("check", "mixed.json", "absent.json")).out, "FAIL");
}

static void a_slip_in_a_level_never_passes(void **state) {
    (void)state;
    static const struct {
        const char *route;
        int status; /* in the newest format */
        const char *cause;
    } SLIPS[] = {{"\"goal\": [1, 0], \"expected\": \"no-path\"", 2, "it has a warning"},
                 {"\"goal\": [1, 0], \"shape\": \"2x2\"", 2, "it has a warning"},
                 {"\"goal\": [2, 0], \"expect\": \"no-path\"", 1, "The goal (2, 0) is on a wall"},
                 {"\"goals\": [[3, 0], [2, 0]], \"expect\": \"no-path\"", 1, "(2, 0) is on a wall"},
                 {"\"goals\": [[1, 0], [2, 0]]", 1, "The goal (2, 0) is on a wall"}};
    for (size_t i = 0; i < COUNT(SLIPS); i++) {
        write_repeated("old.json",
                       "{\"footpath\": 2, \"map\": [\"..#.\"], \"routes\": [{\"start\": [0, 0], ",
                       SLIPS[i].route, 1, "}]}");
        assert_contains(run_cli(1, WORDS("check", "old.json")).out, SLIPS[i].cause);
        write_repeated("new.json",
                       "{\"footpath\": 3, \"map\": [\"..#.\"], \"routes\": [{\"start\": [0, 0], ",
                       SLIPS[i].route, 1, "}]}");
        run_cli(SLIPS[i].status, WORDS("check", "new.json"));
    }
}

static void make_folder(const char *path) {
    assert_int_equal(fp_folder_make(path), FP_IO_OK);
}

/* The layer's name is not one that the default legend knows. */
static void write_town(const char *path, int width, const char *cells) {
    char text[512];
    snprintf(
        text, sizeof text,
        "<map orientation='orthogonal' tilewidth='8' tileheight='8' width='%d' height='1'>"
        "<layer name='Houses' width='%d' height='1'><data encoding='csv'>%s</data></layer></map>",
        width, width, cells);
    write_text(path, text);
}

static void link_town(const char *town, const char *level) {
    run_cli(0, WORDS("convert", town, level, "--link", "--wall-layers", "Houses", "--start", "0,0",
                     "--goal", "2,0"));
}

static void assert_file_contains(const char *path, const char *part) {
    char *text = read_text(path);
    assert_contains(text, part);
    free(text);
}

static void a_save_in_the_source_fails_the_build(void **state) {
    (void)state;
    make_folder("game/maps");
    make_folder("game/routes");
    write_town("game/maps/town.tmx", 4, "0,0,0,1");
    link_town("game/maps/town.tmx", "game/routes/town.json");
    assert_file_contains("game/routes/town.json",
                         "\"source\": {\"file\": \"../maps/town.tmx\", \"wall_layers\": "
                         "\"Houses\", \"origin\": [0, 0]}");
    const cli_run good = run_cli(0, WORDS("check", "game", "--strict"));
    assert_string_equal(good.out, "ok    game/routes/town.json: route: found, cost 2\n"
                                  "1 of 1 routes hold\n");
    assert_string_equal(good.err, "");
    write_town("game/maps/town.tmx", 4, "0,1,0,1");
    assert_contains(run_cli(1, WORDS("check", "game", "--strict")).out, "the wall at (1, 0)");
}

static void a_source_that_is_missing_broken_or_shrunk_is_bad_input(void **state) {
    (void)state;
    write_town("town.tmx", 4, "0,0,0,1");
    link_town("town.tmx", "town.json");
    write_town("town.tmx", 2, "0,1");
    assert_bad_input("is 2x1, so the route \"route\" is off the map", WORDS("check", "town.json"));
    write_text("row.txt", "000");
    write_text("row.json", "{\"footpath\": 2, \"source\": {\"file\": \"row.txt\"},"
                           "\"routes\": [{\"start\": [0, 0], \"goal\": [0, 1]}]}");
    assert_bad_input("is 3x1, so the route", WORDS("check", "row.json"));
    write_text("town.tmx", "<map");
    assert_bad_input("not valid XML", WORDS("check", "town.json"));
    assert_int_equal(remove("town.tmx"), 0);
    assert_bad_input("town.tmx: cannot open", WORDS("check", "town.json"));
    write_text("self.json", "{\"footpath\": 2, \"source\": {\"file\": \"self.json\"}}");
    assert_bad_input("this one has a \"source\"", WORDS("check", "self.json"));
}

static void a_save_elsewhere_renames_the_source_and_never_writes_it(void **state) {
    (void)state;
    make_folder("deep/er");
    write_town("village.tmx", 4, "0,0,0,1");
    link_town("village.tmx", "village.json");
    run_cli(0, WORDS("convert", "village.json", "deep/er/copy.json"));
    assert_file_contains("deep/er/copy.json", "\"file\": \"../../village.tmx\"");
    assert_bad_input("linked to", WORDS("convert", "village.json", "village.tmx", "--force"));
    assert_file_contains("village.tmx", "Houses");
    assert_bad_input("must end in .json", WORDS("convert", "village.json", "a.txt", "--link"));
    run_cli(0, WORDS("convert", "village.json", "cells.txt"));
    assert_file_holds("cells.txt", "5 0 9 1\n");
}

static void an_option_takes_the_place_of_the_sources_own(void **state) {
    (void)state;
    write_town("city.tmx", 4, "0,1,0,2");
    link_town("city.tmx", "city.json");
    run_cli(1, WORDS("check", "city.json"));
    run_cli(0, WORDS("check", "city.json", "--floor-tiles", "1"));
}

/* In UTF-16. */
static void write_wide(const char *path, const char *text) {
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    fputs("\xFF\xFE", out);
    for (; *text != '\0'; text++) {
        fwrite((const char[]){*text, '\0'}, 1, 2, out);
    }
    assert_int_equal(fclose(out), 0);
}

static void write_zeros(const char *path) {
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    fwrite((const char[64]){0}, 1, 64, out);
    assert_int_equal(fclose(out), 0);
}

static void what_may_be_a_level_and_cannot_be_read_is_an_error(void **state) {
    (void)state;
    static const char POINTER[] =
        "version https://git-lfs.github.com/spec/v1\noid sha256:4d\nsize 9\n";
    make_folder("lost");
    write_text("lost/good.txt", "59");
    write_wide("lost/wide.json", "{\"footpath\": 3, \"map\": [\".\"]}");
    write_wide("lost/wide.csv", "5,1,9\r\n0,1,0\r\n");
    write_text("lost/empty.json", "");
    write_text("lost/empty.txt", "\n");
    write_zeros("lost/zeros.json");
    write_zeros("lost/zeros.map");
    write_text("lost/cut.json", "{\"name\": \"yard\", \"ma");
    write_text("lost/pointer.json", POINTER);
    write_text("lost/pointer.txt", POINTER);
    const cli_run run = run_cli(2, WORDS("check", "lost"));
    static const char *const ERRORS[] = {"wide.json: byte 4 is zero, as in UTF-16",
                                         "wide.csv: byte 4 is zero",
                                         "empty.json: line 1",
                                         "empty.txt: ",
                                         "zeros.json: byte 1",
                                         "zeros.map: byte 1",
                                         "cut.json: line 1",
                                         "pointer.json: this is a Git LFS pointer",
                                         "pointer.txt: this is a Git LFS pointer"};
    for (size_t i = 0; i < COUNT(ERRORS); i++) {
        assert_contains(run.err, ERRORS[i]);
    }
    assert_contains(run.out, "1 of 1 routes hold; 9 files fail\n");
}

static void what_is_no_map_is_passed_over(void **state) {
    (void)state;
    static const char *const FILES[][2] = {
        {"mixed/package.json", "{\"name\": \"game\", \"map\": true}"},
        {"mixed/tsconfig.json", "{/* strict */}"},
        {"mixed/version.json", "\"1.2\""},
        {"mixed/empty.yml", ""},
        {"mixed/tiles.json", "{\"tilewidth\": 8, \"tiles\": []}"},
        {"mixed/notes.txt", "# Notes\n\nRun it 5 or 9 times.\n"},
        {"mixed/words.txt", "apple\nbread\nchair\n"},
        {"mixed/version.txt", "10\n"},
        {"mixed/scores.csv", "name,score\nann,12\n"},
        {"mixed/sizes.csv", "640,480\n800,600\n"},
        {"mixed/ci.yml", "image: debian\n"},
        {"mixed/game.js.map", "{\"version\": 3, \"sources\": []}"},
        {"mixed/sprite.png", ""},
        {"mixed/README.md", "59"},
        {"mixed/.git/hidden.txt", "519"},
        {"mixed/b.TXT", "509"},
        {"mixed/a/maze.txt", "#S.G#"}};
    make_folder("mixed/.git");
    make_folder("mixed/a");
    for (size_t i = 0; i < COUNT(FILES); i++) {
        write_text(FILES[i][0], FILES[i][1]);
    }
    write_wide("mixed/wide.txt", "Notes from Windows\n");
    const cli_run run = run_cli(0, WORDS("check", "mixed", "--strict"));
    assert_string_equal(run.out, "ok    mixed/a/maze.txt: route: found, cost 2\n"
                                 "ok    mixed/b.TXT: route: found, cost 20\n"
                                 "passed over 15 files that are not maps\n2 of 2 routes hold\n");
    assert_string_equal(run.err, "");
}

static void a_map_with_a_slip_in_it_is_not_passed_over(void **state) {
    (void)state;
    static const char *const FILES[][2] = {
        {"slips/a.json", "{\"footpath\": 1, // note\n\"map\": [\".\"]}"},
        {"slips/b.json", "{\"map\": [\".\"], \"routes\": []}"},
        {"slips/c.txt", "500\n00\n009\n"},
        {"slips/d.txt", "int first[2][3] = {\n{5,0,0},\n{0,0,9}};\nint second[1][3] = {{0,0,0}};"},
        {"slips/e.txt", "The second level of the game\n#####\n#S.G\n#####\n"},
        {"slips/f.map", "type octile\nheight 2\nwidth 1\nmap\n.\n"},
        {"slips/g.map", "Gg, Gg, Gg\nGg\n"},
        {"slips/h.yaml", "image: gone.pgm\nresolution: 1\nfree_thresh: 0.2\n"},
        {"slips/i.tmx", ""}};
    make_folder("slips");
    for (size_t i = 0; i < COUNT(FILES); i++) {
        write_text(FILES[i][0], FILES[i][1]);
    }
    const cli_run run = run_cli(2, WORDS("check", "slips", "--json"));
    assert_contains(
        run.out,
        "\"bad_files\": 9, \"warned_files\": 0, \"routeless_files\": 0, \"other_files\": 0");
}

static void checking_nothing_fails(void **state) {
    (void)state;
    static const char NOTHING[] = "nothing was checked: no routes were found\n";
    make_folder("empty");
    assert_string_equal(run_cli(1, WORDS("check", "empty")).out, NOTHING);
    write_text("empty/bare.txt", "00\n01\n");
    assert_contains(run_cli(1, WORDS("check", "empty")).out, NOTHING);
}

static void a_warning_fails_and_so_if_strict_does_a_map_with_no_routes(void **state) {
    (void)state;
    write_text("good.txt", "59");
    write_text("bare.txt", "00");
    write_text("guess.txt", "#S~G#");
    run_cli(0, WORDS("check", "good.txt", "bare.txt"));
    assert_contains(run_cli(1, WORDS("check", "good.txt", "bare.txt", "--strict")).out,
                    "FAIL  bare.txt: --strict: it has no routes\n1 of 1 routes hold; 1 file fails");
    assert_contains(run_cli(1, WORDS("check", "guess.txt")).out,
                    "FAIL  guess.txt: it has a warning\n");
    run_cli(0, WORDS("check", "guess.txt", "--floor-tiles", "~"));
    const cli_run run = run_cli(1, WORDS("check", "guess.txt", "--json"));
    json_t *answer = json_loads(run.out, 0, NULL);
    assert_member(answer, "warned_files", "1");
    json_decref(answer);
}

static void a_folder_with_a_symlink_to_itself_is_checked_once(void **state) {
    (void)state;
    make_folder("loop");
    write_text("loop/a.txt", "59");
    assert_int_equal(symlink(".", "loop/again"), 0);
    assert_contains(run_cli(0, WORDS("check", "loop")).out, "1 of 1 routes hold");
}

static void write_tileset(const char *path, bool is_solid) {
    write_repeated(path,
                   "<tileset tilewidth='8' tileheight='8'><tile id='0'><properties>"
                   "<property name='solid' type='bool' value='",
                   is_solid ? "true" : "false", 1, "'/></properties></tile></tileset>");
}

static void a_tileset_may_lie_beside_a_symlinked_folder_or_its_target(void **state) {
    (void)state;
    make_folder("store/maps");
    make_folder("project");
    write_text("store/maps/a.tmx",
               "<map orientation='orthogonal' tilewidth='8' tileheight='8' width='1' height='1'>"
               "<tileset firstgid='1' source='../set.tsx'/>"
               "<layer width='1' height='1'><data encoding='csv'>1</data></layer></map>");
    assert_int_equal(symlink("../store/maps", "project/maps"), 0);
    write_tileset("project/set.tsx", true);
    assert_contains(run_cli(0, WORDS("info", "project/maps/a.tmx")).out, "walls: 1\n");
    run_cli(0, WORDS("convert", "project/maps/a.tmx", "project/a.json", "--link"));
    assert_contains(run_cli(0, WORDS("info", "project/a.json")).out, "walls: 1\n");
    assert_file_contains("project/a.json", "\"file\": \"maps/a.tmx\"");
    /* From within the symlink, "../" leads elsewhere. */
    write_town("project/town.tmx", 4, "0,0,0,1");
    link_town("project/town.tmx", "project/maps/town.json");
    run_cli(0, WORDS("check", "store/maps/town.json"));
    run_cli(0, WORDS("check", "project/maps/town.json"));
    write_tileset("store/set.tsx", false);
    assert_contains(run_cli(0, WORDS("info", "project/maps/a.tmx")).out, "walls: 0\n");
}

static void a_symlink_to_a_map_that_is_gone_is_an_error(void **state) {
    (void)state;
    make_folder("dangling");
    assert_int_equal(symlink("gone.tmx", "dangling/a.tmx"), 0);
    assert_bad_input("dangling/a.tmx: cannot open", WORDS("check", "dangling"));
}

static void of_two_sibling_folders_a_scenario_takes_the_first_by_name(void **state) {
    (void)state;
    make_folder("sets/a");
    make_folder("sets/b");
    make_folder("sets/queries");
    write_text("sets/a/one.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
    write_text("sets/b/one.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n");
    write_text("sets/queries/one.scen", "version 1\n0 one.map 3 1 0 0 2 0 2\n");
    assert_contains(run_cli(0, WORDS("check", "sets", "--json")).out, "\"cost\": 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_in_a_level_never_passes),
        cmocka_unit_test(every_sample_level_holds),
        cmocka_unit_test(a_failure_prints_its_explanation),
        cmocka_unit_test(json_lists_every_route),
        cmocka_unit_test(a_bad_file_does_not_hide_the_others),
        cmocka_unit_test(a_save_in_the_source_fails_the_build),
        cmocka_unit_test(a_source_that_is_missing_broken_or_shrunk_is_bad_input),
        cmocka_unit_test(a_save_elsewhere_renames_the_source_and_never_writes_it),
        cmocka_unit_test(an_option_takes_the_place_of_the_sources_own),
        cmocka_unit_test(what_may_be_a_level_and_cannot_be_read_is_an_error),
        cmocka_unit_test(what_is_no_map_is_passed_over),
        cmocka_unit_test(a_map_with_a_slip_in_it_is_not_passed_over),
        cmocka_unit_test(checking_nothing_fails),
        cmocka_unit_test(a_warning_fails_and_so_if_strict_does_a_map_with_no_routes),
        cmocka_unit_test(a_folder_with_a_symlink_to_itself_is_checked_once),
        cmocka_unit_test(a_tileset_may_lie_beside_a_symlinked_folder_or_its_target),
        cmocka_unit_test(a_symlink_to_a_map_that_is_gone_is_an_error),
        cmocka_unit_test(of_two_sibling_folders_a_scenario_takes_the_first_by_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
