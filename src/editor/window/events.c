#include "events.h"

#include <string.h>

/* Which shortcut a key stands for, on any keyboard layout. */

static unsigned modifiers_of(SDL_Keysym symbol) {
    return (symbol.mod & (KMOD_CTRL | KMOD_GUI) ? WITH_CTRL : 0U) |
           (symbol.mod & KMOD_SHIFT ? WITH_SHIFT : 0U) | (symbol.mod & KMOD_ALT ? WITH_ALT : 0U);
}

static int named_key(SDL_Keysym symbol) {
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
    return 0;
}

/* On a keyboard with no Latin letters, a key stands for what a US keyboard has in its place. */
static int key_by_place(SDL_Keysym symbol) {
    static const char signs[] = "-=[]\\#;'`,./";
    const SDL_Keycode last_latin = 0x24F;
    if (symbol.scancode >= SDL_SCANCODE_A && symbol.scancode <= SDL_SCANCODE_Z) {
        return 'a' + (int)(symbol.scancode - SDL_SCANCODE_A);
    }
    const bool sign =
        symbol.scancode >= SDL_SCANCODE_MINUS && symbol.scancode <= SDL_SCANCODE_SLASH;
    return sign && symbol.sym > last_latin && (symbol.sym & SDLK_SCANCODE_MASK) == 0
               ? signs[symbol.scancode - SDL_SCANCODE_MINUS]
               : 0;
}

/* AltGr comes as the right Alt, or on Windows as Ctrl with Alt. It is recognised because the key
 * then types another character than it does alone. */
static bool typed_with_altgr(SDL_Keysym symbol, const char *typed) {
    const bool may_be = (symbol.mod & (KMOD_RALT | KMOD_MODE)) != 0 ||
                        ((symbol.mod & KMOD_CTRL) != 0 && (symbol.mod & KMOD_ALT) != 0);
    return may_be && typed[0] != '\0' && SDL_strcasecmp(typed, SDL_GetKeyName(symbol.sym)) != 0;
}

/* The digit or sign that was typed, or 0. */
static int typed_sign(SDL_Keysym symbol, const char *typed) {
    const bool shifted = (symbol.mod & KMOD_SHIFT) != 0;
    /* Windows gives no text with Ctrl, and SDL calls the French minus key 6. */
    if (typed[0] == '\0' && symbol.sym == '6' && !shifted &&
        SDL_GetKeyFromScancode(SDL_SCANCODE_Q) == 'a') {
        return '-';
    }
    if (typed[0] <= ' ' || typed[0] > '~' || typed[1] != '\0' || SDL_isalpha(typed[0])) {
        return 0;
    }
    /* A French keyboard's digits work without Shift too, unless the key types + or -, which are
     * shortcuts. */
    const bool bare_digit = symbol.sym >= '0' && symbol.sym <= '9' && !shifted &&
                            !typed_with_altgr(symbol, typed) && strchr("+-", typed[0]) == NULL;
    return bare_digit ? symbol.sym : typed[0];
}

/* `typed` is the text that the press gave, or "". The key is 0 if it can be no shortcut. */
static input key_press(SDL_Keysym symbol, const char *typed) {
    input made = {.kind = INPUT_KEY, .key = named_key(symbol), .modifiers = modifiers_of(symbol)};
    if (made.key != 0) {
        return made;
    }
    const int sign = typed_sign(symbol, typed);
    if (typed_with_altgr(symbol, typed)) {
        made.key = sign;
        made.modifiers = 0;
    } else if (sign != 0) {
        made.key = sign;
        made.modifiers &= ~(unsigned)WITH_SHIFT;
    } else {
        made.key = symbol.sym >= ' ' && symbol.sym <= '~' ? symbol.sym : key_by_place(symbol);
    }
    return made;
}

/* The pointer, keys and text. */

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

/* Modifiers come from the events, because SDL_GetModState may already reflect later events. What a
 * key typed is the next event, which the system has queued with it. */
static input translate_key(event_state *state, const SDL_KeyboardEvent *event) {
    state->modifiers = modifiers_of(event->keysym);
    if (event->type != SDL_KEYDOWN) {
        return (input){0};
    }
    SDL_Event next;
    const bool types = SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) == 1 &&
                       next.type == SDL_TEXTINPUT;
    const input made = key_press(event->keysym, types ? next.text.text : "");
    state->typing_key = types && made.key < KEY_LEFT ? made.key : 0;
    state->in_chord = types && (made.modifiers & (WITH_CTRL | WITH_ALT)) != 0;
    return made.key != 0 ? made : (input){0};
}

static input translate_text(event_state *state, const char *text) {
    input made = {.kind = state->in_chord ? INPUT_NONE : INPUT_TEXT, .key = state->typing_key};
    SDL_utf8strlcpy(made.text, text, sizeof made.text);
    state->typing_key = 0;
    state->in_chord = state->composing = false;
    return made;
}

static input translate_composition(event_state *state, const char *text, int caret) {
    input made = {.kind = INPUT_COMPOSE, .caret = caret};
    SDL_utf8strlcpy(made.text, text, sizeof made.text);
    state->composing = text[0] != '\0';
    return made;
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
        return translate_key(state, &event->key);
    } else if (event->type == SDL_TEXTINPUT) {
        return translate_text(state, event->text.text);
    } else if (event->type == SDL_TEXTEDITING) {
        return translate_composition(state, event->edit.text, event->edit.start);
    } else if (event->type == SDL_TEXTEDITING_EXT) {
        made = translate_composition(state, event->editExt.text, event->editExt.start);
        SDL_free(event->editExt.text);
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE) {
        made.kind = INPUT_LEAVE;
    }
    made.modifiers = state->modifiers;
    return made;
}

void event_follow_caret(event_state *state, rect caret) {
    if (rect_is_empty(caret)) {
        if (state->composing) {
            SDL_StopTextInput();
            SDL_StartTextInput();
            state->composing = false;
        }
    } else if (memcmp(&caret, &state->caret, sizeof caret) != 0) {
        SDL_SetTextInputRect(&(SDL_Rect){(int)(caret.x / state->density),
                                         (int)(caret.y / state->density), caret.w,
                                         (int)(caret.h / state->density)});
    }
    state->caret = caret;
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
