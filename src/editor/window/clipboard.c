#include "clipboard.h"

#include "x11.h"

#include <inttypes.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

static const char placeholder_start[] = "(A map too large for the clipboard, kept in Footpath";

static char *read_from_system(clipboard_state *state) {
    if (x11_in_use()) {
        return x11_clipboard_read(&state->problem);
    }
    char *text = SDL_GetClipboardText();
    char *copy = text[0] != '\0' ? fp_string_copy(text) : NULL;
    SDL_free(text);
    if (copy == NULL && SDL_HasClipboardText()) {
        state->problem = "The clipboard's text could not be received.";
    }
    return copy;
}

static char *read_clipboard(void *context) {
    clipboard_state *state = context;
    state->problem = "";
    char *text = read_from_system(state);
    if (text == NULL || strncmp(text, placeholder_start, strlen(placeholder_start)) != 0) {
        return text;
    }
    const bool is_ours = state->kept != NULL && strcmp(text, state->placeholder) == 0;
    free(text);
    text = is_ours ? fp_string_copy(state->kept) : NULL;
    if (text == NULL) {
        state->problem =
            is_ours ? "There is not enough memory to paste."
                    : "That copy is too large for the clipboard, and stayed in its own window.";
    }
    return text;
}

static void write_clipboard(void *context, const char *text) {
    clipboard_state *state = context;
    clipboard_state_free(state);
    state->problem = "";
    if (x11_in_use() && strlen(text) > x11_clipboard_limit()) {
        state->kept = fp_string_copy(text);
        state->problem = state->kept != NULL
                             ? "It is too large for other programs, and pastes only in this window."
                             : "There was not enough memory to keep it.";
        snprintf(state->placeholder, sizeof state->placeholder, "%s as copy %" PRIx64 ")",
                 placeholder_start, SDL_GetPerformanceCounter());
        text = state->placeholder;
    }
    if (SDL_SetClipboardText(text) != 0) {
        state->problem = "The system's clipboard did not take it.";
    }
}

static const char *last_problem(void *context) {
    return ((const clipboard_state *)context)->problem;
}

clipboard system_clipboard(clipboard_state *state) {
    return (clipboard){.read = read_clipboard,
                       .write = write_clipboard,
                       .context = state,
                       .problem = last_problem};
}

void clipboard_state_free(clipboard_state *state) {
    free(state->kept);
    state->kept = NULL;
}
