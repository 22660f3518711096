#include "keys.h"

#include <string.h>

unsigned modifiers_of(SDL_Keysym symbol) {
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

/* AltGr comes as the right Alt, or on Windows as Ctrl with Alt. What tells it from them is that the
 * key types something else than it does alone. */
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
    /* A French keyboard's digits work without Shift too, where that takes no sign's shortcut. */
    const bool bare_digit = symbol.sym >= '0' && symbol.sym <= '9' && !shifted &&
                            !typed_with_altgr(symbol, typed) && strchr("+-", typed[0]) == NULL;
    return bare_digit ? symbol.sym : typed[0];
}

input key_press(SDL_Keysym symbol, const char *typed) {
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
