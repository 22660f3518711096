/* Turns the browser's events into the editor's input. */
#include "page.h"

#include "commands.h"
#include "fonts.h"

#include <string.h>

static void handle(page *self, const input *event) {
    page_enter(self);
    app_handle(self->program, event);
    page_return(self);
}

static void point_with(page *self, input event) {
    self->pointer = event;
    handle(self, &event);
}

void page_move(page *self, double x, double y, unsigned modifiers) {
    point_with(self, (input){.kind = INPUT_MOVE, .x = x, .y = y, .modifiers = modifiers});
}

void page_button(page *self, double x, double y, int button, bool pressed, int clicks,
                 unsigned modifiers) {
    static const input_button buttons[] = {BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT};
    if ((size_t)button >= COUNT_OF(buttons) || (!pressed && !self->held[buttons[button]])) {
        return;
    }
    self->held[buttons[button]] = pressed;
    point_with(self, (input){.kind = pressed ? INPUT_PRESS : INPUT_RELEASE,
                             .x = x,
                             .y = y,
                             .button = buttons[button],
                             .clicks = clicks,
                             .modifiers = modifiers});
}

void page_finger(page *self, finger_act act, double x, double y, int taps) {
    input event = {
        .x = x, .y = y, .clicks = taps, .by_finger = true, .swipes = act == FINGER_SWIPES};
    if (act == FINGER_MOVES) {
        event.kind = INPUT_MOVE;
        handle(self, &event);
        return;
    }
    if (act == FINGER_TAPS || act == FINGER_SWIPES) {
        event.kind = INPUT_PRESS;
        handle(self, &event);
    }
    if (act != FINGER_SWIPES) {
        event.kind = INPUT_RELEASE;
        event.interrupted = event.cancels = act == FINGER_CANCELS;
        handle(self, &event);
        page_leave(self);
    }
}

void page_use_touch(page *self) {
    page_enter(self);
    app_use_touch(self->program);
    page_return(self);
}

void page_wheel(page *self, double x, double y, double notches, double pan_x, double pan_y) {
    point_with(
        self,
        (input){
            .kind = INPUT_WHEEL, .x = x, .y = y, .wheel = notches, .pan_x = pan_x, .pan_y = pan_y});
}

void page_leave(page *self) {
    handle(self, &(input){.kind = INPUT_LEAVE});
}

void page_interrupt(page *self) {
    for (size_t button = 0; button < COUNT_OF(self->held); button++) {
        if (self->held[button]) {
            self->held[button] = false;
            handle(self, &(input){.kind = INPUT_RELEASE,
                                  .x = self->pointer.x,
                                  .y = self->pointer.y,
                                  .button = (input_button)button,
                                  .interrupted = true});
        }
    }
}

static int key_named(const char *name) {
    static const struct {
        const char *name;
        input_key key;
    } keys[] = {{"ArrowLeft", KEY_LEFT}, {"ArrowRight", KEY_RIGHT},
                {"ArrowUp", KEY_UP},     {"ArrowDown", KEY_DOWN},
                {"Home", KEY_HOME},      {"End", KEY_END},
                {"PageUp", KEY_PAGE_UP}, {"PageDown", KEY_PAGE_DOWN},
                {"Enter", KEY_ENTER},    {"Escape", KEY_ESCAPE},
                {"Tab", KEY_TAB},        {"Backspace", KEY_BACKSPACE},
                {"Delete", KEY_DELETE},  {"F1", KEY_F1},
                {"F10", KEY_F10},        {"F11", KEY_F11}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(keys[i].name, name) == 0) {
            return (int)keys[i].key;
        }
    }
    return strlen(name) == 1 ? name[0] : 0;
}

void page_key(page *self, const char *name, unsigned modifiers) {
    const int key = key_named(name);
    if (key != 0) {
        handle(self, &(input){.kind = INPUT_KEY, .key = key, .modifiers = modifiers});
    }
}

/* Takes as many whole characters as an event holds, and returns their bytes. */
static size_t fill_text(input *event, const char *text) {
    size_t length = strlen(text);
    if (length >= sizeof event->text) {
        length = previous_character(text, sizeof event->text);
    }
    memcpy(event->text, text, length);
    return length;
}

void page_text(page *self, const char *text) {
    while (text[0] != '\0') {
        input event = {.kind = INPUT_TEXT};
        text += fill_text(&event, text);
        handle(self, &event);
    }
}

void page_compose(page *self, const char *text, int length) {
    input event = {.kind = INPUT_COMPOSE, .caret = length};
    fill_text(&event, text);
    handle(self, &event);
}

void page_leave_full_screen(page *self) {
    editor *ed = page_enter(self);
    if (ed->presenting) {
        const command present = command_named(ed, "Present");
        command_run(ed, &present);
    }
    page_return(self);
}
