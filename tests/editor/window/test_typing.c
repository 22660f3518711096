/* From SDL's key and text events to shortcuts and to a field. The events are those that SDL sends
 * under X11 with each layout. */
#include "desk.h"
#include "events.h"
#include "ui.h"

#include <stdlib.h>

typedef struct form {
    ui gui;
    surface frame;
    desk board;
    event_state events;
    input last_key;
    char text[16];
} form;

static void pass(form *shown, input event) {
    ui_begin(&shown->gui, &shown->frame, &event);
    surface_fill(&shown->gui.target, shown->gui.window, 0, OPAQUE);
    ui_field(&shown->gui, "name", (rect){0, 0, 200, 26}, shown->text, sizeof shown->text);
    ui_end(&shown->gui);
}

static void take_events(form *shown) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const input made = event_translate(&shown->events, &event);
        shown->last_key = event.type == SDL_KEYDOWN ? made : shown->last_key;
        pass(shown, made);
    }
}

static void queue_text(Uint32 type, const char *text) {
    SDL_Event event = {.edit = {.type = type}};
    SDL_strlcpy(event.edit.text, text, sizeof event.edit.text);
    event.edit.start = (Sint32)SDL_utf8strlen(text);
    SDL_PushEvent(&event);
}

static void queue_stroke(SDL_Scancode place, SDL_Keycode symbol, Uint16 held, const char *typed) {
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {place, symbol, held}}};
    SDL_PushEvent(&event);
    if (typed[0] != '\0') {
        queue_text(SDL_TEXTINPUT, typed);
    }
    event.type = SDL_KEYUP;
    SDL_PushEvent(&event);
}

static int start(void **state) {
    form *shown = *state = calloc(1, sizeof *shown);
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    assert_true(surface_create(&shown->frame, 400, 100));
    shown->gui.letters = fonts_create(&(const char *){NULL});
    shown->gui.scale = shown->events.density = 1;
    shown->gui.colors = (ui_colors){.text = 0xFFFFFF, .accent = 0xFF, .bad = 0xFF0000};
    shown->gui.board = desk_clipboard(&shown->board);
    strcpy(shown->text, "old");
    ui_focus(&shown->gui, "name");
    pass(shown, (input){0});
    return 0;
}

static int stop(void **state) {
    form *shown = *state;
    fonts_destroy(shown->gui.letters);
    free(shown->frame.pixels);
    free(shown->board.clipboard_text);
    free(shown);
    SDL_Quit();
    return 0;
}

static void shortcuts_follow_the_layout(void **state) {
    form *shown = *state;
    static const struct {
        const char *name, *typed;
        SDL_Scancode place;
        SDL_Keycode symbol;
        Uint16 held;
        int key;
        unsigned modifiers;
    } strokes[] = {
        {"US Shift+R", "R", SDL_SCANCODE_R, 'r', KMOD_LSHIFT, 'r', WITH_SHIFT},
        {"US right Alt+F", "f", SDL_SCANCODE_F, 'f', KMOD_RALT, 'f', WITH_ALT},
        {"US Ctrl++", "+", SDL_SCANCODE_EQUALS, '=', KMOD_LCTRL | KMOD_LSHIFT, '+', WITH_CTRL},
        {"French -", "-", SDL_SCANCODE_6, '6', 0, '-', 0},
        {"French Ctrl+-", "-", SDL_SCANCODE_6, '6', KMOD_LCTRL, '-', WITH_CTRL},
        {"French 6", "6", SDL_SCANCODE_6, '6', KMOD_LSHIFT, '6', 0},
        {"French &", "&", SDL_SCANCODE_1, '1', 0, '1', 0},
        {"French à", "à", SDL_SCANCODE_0, '0', 0, '0', 0},
        {"French [", "[", SDL_SCANCODE_5, '5', KMOD_RALT, '[', 0},
        {"French Ctrl+A", "", SDL_SCANCODE_Q, 'a', KMOD_LCTRL, 'a', WITH_CTRL},
        {"German ]", "]", SDL_SCANCODE_9, '9', KMOD_RALT, ']', 0},
        {"German ] on Windows", "]", SDL_SCANCODE_9, '9', KMOD_LCTRL | KMOD_LALT, ']', 0},
        {"German €", "€", SDL_SCANCODE_E, 'e', KMOD_RALT, 0, 0},
        {"German ß", "ß", SDL_SCANCODE_MINUS, 0xDF, 0, 0, 0},
        {"Russian [", "х", SDL_SCANCODE_LEFTBRACKET, 0x445, 0, '[', 0},
        {"Russian ]", "ъ", SDL_SCANCODE_RIGHTBRACKET, 0x44A, 0, ']', 0},
        {"Russian right Alt+F", "а", SDL_SCANCODE_F, 0x430, KMOD_RALT, 'f', WITH_ALT}};
    for (size_t i = 0; i < SDL_arraysize(strokes); i++) {
        queue_stroke(strokes[i].place, strokes[i].symbol, strokes[i].held, strokes[i].typed);
        take_events(shown);
        if (shown->last_key.key != strokes[i].key ||
            shown->last_key.modifiers != strokes[i].modifiers) {
            fail_msg("%s gave %d with %u", strokes[i].name, shown->last_key.key,
                     shown->last_key.modifiers);
        }
    }
}

