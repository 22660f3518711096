/* footpath-cli solve and explain. */
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void a_digit_map_comes_back_in_digits(void **state) {
    (void)state;
    write_text("yard.txt", "55100\n55000\n00009\n");
    const cli_run run = run_cli(0, WORDS("solve", "yard.txt"));
    assert_contains(run.out, "status: found\ncost: 40\n");
    assert_contains(run.out, "\n5 5 1 0 0\n5 5 7 7 7\n7 7 7 7 9\n");
}

static void a_level_is_drawn_on_its_grid(void **state) {
    (void)state;
    write_text("a.json", "{\"footpath\": 1, \"map\": [\"...\", \"###\"]}");
    static const char *const pictures[][2] = {
        {"--grid=square", "\nS*G\n###\nkey: G goal, S start, * path\n"},
        {"--grid=hex-odd-r", "\nS * G\n # # #\n"},
        {"--grid=hex-even-r", "\n S * G\n# # #\n"},
        {"--grid=hex-odd-q", "\nS   G\n  *\n#   #\n  #\n"},
        {"--grid=hex-even-q", "\n  *\nS   G\n  #\n#   #\n"},
    };
    for (size_t i = 0; i < COUNT(pictures); i++) {
        assert_contains(
            run_cli(0, WORDS("solve", "a.json", "--start=0,0", "--goal=2,0", pictures[i][0])).out,
            pictures[i][1]);
    }
    assert_bad_input("a.json: the level has no route", WORDS("solve", "a.json"));
    assert_bad_input("needs --goal too", WORDS("solve", "a.json", "--start", "0,0"));
}

static void write_fenced(const char *grid) {
    char text[512];
    snprintf(text, sizeof text,
             "{\"footpath\": 3, \"grid\": \"%s\", \"map\": [\"...\", \"...\"], "
             "\"edge_terrain\": {\"r\": {\"name\": \"river\"}}, \"edges\": ["
             "{\"side\": 0, \"rows\": [\"#r\"]}, {\"side\": 1, \"rows\": [\"#\"]}, "
             "{\"side\": 2, \"rows\": [\"#\"]}, "
             "{\"side\": 1, \"one_way\": true, \"rows\": [\".#\"]}, "
             "{\"side\": 0, \"one_way\": true, \"rows\": [\"\", \"#\"]}], "
             "\"routes\": [{\"start\": [0, 0], \"goal\": [2, 0]}]}",
             grid);
    write_text("a.json", text);
}

static void edges_are_drawn_between_the_cells(void **state) {
    (void)state;
    static const char *const pictures[][2] = {
        {"square", "\n S | . r G\n---+ ^\n . < .   .\nkey: G goal, S start, | - shut edge, "
                   "< > ^ v open only that way, r river (edge)\n"},
        {"hex-odd-r", "\n S | . r G\n  /   ^\n   . < .   .\n"},
        {"hex-odd-q", "\n S       G\n___/ .\n .   ^ r .\n   < .\n"},
    };
    for (size_t i = 0; i < COUNT(pictures); i++) {
        write_fenced(pictures[i][0]);
        assert_contains(run_cli(1, WORDS("solve", "a.json")).out, pictures[i][1]);
    }
}

static void the_edges_to_open_are_listed_and_marked(void **state) {
    (void)state;
    write_fenced("square");
    json_t *answer = run_for_json(1, WORDS("explain", "a.json", "--json"));
    assert_member(answer, "cause", "\"edge\"");
    assert_member(answer, "clear", "[]");
    assert_member(answer, "clear_edges", "[[[0,0],[1,0]]]");
    assert_member(answer, "blocking_edges", "[[[0,0],[1,0]]]");
    json_decref(answer);
    assert_contains(run_cli(1, WORDS("explain", "a.json")).out, "\n S X . r G\n");
    assert_contains(run_cli(1, WORDS("check", "a.json")).out,
                    "a path.\ncells [0, 0] to [2, 1]:\n S X . r G\n");
    answer = run_for_json(0, WORDS("info", "a.json", "--json"));
    assert_member(answer, "edges", "5");
    assert_member(answer, "one_way_edges", "2");
    json_decref(answer);
    assert_contains(run_cli(0, WORDS("info", LEVELS "/valley.json")).out, "heights: up to 4\n");
}

