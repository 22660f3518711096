/* Exporting from the window: the picture dialog, and what the files hold. */
#include "desk.h"
#include "export/picture_job.h"
#include "files/choosing.h"
#include "state/state.h"
#include "update/update.h"
#include "user.h"

#include <formats/saving.h>
#include <level/route.h>

#include <stdlib.h>
#include <unistd.h>

static int start(void **state) {
    *state = user_start(NULL);
    return 0;
}

static int stop(void **state) {
    user_stop(*state);
    return 0;
}

/* From the dialog on, under the name that is proposed. The caller frees the file's text. */
static char *export_as(user *at, const char *name) {
    remove(name);
    user_click(at, "Export…");
    user_key(at, KEY_ENTER, 0);
    user_wait(at, 0.2);
    return read_text(name);
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

static void open_yard(user *at) {
    user_open_text(at, "yard.json",
                   "{\"footpath\": 1, \"name\": \"R&D <1>\", \"map\": [\".m.\", \".#.\"],"
                   " \"moves\": 4, \"terrain\": {\"m\": {\"name\": \"</text>\", \"cost\": 7}},"
                   " \"routes\": [{\"name\": \"a\", \"start\": [0, 0], \"goal\": [2, 0]}]}");
}

static void the_dialog_chooses_size_layers_and_color_key(void **state) {
    user *at = *state;
    open_yard(at);
    user_key(at, 'p', WITH_CTRL);
    user_click(at, "SVG (stays sharp)");
    user_fill(at, "Size", "900");
    user_fill(at, "×", "300");
    assert_does_not_see(at, "900 × 300");
    user_click(at, "Crop");
    assert_sees(at, "900 × 300");
    char *text = export_as(at, "yard.svg");
    assert_non_null(strstr(text, "width=\"900\" height=\"300\""));
    assert_non_null(strstr(text, ">&lt;/text&gt;: costs 7<"));
    assert_non_null(strstr(text, ">7+1<"));
    assert_null(strstr(text, "<image"));
    free(text);

    user_key(at, 'p', WITH_CTRL);
    user_click(at, "Numbers");
    user_click(at, "Colour key");
    user_click(at, "Rulers");
    text = export_as(at, "yard.svg");
    assert_non_null(strstr(text, "width=\"900\""));
    assert_int_equal(count_of(text, "<text"), 4); /* the caption's two, S and G */
    free(text);

    fp_message refusal;
    assert_true(fp_output_may_replace("yard.svg", NULL, false, &refusal));
}

static void a_picture_can_keep_to_the_part_in_view(void **state) {
    user *at = *state;
    char *sample = read_text(LEVELS "/harbour.json");
    write_text("harbour.json", sample);
    free(sample);
    user_open(at, "harbour.json");
    for (int i = 0; i < 5; i++) {
        user_key(at, '+', 0);
    }
    for (int whole = 0; whole < 2; whole++) {
        user_key(at, 'p', WITH_CTRL);
        user_click(at, "SVG (stays sharp)");
        user_click(at, whole ? "The whole map" : "The part in view");
        char *text = export_as(at, "harbour.svg");
        assert_int_equal(count_of(text, ">S<"), whole);
        assert_non_null(strstr(text, ">12+8<"));
        free(text);
    }
}

static void assert_has_no_colour(const char *text) {
    for (const char *at = text; (at = strstr(at, "=\"#")) != NULL; at++) {
        assert_memory_equal(at + 3, at + 5, 4);
    }
}

/* By hand: S closes first, then (0, 1) at 1+3, the mud at 7+1, and G at 8+0. */
static void a_worksheet_is_empty_and_its_answer_has_every_number(void **state) {
    static const char *const numbers[] = {">0+2<", ">1+3<", ">7+1<", ">8+0<", ">#4<"};
    user *at = *state;
    open_yard(at);
    user_choose(at, "File", "Export a worksheet");
    user_click(at, "SVG (stays sharp)");
    char *sheet = export_as(at, "yard-worksheet.svg");
    user_choose(at, "File", "Export its answer");
    char *answer = export_as(at, "yard-answer.svg");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        assert_null(strstr(sheet, numbers[i]));
        assert_int_equal(count_of(answer, numbers[i]), 1);
    }
    assert_non_null(strstr(sheet, ">R&amp;D &lt;1&gt;<"));
    assert_non_null(strstr(sheet, ">costs 7<"));
    assert_non_null(strstr(answer, "costs 8"));
    assert_has_no_colour(sheet);
    assert_has_no_colour(answer);
    free(answer);
    free(sheet);

    user_choose(at, "File", "Export its answer");
    user_fill(at, "Up to step", "2");
    answer = export_as(at, "yard-answer.svg");
    assert_int_equal(count_of(answer, ">#"), 2);
    assert_non_null(strstr(answer, ">7+1<"));
    assert_null(strstr(answer, ">8+0<"));
    free(answer);
}

static void a_worksheet_gives_the_cost_of_every_link(void **state) {
    user *at = *state;
    write_repeated("links.json",
                   "{\"footpath\": 2, \"map\": [\"....\"], \"routes\": [{\"start\": [0, 0],"
                   " \"goal\": [3, 0]}], \"links\": [",
                   "{\"from\": [0, 0], \"to\": [2, 0], \"cost\": 5}, ", 30,
                   "{\"from\": [1, 0], \"to\": [3, 0], \"cost\": 777}]}");
    user_open(at, "links.json");
    user_choose(at, "File", "Export a worksheet");
    user_click(at, "SVG (stays sharp)");
    char *sheet = export_as(at, "links-worksheet.svg");
    assert_int_equal(count_of(sheet, "777."), 1);
    free(sheet);
}

