/* One table of named commands feeds the keys, the menus, the buttons, the help and the tests. The
 * answers to prompts are carried out here too. */
#ifndef MODEL_COMMANDS_H
#define MODEL_COMMANDS_H

#include "search/narration.h"
#include "state/state.h"

typedef enum menu {
    MENU_FILE,
    MENU_EDIT,
    MENU_GENERATE,
    MENU_SEARCH,
    MENU_VIEW,
    MENU_HELP,
    MENU_COUNT,
    MENU_NONE = MENU_COUNT
} menu;

typedef struct command {
    const char *name; /* as menus show it, less any "…" that `asks` adds */
    menu where;
    int key;
    unsigned modifiers;
    int argument;
    void (*run)(editor *ed, int argument);
    const char *(*obstacle)(const editor *ed);     /* optional: why it cannot run now, or NULL */
    bool (*is_on)(const editor *ed, int argument); /* optional: a tick in the menu */
    const char *note;                              /* optional: in the menu, in place of a key */
    feature reveals;
    bool starts_group, asks;
    bool is_layer;        /* or a shading: the menu above the map has it too */
    bool shows_search;    /* it turns to the Watch tab */
    bool of_one_route;    /* it turns from the route's group to its own search */
    bool keeps_selection; /* else the selection is let go, and any drag ended, before it runs */
} command;

const char *menu_name(menu which);

/* One for each tool, the fixed commands, then one for each layer, shading, generator and recent
 * file. Past the last, the name is NULL. */
command command_at(const editor *ed, size_t index);
command command_named(const editor *ed, const char *name);

void command_run(editor *ed, const command *chosen);

/* False if no command has this key. */
bool editor_press_key(editor *ed, int key, unsigned modifiers);

/* "Ctrl+Shift+S"; empty if the command has no key. */
short_text shortcut_text(const command *chosen);

/* A tool's hint, with the shortcuts that a page has. */
fp_message hint_in_page(const char *usual);

void answer_prompt(editor *ed, answer given);

#endif
