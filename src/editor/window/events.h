/* From SDL's events to the editor's input. */
#ifndef WINDOW_EVENTS_H
#define WINDOW_EVENTS_H

#include "input.h"
#include "surface.h"

#include <SDL.h>

typedef struct event_state {
    double density; /* pixels to one of the pointer's units */
    int pointer_x, pointer_y;
    unsigned modifiers;
    int typing_key; /* the key whose text comes next */
    bool in_chord;  /* that key was part of a shortcut */
    bool composing;
    rect caret; /* where the input method was last told to be */
    bool held[BUTTON_MIDDLE + 1];
} event_state;

/* INPUT_NONE for an event that is no input, and for the release of a button that is not held. */
input event_translate(event_state *state, const SDL_Event *event);

/* Puts an input method's window at the caret, in pixels. An empty one ends its composition. */
void event_follow_caret(event_state *state, rect caret);

/* For when the window stops receiving input: forgets the modifiers, and gives an interrupted
 * release for one held button. Call it until it gives INPUT_NONE. */
input event_release_next(event_state *state);

#endif