static void json_has_every_pose(void **state) {
    (void)state;
    write_text("line.txt", "509");
    json_t *answer = run_for_json(0, WORDS("solve", "--json", "line.txt"));
    assert_member(answer, "status", "\"found\"");
    assert_member(answer, "expanded", "3");
    assert_member(answer, "cost", "20");
    assert_member(answer, "path", "[[0,0],[1,0],[2,0]]");
    json_decref(answer);

    const char *level = UPGRADED_1;
    answer = run_for_json(0, WORDS("solve", level, "--json", "--route", "into the wall", "--start",
                                   "1,0,2", "--goal", "2,0"));
    assert_member(answer, "path", "[[1,0,2],[2,0,2]]");
    json_decref(answer);
}

static void no_path_exits_with_one(void **state) {
    (void)state;
    write_text("shut.txt", "519");
    static const char *const endings[][2] = {{"--moves=8", "\"no-path\""},
                                             {"--start=1,0", "\"start-blocked\""},
                                             {"--goal=1,0", "\"goal-blocked\""}};
    for (size_t i = 0; i < COUNT(endings); i++) {
        json_t *answer = run_for_json(1, WORDS("solve", "shut.txt", "--json", endings[i][0]));
        assert_member(answer, "status", endings[i][1]);
        assert_null(json_object_get(answer, "path"));
        json_decref(answer);
    }
}

static double solved(const char *path, const char *option, const char *key) {
    json_t *answer = run_for_json(0, WORDS("solve", path, "--json", option));
    const double value = json_number_value(json_object_get(answer, key));
    json_decref(answer);
    return value;
}

static void overrides_change_the_question(void **state) {
    (void)state;
    const char *gates = LEVELS "/gates.json";
    assert_close(solved(gates, "--route=1x1 scout", "cost"), 21);
    assert_close(solved(gates, "--route=2", "cost"), 21);
    assert_close(solved(gates, "--unit=scout", "cost"), 21);
    assert_close(solved(gates, "--shape=3x1", "cost"), 20);
    assert_close(solved(gates, "--shape=[[0,0],[2,0]]", "cost"), 19);
    assert_close(solved(gates, "--moves=4", "cost"), 26);
    assert_true(solved(gates, "--arrive=anchor", "cost") > solved(gates, NULL, "cost"));
    assert_close(solved(LEVELS "/corners.json", "--corners=always", "cost"), 198);
}

static void overrides_change_the_search(void **state) {
    (void)state;
    const char *gates = LEVELS "/gates.json";
    const double usual = solved(gates, NULL, "expanded");
    assert_true(solved(gates, "--algo=dijkstra", "expanded") > usual);
    assert_true(solved(gates, "--algo=jps", "expanded") < usual);
    assert_true(solved(gates, "--heuristic=zero", "expanded") > usual);
    assert_true(solved(gates, "--weight=2.5", "expanded") < usual);
    assert_true(solved(gates, "--ties=oldest", "expanded") > usual);
    assert_bad_input(fp_error_text(FP_ERROR_JPS_RULES),
                     WORDS("solve", gates, "--algo=jps", "--corners=one"));
}

static void a_trace_is_written_beside_the_answer(void **state) {
    (void)state;
    write_text("line.txt", "509");
    assert_contains(run_cli(0, WORDS("solve", "line.txt", "--trace", "a.trace.json")).out, "found");
    assert_int_equal(access("a.trace.json", R_OK), 0);
    assert_bad_input("must end in .trace.json", WORDS("solve", "line.txt", "--trace", "line.txt"));
    assert_bad_input("cannot save", WORDS("solve", "line.txt", "--trace", "gone/a.trace.json"));
    assert_file_holds("line.txt", "509");
}