static void a_chord_types_nothing_but_altgr_does(void **state) {
    form *shown = *state;
    queue_stroke(SDL_SCANCODE_A, 0x444, KMOD_LCTRL, "ф");
    queue_stroke(SDL_SCANCODE_C, 0x441, KMOD_LCTRL, "с");
    queue_stroke(SDL_SCANCODE_F, 'f', KMOD_LALT, "f");
    take_events(shown);
    assert_string_equal(shown->text, "old");
    assert_string_equal(shown->board.clipboard_text, "old");
    queue_stroke(SDL_SCANCODE_A, 0x444, 0, "ф");
    queue_stroke(SDL_SCANCODE_Q, 'q', KMOD_RALT, "@");
    queue_stroke(SDL_SCANCODE_E, 'e', KMOD_LCTRL | KMOD_LALT, "€");
    take_events(shown);
    assert_string_equal(shown->text, "ф@€");
}

static void the_key_that_brought_the_focus_is_not_typed(void **state) {
    form *shown = *state;
    pass(shown, (input){.kind = INPUT_TEXT, .key = ' ', .text = " "});
    assert_string_equal(shown->text, "old");
}

static size_t pixels_of(const form *shown, rect area, rgb color) {
    size_t count = 0;
    for (int i = 0; i < area.w * area.h; i++) {
        count += surface_row(&shown->frame, area.y + i / area.w)[area.x + i % area.w] == color;
    }
    return count;
}

static void a_composition_shows_until_it_is_committed(void **state) {
    form *shown = *state;
    pass(shown, (input){.kind = INPUT_KEY, .key = KEY_END});
    const rect caret = shown->gui.editing.caret_box;
    const rect underline = {caret.x, caret.y + caret.h - 1, 100, 1};
    const int width =
        text_width(shown->gui.letters, ui_lettering(&shown->gui, TEXT_BODY), "gang", 4);
    queue_text(SDL_TEXTEDITING, "gang");
    take_events(shown);
    assert_string_equal(shown->text, "old");
    assert_int_equal(pixels_of(shown, underline, 0xFF), width);
    assert_int_equal(shown->gui.editing.caret_box.x, caret.x + width);
    queue_text(SDL_TEXTINPUT, "港");
    take_events(shown);
    assert_string_equal(shown->text, "old港");
    assert_int_equal(pixels_of(shown, underline, 0xFF), 0);
}

static int caret_after(form *shown, int key, unsigned modifiers) {
    pass(shown, (input){.kind = INPUT_KEY, .key = key, .modifiers = modifiers});
    return shown->gui.editing.caret_box.x;
}

static void the_caret_and_the_selection_follow_hebrew_leftward(void **state) {
    form *shown = *state;
    const int left = caret_after(shown, KEY_HOME, 0);
    const int join = caret_after(shown, KEY_END, 0);
    pass(shown, (input){.kind = INPUT_TEXT, .text = "שם לי"});
    const int right = left + ui_text_width(&shown->gui, TEXT_BODY, shown->text);
    assert_int_equal(shown->gui.editing.caret_box.x, join);
    assert_int_equal(caret_after(shown, KEY_LEFT, 0),
                     right - ui_text_width(&shown->gui, TEXT_BODY, "שם ל"));

    /* A click at the right end is before the first Hebrew letter. */
    pass(shown, (input){.kind = INPUT_PRESS, .x = right, .y = 10, .clicks = 1});
    pass(shown, (input){.kind = INPUT_RELEASE, .x = right, .y = 10});
    assert_int_equal(shown->gui.editing.caret, 3);
    const int caret = caret_after(shown, KEY_RIGHT, WITH_SHIFT);
    assert_int_equal(caret, right - ui_text_width(&shown->gui, TEXT_BODY, "ש"));
    const rect top = {left, shown->gui.editing.caret_box.y, right - left, 1};
    const rgb selected = mix(0, 0xFF, 140);
    assert_int_equal(pixels_of(shown, top, selected), right - caret - 1);
    caret_after(shown, 'a', WITH_CTRL);
    assert_int_equal(pixels_of(shown, top, selected), right - left - 1);
}

static const char *silent_owner(void *context) {
    (void)context;
    return "It did not answer.";
}

static const char *paste(form *shown, const char *text) {
    free(shown->board.clipboard_text);
    shown->board.clipboard_text = text != NULL ? strdup(text) : NULL;
    pass(shown, (input){.kind = INPUT_KEY, .key = 'v', .modifiers = WITH_CTRL});
    return shown->gui.editing.problem != NULL ? shown->gui.editing.problem : "";
}

static void a_paste_that_fails_says_why(void **state) {
    form *shown = *state;
    const rect below = {0, 30, 400, 70};
    assert_non_null(strstr(paste(shown, NULL), "holds no text"));
    assert_true(pixels_of(shown, below, 0) < (size_t)below.w * (size_t)below.h);
    assert_non_null(strstr(paste(shown, "\xff"), "other than plain text"));
    shown->gui.board.problem = silent_owner;
    assert_string_equal(paste(shown, NULL), "It did not answer.");
    assert_string_equal(shown->text, "old");
    assert_string_equal(paste(shown, "\r\none\r\n"), "");
    assert_int_equal(pixels_of(shown, below, 0), below.w * below.h);
    assert_non_null(strstr(paste(shown, "two\nthree"), "line break"));
    assert_non_null(strstr(paste(shown, "ééééééé"), "no room"));
    assert_string_equal(shown->text, "onetwoéééé");
}

#define WITH_FORM(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FORM(shortcuts_follow_the_layout),
        WITH_FORM(a_chord_types_nothing_but_altgr_does),
        WITH_FORM(the_key_that_brought_the_focus_is_not_typed),
        WITH_FORM(a_composition_shows_until_it_is_committed),
        WITH_FORM(the_caret_and_the_selection_follow_hebrew_leftward),
        WITH_FORM(a_paste_that_fails_says_why)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
