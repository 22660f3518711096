/* Everything that the editor knows, with no window: input goes in, and the view reads it. */
#ifndef MODEL_EDITOR_H
#define MODEL_EDITOR_H

#include "analysis.h"
#include "browser.h"
#include "filing.h"
#include "frontier.h"
#include "playback.h"
#include "preferences.h"
#include "recovery.h"
#include "selection.h"
#include "tool.h"

/* What the editor needs of the program round it. */
typedef struct host {
    const char *data_folder;
    const char *state_folder; /* NULL to remember nothing */
    clipboard board;
    bool (*save_picture)(void *context, const char *path, fp_message *message);
    void *context;
} host;

typedef struct search_pane {
    fp_query settings; /* its algorithm, heuristic, weight and ties */
    size_t unit;       /* in the second pane, another unit than the route's, or SIZE_MAX */
    uint64_t question;
    recording tape;
    bool was_long;
    frontier edge;
    double listed_at;
    pose_list way;
    uint64_t way_take;
    uint32_t way_step;
} search_pane;

typedef struct hover {
    bool on_map;
    fp_cell cell;
    size_t pane;
} hover;

typedef enum dialog_kind {
    DIALOG_NONE,
    DIALOG_BROWSER,
    DIALOG_NEW,
    DIALOG_RESIZE,
    DIALOG_GENERATE,
    DIALOG_GALLERY,
    DIALOG_HELP,
    DIALOG_LEVEL,
    DIALOG_TERRAIN,
    DIALOG_UNIT,
    DIALOG_ROUTE,
    DIALOG_WALLS
} dialog_kind;

typedef struct generation {
    size_t which;
    int32_t amount, seed;
} generation;

/* What has been entered in a dialog that acts only when it is confirmed. */
typedef struct dialog {
    dialog_kind kind;
    uint64_t serial; /* rises each time one opens */
    browser files;
    generation generate;
    intent form;
    fp_cell side;
} dialog;

typedef struct notice {
    fp_message text;
    double until;
    bool is_complaint;
} notice;

struct editor {
    host host;
    preferences prefs;
    document doc;
    open_file file;
    recovery keeper;
    intent waiting;
    question asking;
    dialog dialog;
    notice told;
    double now, last_tick;
    bool needs_frame, was_moving, quitting;

    /* Undo can take away what these name: read them through the functions below. */
    size_t route, unit;
    uint8_t paint;

    const tool *chosen_tool;
    bool fills_boxes, panning;
    gesture drag;
    selection picked;
    camera view;
    point pointer;
    hover hover;

    search_pane panes[MAX_PANES];
    size_t pane_count, active_pane;
    uint64_t choices; /* rises when the route, or a pane's settings, is chosen anew */
    playback play;
    bool searches_stopped;
    size_t shading;
    double range_limit;
    analysis work;
};

/* Starts with a blank level. NULL when out of memory. */
editor *editor_create(const host *around);

/* Unless the user chose to quit, unsaved work stays for the next start to offer. */
void editor_destroy(editor *ed);

/* Does up to `budget` seconds of waiting work, and sets `needs_frame` if it shows. Returns how long
 * the editor can sleep if no input comes. `now` is in seconds from any start. */
double editor_tick(editor *ed, double now, double budget);

/* Before input is handled after a sleep, so that what it causes is dated rightly. */
static inline void editor_set_time(editor *ed, double now) {
    ed->now = now;
}

/* Waits for every search and analysis to end. */
void editor_finish_work(editor *ed);

/* NULL if the level has none. */
const fp_route *editor_route(const editor *ed);
size_t editor_unit(const editor *ed);
size_t pane_unit(const editor *ed, size_t index);
uint8_t editor_paint(const editor *ed);
void editor_choose_route(editor *ed, size_t route);

/* These bring what they return up to date; it is valid until the next change. */
const recording *editor_tape(editor *ed, size_t index);
const frontier *editor_frontier(editor *ed, size_t index);
const pose_list *editor_way(editor *ed, size_t index); /* to the pose that the step took */
const analysis *editor_analysis(editor *ed);

/* Ends any drag, lets go of the selection and commits the open edit. */
void editor_settle(editor *ed);

/* Goes to the first route, the whole map and the end of the search. */
void editor_show_level(editor *ed);

void editor_open_dialog(editor *ed, dialog_kind kind);

/* Without confirming it. */
void editor_close_dialog(editor *ed);

/* A few seconds in the status line; a complaint also shows in the open dialog. */
void editor_tell(editor *ed, const char *format, ...) __attribute__((format(printf, 2, 3)));
void editor_complain(editor *ed, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A message that stays until it is dismissed. */
void editor_alert(editor *ed, const char *title, const char *text);

#endif
