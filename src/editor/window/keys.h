/* Which shortcut a key stands for, on any keyboard layout. */
#ifndef WINDOW_KEYS_H
#define WINDOW_KEYS_H

#include "input.h"

#include <SDL.h>

unsigned modifiers_of(SDL_Keysym symbol);

/* `typed` is the text that the press gave, or "". The key is 0 if it can be no shortcut. */
input key_press(SDL_Keysym symbol, const char *typed);

#endif
