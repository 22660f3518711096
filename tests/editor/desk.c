#include "desk.h"

#include "commands.h"
#include "editor.h"
#include "edits/map.h"
#include "files/choosing.h"
#include "state/interaction.h"
#include "tools/pointer.h"
#include "update/update.h"

#include <formats/format.h>

#include <stdlib.h>
#include <string.h>

static char *read_clipboard(void *context) {
    const desk *at = context;
    return at->clipboard_text == NULL ? NULL : strdup(at->clipboard_text);
}

static void write_clipboard(void *context, const char *text) {
    desk *at = context;
    free(at->clipboard_text);
    at->clipboard_text = strdup(text);
}

clipboard desk_clipboard(desk *at) {
    return (clipboard){read_clipboard, write_clipboard, at};
}

desk *desk_open(const char *state_folder) {
    desk *at = calloc(1, sizeof *at);
    at->ed = editor_create(&(host){
        .data_folder = PROJECT_DIR, .state_folder = state_folder, .board = desk_clipboard(at)});
    assert_non_null(at->ed);
    return at;
}

void desk_close(desk *at) {
    editor_destroy(at->ed);
    free(at->clipboard_text);
    free(at);
}

void new_level(desk *at, fp_grid grid, int32_t width, int32_t height) {
    fp_level *level = blank_level(grid, width, height);
    level->routes[0].start.cell = (fp_cell){0, 0};
    level->routes[0].goal = (fp_cell){width - 1, height - 1};
    editor_settle(at->ed);
    document_reset(&at->ed->doc, level);
    editor_show_level(at->ed);
    editor_update(at->ed);
}

void pass_time(desk *at, double seconds) {
    const int ticks = (int)ceil(seconds / 0.125);
    for (int tick = 0; tick <= ticks; tick++) {
        editor_finish_work(at->ed);
        editor_tick(at->ed, at->now + (tick < ticks ? tick * 0.125 : seconds), 0);
        worker_collect(&at->ed->recovery.worker, INFINITY);
    }
    at->now += seconds;
}

void press(desk *at, int key, unsigned modifiers) {
    assert_true(editor_press_key(at->ed, key, modifiers));
    job_advance(at->ed, INFINITY);
}

void run_command(desk *at, const char *name) {
    const command found = command_named(at->ed, name);
    assert_non_null(found.name);
    command_run(at->ed, &found);
    job_advance(at->ed, INFINITY);
}

void reply(desk *at, answer given) {
    answer_prompt(at->ed, given);
    job_advance(at->ed, INFINITY);
}

void point_at(desk *at, input_kind kind, input_button button, int32_t x, int32_t y) {
    const grid_projection projection =
        camera_projection(&at->ed->camera, fp_map_grid(at->ed->doc.level->map));
    const point centre = cell_centre(&projection, (fp_cell){x, y});
    editor_point(at->ed, 0, &(input){.kind = kind, .x = centre.x, .y = centre.y, .button = button});
    job_advance(at->ed, INFINITY);
    editor_update(at->ed);
}

void drag(desk *at, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y) {
    point_at(at, INPUT_PRESS, BUTTON_LEFT, from_x, from_y);
    point_at(at, INPUT_MOVE, BUTTON_LEFT, to_x, to_y);
    point_at(at, INPUT_RELEASE, BUTTON_LEFT, to_x, to_y);
}

void click(desk *at, int32_t x, int32_t y) {
    drag(at, x, y, x, y);
}

void type_file_name(desk *at, const char *name) {
    assert_int_equal(at->ed->dialog.kind, DIALOG_FILE_CHOOSER);
    set_chooser_name(at->ed, name);
    confirm_chooser(at->ed);
    job_advance(at->ed, INFINITY);
}

uint8_t kind_at(const desk *at, int32_t x, int32_t y) {
    return fp_map_get(at->ed->doc.level->map, (fp_cell){x, y});
}

size_t wall_count(const desk *at) {
    return fp_map_count(at->ed->doc.level->map, FP_WALL);
}

char *level_text(const fp_level *level) {
    char *text = NULL;
    size_t size = 0;
    fp_message message = {""};
    if (!fp_format_write(fp_format_at(0), "level.json", level, &text, &size, &message)) {
        fail_msg("%s", message.text);
    }
    return text;
}

void assert_level_is(const fp_level *level, const char *text) {
    char *now = level_text(level);
    assert_string_equal(now, text);
    free(now);
}
