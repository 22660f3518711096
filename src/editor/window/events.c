#include "events.h"

#include "keys.h"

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

/* Modifiers come from the events, because SDL's state runs ahead of a fast chord. What a key typed
 * is the next event, which the system has queued with it. */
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
