/* Help, bad usage, and failures that every subcommand shares. */
#include "terminal.h"

#include <formats/overrides.h>

static void help_names_every_command_and_option(void **state) {
    (void)state;
    const cli_run help = run_cli(0, WORDS("--help"));
    static const char *const words[] = {"solve", "explain",   "check",   "convert",
                                        "bench", "--threads", "--trace", ".scen"};
    for (size_t i = 0; i < COUNT(words); i++) {
        assert_contains(help.out, words[i]);
    }
    for (size_t i = 0; i < FP_OVERRIDE_COUNT; i++) {
        assert_contains(help.out, fp_override_name(i));
    }
    assert_string_equal(run_cli(0, WORDS("solve", "-h")).out, help.out);
    assert_contains(run_cli(0, WORDS("--version")).out, "footpath-cli ");
}

static void bad_usage_gets_one_line(void **state) {
    (void)state;
    assert_bad_input("a command is missing", (const char *const[]){NULL});
    assert_bad_input("unknown command \"walk\"", WORDS("walk"));
    assert_bad_input("a file is missing; usage: footpath-cli convert IN OUT",
                     WORDS("convert", "a"));
    assert_bad_input("too many files", WORDS("solve", "a.json", "b.json"));
    assert_bad_input("unknown option --fast", WORDS("solve", "a.json", "--fast"));
    assert_bad_input("unknown option -x", WORDS("solve", "a.json", "-xy"));
    assert_bad_input("--goal needs a value", WORDS("solve", "a.json", "--goal"));
    assert_bad_input("check does not take --shape", WORDS("check", "a.json", "--shape", "2x2"));
    assert_bad_input("solve does not take --limit", WORDS("solve", "a.json", "--limit", "2"));
    assert_bad_input("-a b.json: cannot open", WORDS("solve", "--", "-a\nb.json"));
}

static void a_bad_override_is_named(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"--route=3", "--route 3: unknown route; the level has \"east gate\", \"into the wall\""},
        {"--start=10,0", "--start 10,0: off the map, which is 10x4"},
        {"--start=0,0,4", "the heading must be from 0 to 3"},
        {"--goal=-1,0", "off the map"},
        {"--goal=3", "--goal 3: must be X,Y"},
        {"--goal=1,1,1", "must be X,Y"},
        {"--unit=boat", "--unit boat: unknown unit"},
        {"--shape=blob", "--shape: must be WxH"},
        {"--shape=[[0,0]", "offsets must be written like"},
        {"--shape=[[1,0]]", "must include the anchor"},
        {"--arrive=near", "must be cover or anchor"},
        {"--grid=round", "--grid round: must be square"},
        {"--moves=6", "must be 4 or 8"},
        {"--corners=two", "must be never, one or always"},
        {"--ties=any", "must be newest"},
        {"--heuristic=good", "must be exact"},
        {"--weight=1,5", "must be a number from 0 to 1000"},
        {"--algo=dfs", "must be astar"},
    };
    const char *level = UPGRADED_1;
    for (size_t i = 0; i < COUNT(faults); i++) {
        assert_bad_input(faults[i][1], WORDS("solve", level, faults[i][0]));
    }
}

static void output_that_cannot_be_written_is_an_error(void **state) {
    (void)state;
    run_into("/dev/full", "stderr", 2, WORDS("--version"));
    assert_file_holds("stderr",
                      "footpath-cli: standard output: cannot write: No space left on device\n");
}

static void limits_are_refused_within_the_memory_cap(void **state) {
    (void)state;
    write_text("huge.map", "type octile\nheight 100000\nwidth 100000\nmap\n");
    assert_bad_input("huge.map: line 2: the height", WORDS("solve", "huge.map"));
    write_repeated("many.json", "[", "{},{},{},{},{},{},{},{},{},{},", 600000, "{}]");
    assert_bad_input("many.json: line 1: more values than the limit", WORDS("solve", "many.json"));
}

static void no_option_is_dropped_in_silence(void **state) {
    (void)state;
    const char *level = LEVELS "/terrain.json";
    assert_bad_input("--wall-tiles ,: this level has its own cells",
                     WORDS("solve", level, "--wall-tiles", ","));
    assert_bad_input("its own cells", WORDS("check", level, "--tile-costs", ",=9"));
    write_text("maze.txt", "#S~G#");
    run_cli(0, WORDS("check", level, "maze.txt", "--floor-tiles", "~"));
    assert_bad_input("--wall-tiles is given twice",
                     WORDS("solve", "maze.txt", "--wall-tiles", "~", "--wall-tiles", "#"));
    assert_bad_input("--goal is given twice",
                     WORDS("solve", level, "--goal", "1,1", "--goal", "2,2"));
    write_text("row.map", "type octile\nheight 1\nwidth 3\nmap\n.T.\n");
    write_text("row.scen", "version 1\n0 row.map 3 1 0 0 2 0 2\n");
    run_cli(0, WORDS("solve", "row.scen", "--floor-tiles", "T"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_option_is_dropped_in_silence),
        cmocka_unit_test(help_names_every_command_and_option),
        cmocka_unit_test(bad_usage_gets_one_line),
        cmocka_unit_test(a_bad_override_is_named),
        cmocka_unit_test(output_that_cannot_be_written_is_an_error),
        cmocka_unit_test(limits_are_refused_within_the_memory_cap),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