static void breadth_first_is_first_in_first_out(void **state) {
    (void)state;
    const char *level = CASES "/ties/breadth-first.json";
    run_cli(0, WORDS("solve", level, "--algo=bfs", "--steps=a.csv"));
    char *table = read_text("a.csv");
    static const char *const rows[] = {"\n1,0,3,", "\n2,1,3,", "\n3,0,4,", "\n4,0,2,"};
    for (size_t i = 0; i < COUNT(rows); i++) {
        assert_contains(table, rows[i]);
    }
    free(table);
}

static void a_table_tells_the_two_searches_apart(void **state) {
    (void)state;
    write_text("line.txt", "5009");
    run_cli(0, WORDS("solve", "line.txt", "--algo=bidirectional", "--steps=a.csv"));
    assert_file_holds("a.csv", "step,x,y,heading,g,h,f,parent_x,parent_y,opened,improved,parent_"
                               "heading,direction,best,bound\n"
                               "1,0,0,0,0,30,30,,,\"[1, 0]\",,,forward,,30\n"
                               "2,3,0,0,0,30,30,,,\"[2, 0]\",,,backward,,30\n"
                               "3,1,0,0,10,20,30,0,0,\"[2, 0]\",,0,forward,,30\n"
                               "4,2,0,0,10,20,30,3,0,\"[1, 0]\",,0,backward,30,30\n");
}

static void fastest_says_what_it_picked_and_never_refuses(void **state) {
    (void)state;
    write_text("row.txt", "5000000000000000000009\n");
    assert_contains(run_cli(0, WORDS("solve", "row.txt", "--algo=fastest", "--grid=hex")).out,
                    "picked: jps\n");
    assert_close(solved("row.txt", "--algo=fastest", "cost"), 210);
    const char *const parking = LEVELS "/parking.json";
    assert_contains(run_cli(0, WORDS("solve", parking, "--algo=fastest", "--json")).out,
                    "\"picked\": \"astar\"");
}

static void theta_gives_waypoints_and_the_cost_of_its_steps(void **state) {
    (void)state;
    write_text("open.txt", "50000\n00000\n00000\n00009");
    assert_close(solved("open.txt", "--algo=theta", "length"), 5);
    assert_close(solved("open.txt", "--algo=theta", "cost"), 70);
    assert_contains(run_cli(0, WORDS("solve", "open.txt", "--algo=theta", "--steps=b.csv")).out,
                    "waypoints: [[0, 0], [4, 3]]");
    char *table = read_text("b.csv");
    assert_contains(table, ",slid_to,blocked_to\n");
    free(table);
    assert_bad_input("Theta* does not apply",
                     WORDS("solve", LEVELS "/parking.json", "--algo=theta"));
}

static void options_replace_a_routes_own_search_one_by_one(void **state) {
    (void)state;
    const char *lesson = LEVELS "/5-high-estimate.json";
    assert_close(solved(lesson, NULL, "cost"), 15);
    assert_close(solved(lesson, "--ties=oldest", "cost"), 15);
    assert_close(solved(lesson, "--weight=1", "cost"), 11);
    assert_contains(run_cli(0, WORDS("check", lesson)).out, "estimate times 3: found, cost 11\n");
}

