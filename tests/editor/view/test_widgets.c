/* Text fields, tooltips and stamps, with no window. */
#include "desk.h"
#include "stamp.h"
#include "ui.h"

#include <stdlib.h>
#include <string.h>

typedef struct form {
    ui gui;
    desk board;
    char texts[2][16];
    int commits;
} form;

static void send(form *shown, input event) {
    ui_begin(&shown->gui, &(surface){.width = 300, .height = 100}, &event);
    shown->commits += ui_field(&shown->gui, "first", (rect){0, 0, 200, 26}, shown->texts[0], 16);
    shown->commits += ui_field(&shown->gui, "second", (rect){0, 40, 200, 26}, shown->texts[1], 16);
    ui_end(&shown->gui);
}

static void key(form *shown, int code, unsigned modifiers) {
    send(shown, (input){.kind = INPUT_KEY, .key = code, .modifiers = modifiers});
}

static void type(form *shown, const char *text) {
    input event = {.kind = INPUT_TEXT};
    snprintf(event.text, sizeof event.text, "%s", text);
    send(shown, event);
}

static void fields_behave_as_fields_do(void **state) {
    (void)state;
    form *shown = calloc(1, sizeof *shown);
    shown->gui.letters = fonts_create(&(const char *){NULL});
    shown->gui.scale = 1;
    shown->gui.board = desk_clipboard(&shown->board);
    send(shown, (input){.kind = INPUT_PRESS, .x = 150, .y = 10, .clicks = 1});
    send(shown, (input){.kind = INPUT_RELEASE, .x = 150, .y = 10});
    type(shown, "big 坦克");
    key(shown, KEY_BACKSPACE, 0);
    assert_string_equal(shown->texts[0], "big 坦");
    key(shown, KEY_HOME, 0);
    key(shown, KEY_RIGHT, WITH_CTRL | WITH_SHIFT);
    key(shown, 'x', WITH_CTRL);
    key(shown, KEY_END, 0);
    key(shown, 'v', WITH_CTRL);
    assert_string_equal(shown->texts[0], " 坦big");
    type(shown, "ééééé");
    assert_string_equal(shown->texts[0], " 坦bigéééé");
    assert_int_equal(shown->commits, 0);

    key(shown, KEY_TAB, 0);
    assert_int_equal(shown->commits, 1);
    type(shown, "next");
    assert_string_equal(shown->texts[1], "next");
    key(shown, KEY_ESCAPE, 0);
    assert_string_equal(shown->texts[1], "");
    assert_int_equal(shown->commits, 1);
    fonts_destroy(shown->gui.letters);
    free(shown->board.clipboard_text);
    free(shown);
}

/* Runs a pass a second after the last, and returns whether it drew a tooltip for the widget. */
static bool shows_tip(ui *gui, rect widget, input event) {
    surface picture;
    assert_true(surface_create(&picture, 300, 100));
    rgb *probe = &surface_row(&picture, widget.y + widget.h + 16)[widget.x + 4];
    *probe = 0x123456;
    gui->now++;
    ui_begin(gui, &picture, &event);
    ui_tip(gui, widget, "A tip");
    ui_end(gui);
    const bool drawn = *probe != 0x123456;
    free(picture.pixels);
    return drawn;
}

static void a_tooltip_waits_for_the_pointer(void **state) {
    (void)state;
    ui *gui = calloc(1, sizeof *gui);
    gui->letters = fonts_create(&(const char *){NULL});
    gui->scale = 1;
    const rect button = {0, 0, 200, 26};
    const rect in_dialog = {10, 0, 200, 26};
    const input move = {.kind = INPUT_MOVE, .x = 100, .y = 10};
    assert_false(shows_tip(gui, button, move));
    assert_true(shows_tip(gui, button, (input){0}));

    assert_false(shows_tip(gui, button, (input){.kind = INPUT_KEY, .key = 'u'}));
    assert_false(shows_tip(gui, in_dialog, (input){0}));
    assert_false(shows_tip(gui, in_dialog, (input){0}));
    assert_false(shows_tip(gui, in_dialog, move));
    assert_true(shows_tip(gui, in_dialog, (input){0}));
    fonts_destroy(gui->letters);
    free(gui);
}

static void a_stamp_looks_like_its_shape_wherever_it_is_clipped(void **state) {
    (void)state;
    enum { SIDE = 64, BOX = 30, ROUNDING = 13, UNDER = 0x20A0F0, OVER = 0xF05010 };
    surface stamped;
    surface drawn;
    surface shape;
    assert_true(surface_create(&stamped, SIDE, SIDE));
    assert_true(surface_create(&drawn, SIDE, SIDE));
    assert_true(surface_create(&shape, BOX, BOX));
    surface_disc(&shape, (vertex){15.2, 14.7}, 12.5, 0xFFFFFF, OPAQUE);
    stamp disc = stamp_from(shape, -4, 3, &stamped);
    for (int place = 0; place < 15 * 15; place++) {
        const int x = place % 15 * 7 - BOX;
        const int y = place / 15 * 7 - BOX;
        stamped.clip = drawn.clip = (rect){0, 0, SIDE, SIDE};
        surface_fill(&stamped, stamped.clip, UNDER, OPAQUE);
        surface_fill(&drawn, drawn.clip, UNDER, OPAQUE);
        stamped.clip = drawn.clip = (rect){5, 3, 53, 57};
        stamp_draw(&stamped, &disc, x, y, OVER);
        surface_disc(&drawn, (vertex){x + 11.2, y + 17.7}, 12.5, OVER, OPAQUE);
        for (size_t i = 0; i < (size_t)SIDE * SIDE * sizeof(rgb); i++) {
            const int difference = ((uint8_t *)stamped.pixels)[i] - ((uint8_t *)drawn.pixels)[i];
            assert_in_range(abs(difference), 0, ROUNDING);
        }
    }
    stamp_free(&disc);
    free(stamped.pixels);
    free(drawn.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_behave_as_fields_do),
        cmocka_unit_test(a_tooltip_waits_for_the_pointer),
        cmocka_unit_test(a_stamp_looks_like_its_shape_wherever_it_is_clipped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