static void a_worksheet_has_the_rules_and_cells_of_rounds(void **state) {
    static const char *const parts[] = {"2.5 points a round", "smoke.", ">A<", ">+1000000<"};
    user *at = *state;
    char *level = read_text(EVERY_ROUND_KEY);
    user_open_text(at, "rounds.json", level);
    free(level);
    user_key(at, 'n', 0);
    user_choose(at, "File", "Export a worksheet");
    user_click(at, "SVG (stays sharp)");
    char *sheet = export_as(at, "rounds-worksheet.svg");
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_int_equal(count_of(sheet, parts[i]), 1);
    }
    assert_int_equal(count_of(sheet, ">H<"), 3);
    assert_has_no_colour(sheet);
    free(sheet);
}

static void an_impossible_export_says_why_in_the_dialog(void **state) {
    user *at = *state;
    open_yard(at);
    user_choose(at, "File", "Export an animation");
    user_fill(at, "Steps", "9");
    user_click(at, "Export…");
    assert_sees(at, "The first step, 9, comes after the last, 4");
    user_key(at, KEY_ESCAPE, 0);
    user_key(at, KEY_ESCAPE, 0);
    assert_does_not_see(at, "Export an animation");
}

static void a_table_of_steps_is_no_digit_map(void **state) {
    user *at = *state;
    open_yard(at);
    user_choose(at, "File", "Export a table of steps");
    user_key(at, KEY_ENTER, 0);
    user_wait(at, 0.2);
    char *text = read_text("yard.csv");
    assert_memory_equal(text, "step,x,y", 8);
    assert_int_equal(count_of(text, "\n"), 5);
    free(text);
}

static int search_time(const script *plan) {
    int total = 0;
    for (uint32_t frame = 0; frame < plan->search_frames; frame++) {
        assert_true(script_delay(plan, frame) >= 2);
        total += script_delay(plan, frame);
    }
    return total;
}

static void an_animation_keeps_its_speed_and_range(void **state) {
    user *at = *state;
    user_open(at, LEVELS "/harbour.json");
    const editor *ed = app_editor(at->program);
    picture_options options = {
        .speed = 30, .first_step = 10, .has_last_step = true, .last_step = 130};
    fp_message message;
    script plan;
    assert_true(script_make(&plan, ed, &options, &message));
    assert_int_equal(plan.frames, 81);
    assert_int_equal(search_time(&plan), 400);
    options.every_step = true;
    assert_true(script_make(&plan, ed, &options, &message));
    assert_int_equal(plan.frames, 121);
    assert_int_equal(search_time(&plan), 400);
    for (uint32_t frame = 0; frame < plan.frames; frame++) {
        assert_int_equal(script_moment(&plan, frame).step, 10 + frame);
        assert_false(script_moment(&plan, frame).at_end);
    }
    options.speed = 600;
    assert_false(script_make(&plan, ed, &options, &message));
    options.every_step = false;
    assert_true(script_make(&plan, ed, &options, &message));
    assert_int_equal(search_time(&plan), 20);
}

static void export_at_desk(desk *at, const char *extension, const char *name) {
    choose_file(at->ed, extension);
    type_file_name(at, name);
}

static void an_export_does_not_wait_for_a_long_search(void **state) {
    (void)state;
    desk at = {0};
    fp_message message = {""};
    app *program =
        app_create(&(host){.data_folder = PROJECT_DIR, .board = desk_clipboard(&at)}, &message);
    assert_non_null(program);
    at.ed = app_editor(program);
    new_level(&at, FP_GRID_SQUARE, 2000, 2000);
    editor_override_search(at.ed, fp_default_search(FP_ALGORITHM_DIJKSTRA));

    export_at_desk(&at, ".png", "early.png");
    assert_int_equal(access("early.png", F_OK), 0);
    assert_false(playback_is_whole(at.ed));

    export_at_desk(&at, ".gif", "early.gif");
    assert_int_not_equal(access("early.gif", F_OK), 0);
    assert_non_null(strstr(at.ed->prompt.text.text, "has not ended"));
    app_destroy(program);
}

static void a_huge_trace_is_not_called_incomplete(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 500, 500);
    editor_override_search(at->ed, fp_default_search(FP_ALGORITHM_DIJKSTRA));
    export_at_desk(at, ".trace.json", "huge");
    assert_string_equal(at->ed->prompt.title, "Exported whole, with a warning");
    desk_close(at);
}

#define WITH_USER(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_USER(the_dialog_chooses_size_layers_and_color_key),
        WITH_USER(a_worksheet_is_empty_and_its_answer_has_every_number),
        WITH_USER(a_picture_can_keep_to_the_part_in_view),
        WITH_USER(a_worksheet_gives_the_cost_of_every_link),
        WITH_USER(a_worksheet_has_the_rules_and_cells_of_rounds),
        WITH_USER(an_impossible_export_says_why_in_the_dialog),
        WITH_USER(a_table_of_steps_is_no_digit_map),
        WITH_USER(an_animation_keeps_its_speed_and_range),
        cmocka_unit_test(an_export_does_not_wait_for_a_long_search),
        cmocka_unit_test(a_huge_trace_is_not_called_incomplete)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