static void steps_are_a_table(void **state) {
    (void)state;
    write_text("a.json", "{\"footpath\": 2, \"map\": [\"....\"], \"links\": [{\"from\": [0, 0], "
                         "\"to\": [2, 0], \"cost\": 5}], \"routes\": [{\"start\": [0, 0], "
                         "\"goal\": [3, 0]}]}");
    for (int time = 0; time < 2; time++) {
        run_cli(0, WORDS("solve", "a.json", "--steps", "steps.csv"));
    }
    assert_file_holds("steps.csv",
                      "step,x,y,heading,g,h,f,parent_x,parent_y,opened,improved,parent_heading\n"
                      "1,0,0,0,0,3,3,,,\"[1, 0] [2, 0] by link\",,\n"
                      "2,1,0,0,1,2,3,0,0,,\"[2, 0]\",0\n"
                      "3,2,0,0,2,1,3,1,0,\"[3, 0]\",,0\n"
                      "4,3,0,0,3,0,3,2,0,,,0\n");
    write_text("map.csv", "5,0,9\n");
    assert_bad_input("may be a map", WORDS("solve", "a.json", "--steps", "map.csv", "--force"));
    assert_bad_input("the map itself", WORDS("solve", "map.csv", "--steps", "map.csv"));
    assert_bad_input("must end in .csv", WORDS("solve", "map.csv", "--steps", "a.json"));
    assert_file_holds("map.csv", "5,0,9\n");
}

static void nearest_adds_a_partial_path_and_keeps_the_status(void **state) {
    (void)state;
    write_text("shut.txt", "50019");
    json_t *answer = run_for_json(1, WORDS("solve", "shut.txt", "--json", "--nearest"));
    assert_member(answer, "status", "\"no-path\"");
    assert_member(answer, "partial", "true");
    assert_member(answer, "distance", "2");
    assert_member(answer, "cost", "20");
    assert_member(answer, "path", "[[0,0],[1,0],[2,0]]");
    json_decref(answer);
    assert_contains(run_cli(1, WORDS("solve", "shut.txt", "--nearest")).out,
                    "ends at [2, 0], at distance 2 from the goal\n5 7 7 1 9\n");
    answer = run_for_json(0, WORDS("solve", "shut.txt", "--json", "--nearest", "--goal=2,0"));
    assert_null(json_object_get(answer, "partial"));
    json_decref(answer);
}

static void smooth_adds_waypoints(void **state) {
    (void)state;
    write_text("open.txt", "50000\n00000\n00000\n00009\n");
    json_t *answer = run_for_json(0, WORDS("solve", "open.txt", "--json", "--smooth"));
    assert_member(answer, "waypoints", "[[0,0],[4,3]]");
    assert_member(answer, "length", "5");
    assert_member(answer, "cost", "70");
    json_decref(answer);
    answer = run_for_json(1, WORDS("solve", "open.txt", "--json", "--smooth", "--shape=9x9"));
    assert_null(json_object_get(answer, "waypoints"));
    json_decref(answer);
}

static void prepare_changes_only_the_work(void **state) {
    (void)state;
    write_text("cup.txt", "000000000000\n011111111100\n000000000100\n000000000100\n"
                          "500000000109\n000000000100\n011111111100\n000000000000\n");
    json_t *plain = run_for_json(0, WORDS("solve", "cup.txt", "--json"));
    json_t *answer = run_for_json(0, WORDS("solve", "cup.txt", "--json", "--prepare"));
    assert_true(json_equal(json_object_get(answer, "cost"), json_object_get(plain, "cost")));
    assert_true(json_integer_value(json_object_get(answer, "expanded")) <
                json_integer_value(json_object_get(plain, "expanded")));
    json_decref(plain);
    json_decref(answer);
    write_text("shut.txt", "50019\n");
    assert_contains(run_cli(1, WORDS("solve", "shut.txt", "--prepare")).out,
                    "status: no-path\nexpanded: 0\n");
    assert_contains(run_cli(1, WORDS("solve", "shut.txt", "--prepare", "--nearest")).out,
                    "ends at [2, 0]");
}

