#include "events.h"

static int key_of(SDL_Keysym symbol) {
    static const int keys[][2] = {{SDLK_LEFT, KEY_LEFT},
                                  {SDLK_RIGHT, KEY_RIGHT},
                                  {SDLK_UP, KEY_UP},
                                  {SDLK_DOWN, KEY_DOWN},
                                  {SDLK_HOME, KEY_HOME},
                                  {SDLK_END, KEY_END},
                                  {SDLK_PAGEUP, KEY_PAGE_UP},
                                  {SDLK_PAGEDOWN, KEY_PAGE_DOWN},
                                  {SDLK_RETURN, KEY_ENTER},
                                  {SDLK_KP_ENTER, KEY_ENTER},
                                  {SDLK_ESCAPE, KEY_ESCAPE},
                                  {SDLK_TAB, KEY_TAB},
                                  {SDLK_BACKSPACE, KEY_BACKSPACE},
                                  {SDLK_DELETE, KEY_DELETE},
                                  {SDLK_F1, KEY_F1},
                                  {SDLK_F10, KEY_F10},
                                  {SDLK_F11, KEY_F11},
                                  {SDLK_KP_PLUS, '+'},
                                  {SDLK_KP_MINUS, '-'},
                                  {SDLK_KP_0, '0'}};
    for (size_t i = 0; i < SDL_arraysize(keys); i++) {
        if (keys[i][0] == symbol.sym) {
            return keys[i][1];
        }
    }
    if (symbol.sym >= ' ' && symbol.sym <= '~') {
        return symbol.sym;
    }
    /* On a keyboard with no Latin letters, shortcuts go by the key's place. */
    const bool letter = symbol.scancode >= SDL_SCANCODE_A && symbol.scancode <= SDL_SCANCODE_Z;
    return letter ? 'a' + (int)(symbol.scancode - SDL_SCANCODE_A) : 0;
}

static input at_pointer(const event_state *state, input made) {
    made.x = state->pointer_x * state->density + 0.5;
    made.y = state->pointer_y * state->density + 0.5;
    return made;
}

static input translate_button(event_state *state, const SDL_MouseButtonEvent *event) {
    if (event->button > SDL_BUTTON_RIGHT) {
        return (input){0};
    }
    const input_button button = event->button == SDL_BUTTON_LEFT    ? BUTTON_LEFT
                                : event->button == SDL_BUTTON_RIGHT ? BUTTON_RIGHT
                                                                    : BUTTON_MIDDLE;
    const bool pressed = event->type == SDL_MOUSEBUTTONDOWN;
    if (!pressed && !state->held[button]) {
        return (input){0};
    }
    state->held[button] = pressed;
    state->pointer_x = event->x;
    state->pointer_y = event->y;
    return at_pointer(state, (input){.kind = pressed ? INPUT_PRESS : INPUT_RELEASE,
                                     .button = button,
                                     .clicks = event->clicks});
}

/* Modifiers come from the events, because SDL's state runs ahead of a fast chord. */
static input translate_key(event_state *state, const SDL_KeyboardEvent *event) {
    const unsigned held = event->keysym.mod;
    state->modifiers = (held & (KMOD_CTRL | KMOD_GUI) ? WITH_CTRL : 0U) |
                       (held & KMOD_SHIFT ? WITH_SHIFT : 0U) | (held & KMOD_ALT ? WITH_ALT : 0U);
    const int key = event->type == SDL_KEYDOWN ? key_of(event->keysym) : 0;
    return (input){.kind = key != 0 ? INPUT_KEY : INPUT_NONE, .key = key};
}

input event_translate(event_state *state, const SDL_Event *event) {
    input made = {0};
    if (event->type == SDL_MOUSEMOTION) {
        state->pointer_x = event->motion.x;
        state->pointer_y = event->motion.y;
        made = at_pointer(state, (input){.kind = INPUT_MOVE});
    } else if (event->type == SDL_MOUSEWHEEL) {
        made = at_pointer(state, (input){.kind = INPUT_WHEEL, .wheel = event->wheel.preciseY});
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        made = translate_button(state, &event->button);
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        made = translate_key(state, &event->key);
    } else if (event->type == SDL_TEXTINPUT) {
        made.kind = INPUT_TEXT;
        SDL_strlcpy(made.text, event->text.text, sizeof made.text);
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE) {
        made.kind = INPUT_LEAVE;
    }
    made.modifiers = state->modifiers;
    return made;
}

input event_release_next(event_state *state) {
    state->modifiers = 0;
    for (size_t button = 0; button < SDL_arraysize(state->held); button++) {
        if (state->held[button]) {
            state->held[button] = false;
            return at_pointer(state, (input){.kind = INPUT_RELEASE,
                                             .button = (input_button)button,
                                             .interrupted = true});
        }
    }
    return (input){0};
}