static void the_picture_shows_goals_links_and_blocked_cells(void **state) {
    (void)state;
    write_text("a.json", "{\"footpath\": 2, \"map\": [\".......\"], \"links\": [{\"from\": [1, 0], "
                         "\"to\": [3, 0], \"cost\": 1}], \"routes\": [{\"start\": [0, 0], "
                         "\"goals\": [[6, 0], [5, 0]], \"blocked\": [[2, 0]]}]}");
    assert_contains(run_cli(0, WORDS("solve", "a.json")).out,
                    "\nlink: [1, 0] to [3, 0]\nS@B@*GG\n"
                    "key: G goal, S start, B blocked, @ end of a link, * path\n");
    assert_contains(run_cli(0, WORDS("solve", "a.json", "--goal=4,0")).out, "\nS@B@G..\n");
}

static void steps_in_reverse_are_told_as_one(void **state) {
    (void)state;
    write_text("a.json",
               "{\"footpath\": 2, \"map\": [\"....\"], \"units\": [{\"name\": \"van\", \"facing\": "
               "{\"reverse\": 2}}], \"routes\": [{\"start\": [3, 0], \"goal\": [0, 0]}]}");
    assert_contains(run_cli(0, WORDS("solve", "a.json")).out,
                    "\nreverse: [3, 0] to [0, 0]\nG**S\n");
}

static void a_blocked_unit_gets_a_cell_to_clear(void **state) {
    (void)state;
    const char *level = LEVELS "/blocked-tank.json";
    json_t *answer = run_for_json(1, WORDS("explain", level, "--json"));
    assert_member(answer, "status", "\"no-path\"");
    assert_member(answer, "largest", "1");
    assert_member(answer, "clear", "[[14,6]]");
    assert_member(answer, "cause", "\"too-big\"");
    assert_int_equal(json_array_size(json_object_get(answer, "gap")), 2);
    const cli_run text = run_cli(1, WORDS("explain", level));
    assert_contains(text.out, json_string_value(json_object_get(answer, "summary")));
    assert_contains(text.out, "clear: [[14, 6]]\n");
    assert_contains(text.out, "X to clear");
    write_text("room.txt", "5019\n0010\n");
    assert_contains(run_cli(1, WORDS("explain", "room.txt")).out,
                    "reachable: 4 cells, of which [1, 0] is nearest");
    json_decref(answer);
}

static void a_route_with_a_path_has_nothing_to_clear(void **state) {
    (void)state;
    write_text("open.txt", "509");
    json_t *answer = run_for_json(0, WORDS("explain", "open.txt", "--json"));
    assert_member(answer, "clear", "[]");
    assert_member(answer, "largest", "1");
    json_decref(answer);
    answer = run_for_json(0, WORDS("explain", "open.txt", "--json", "--grid", "hex"));
    assert_member(answer, "largest", "0");
    json_decref(answer);
}

static void an_answer_that_does_not_exist_is_null(void **state) {
    (void)state;
    write_text("shut.txt", "519");
    json_t *answer = run_for_json(1, WORDS("explain", "shut.txt", "--json", "--shape", "2x2"));
    assert_member(answer, "status", "\"start-blocked\"");
    assert_member(answer, "largest", "null");
    assert_member(answer, "clear", "null");
    json_decref(answer);
}

static void write_lane(void) {
    write_text(
        "lane.json",
        "{\"footpath\": 3, \"map\": [\"........#.\", \".......###\"], \"moves\": 4, \"units\": "
        "[{\"points\": 3}, {\"name\": \"cart\"}], \"routes\": [{\"start\": [0, 0], \"goal\": "
        "[7, 0], \"pass\": [[3, 0]], \"halt\": [[5, 0], [5, 1]], \"extra\": [[3, 1, 9]]}]}");
}

static void a_unit_with_points_gets_its_stops(void **state) {
    (void)state;
    write_lane();
    static const char *const options[] = {"--algo=astar", "--algo=fastest", "--smooth",
                                          "--prepare"};
    for (size_t i = 0; i < COUNT(options); i++) {
        json_t *answer = run_for_json(0, WORDS("solve", "lane.json", "--json", options[i]));
        assert_member(answer, "cost", "8");
        assert_member(answer, "stops", "[2,5]");
        json_decref(answer);
    }
    const cli_run run = run_cli(0, WORDS("solve", "lane.json"));
    assert_contains(run.out, "\nrounds: 3\nstops: [2, 0], [5, 0]\nS*RA*R*G#.\n...$.!.###\n");
    assert_contains(run.out, "A pass only, R end of a round, * path, ! halts, $ costs extra\n");
    assert_contains(run_cli(0, WORDS("solve", "lane.json", "--goal=1,0", "--json")).out,
                    "\"stops\": []");
    assert_contains(
        run_cli(1, WORDS("solve", "lane.json", "--goal=9,0", "--nearest", "--json")).out,
        "[7, 0]], \"stops\": [2, 5]}");
    assert_contains(run_cli(0, WORDS("solve", "lane.json", "--shape=2x1")).out,
                    "rounds: 4\nstops: [1, 0], [4, 0], [5, 0]\n");
    assert_contains(run_cli(0, WORDS("check", "lane.json")).out, "found, cost 8");
    assert_bad_input("--unit cart: this unit has no \"points\"",
                     WORDS("solve", "lane.json", "--unit=cart"));
    assert_bad_input(fp_error_text(FP_ERROR_ROUNDS_ALGORITHM),
                     WORDS("solve", "lane.json", "--algo=theta"));
}

static void steps_and_traces_have_rounds_and_each_way_past_an_ally(void **state) {
    (void)state;
    write_lane();
    run_cli(0, WORDS("solve", "lane.json", "--steps=lane.csv", "--trace=lane.trace.json"));
    char *table = read_text("lane.csv");
    assert_contains(table, ",round,points_left\n");
    assert_contains(table, ",3,0,0,3,4,7,2,0,,,0,1,0\n");
    assert_contains(table, ",3,0,0,4,4,8,2,0,\"[4, 0]\",,0,2,2\n");
    free(table);
    char *trace = read_text("lane.trace.json");
    assert_contains(trace, "\"halt\": [[5, 0], [5, 1]], \"pass\": [[3, 0]]");
    assert_contains(trace, "\"g\": 4, \"h\": 4, \"f\": 8, \"round\": 2, \"points_left\": 2}");
    free(trace);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_digit_map_comes_back_in_digits),
        cmocka_unit_test(a_level_is_drawn_on_its_grid),
        cmocka_unit_test(edges_are_drawn_between_the_cells),
        cmocka_unit_test(the_edges_to_open_are_listed_and_marked),
        cmocka_unit_test(json_has_every_pose),
        cmocka_unit_test(no_path_exits_with_one),
        cmocka_unit_test(overrides_change_the_question),
        cmocka_unit_test(overrides_change_the_search),
        cmocka_unit_test(a_trace_is_written_beside_the_answer),
        cmocka_unit_test(breadth_first_is_first_in_first_out),
        cmocka_unit_test(a_table_tells_the_two_searches_apart),
        cmocka_unit_test(fastest_says_what_it_picked_and_never_refuses),
        cmocka_unit_test(theta_gives_waypoints_and_the_cost_of_its_steps),
        cmocka_unit_test(options_replace_a_routes_own_search_one_by_one),
        cmocka_unit_test(steps_are_a_table),
        cmocka_unit_test(a_unit_with_points_gets_its_stops),
        cmocka_unit_test(steps_and_traces_have_rounds_and_each_way_past_an_ally),
        cmocka_unit_test(nearest_adds_a_partial_path_and_keeps_the_status),
        cmocka_unit_test(smooth_adds_waypoints),
        cmocka_unit_test(prepare_changes_only_the_work),
        cmocka_unit_test(the_picture_shows_goals_links_and_blocked_cells),
        cmocka_unit_test(steps_in_reverse_are_told_as_one),
        cmocka_unit_test(a_blocked_unit_gets_a_cell_to_clear),
        cmocka_unit_test(a_route_with_a_path_has_nothing_to_clear),
        cmocka_unit_test(an_answer_that_does_not_exist_is_null),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
