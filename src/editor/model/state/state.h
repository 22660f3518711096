/* Everything that the editor knows, with no window. The view reads it, and changes it only through
 * the model's functions. */
#ifndef MODEL_STATE_H
#define MODEL_STATE_H

#include "base/camera.h"
#include "document/selection.h"
#include "imports/imported_map.h"
#include "search/analysis.h"
#include "search/recording.h"
#include "state/gesture.h"
#include "state/layers.h"
#include "state/open_file.h"
#include "state/page_host.h"
#include "state/picture_options.h"
#include "state/prompt.h"
#include "storage/file_chooser.h"
#include "storage/preferences.h"
#include "storage/recovery_store.h"

#include <formats/link.h>
#include <formats/saving.h>

/* What the editor needs of the program round it. */
typedef struct host {
    const char *data_folder;
    const char *state_folder; /* NULL to remember nothing; empty if the user has none */
    clipboard board;
    fp_task_mode task_mode;
    bool shows_every_job; /* never waits for a quick one to end */
    bool (*save_picture)(void *context, const char *path, fp_save *save, fp_message *message);
    void *context;
    const page_host *page; /* NULL on the desktop */
} host;

typedef enum preparation_stage {
    PREPARATION_NONE,
    PREPARATION_WAITING, /* for a drag to end */
    PREPARATION_BUILDING,
    PREPARATION_READY,
    PREPARATION_TOO_LARGE
} preparation_stage;

/* What there is to show of the preparation that the document holds for a pane. */
typedef struct pane_preparation {
    preparation_stage stage;
    int32_t heading;
    int percent;
    uint64_t serial;     /* rises each time one is ready */
    uint32_t region;     /* of the start */
    pose_list landmarks; /* of that region */
    size_t bytes;
} pane_preparation;

typedef struct search_pane {
    fp_search_settings settings; /* read them through pane_settings */
    size_t unit;                 /* another unit than the route's, or SIZE_MAX */
    bool prepares;               /* read it through wants_preparation */
    pane_preparation preparation;
    search_recording recording;
    bool was_long;
    frontier open_list;
    double listed_at;
    pose_list path_so_far; /* to the pose that the step closed */
    uint64_t path_revision;
    uint32_t path_step;
} search_pane;

typedef struct prediction {
    bool on, was_right;
    size_t guesses, right;
    fp_message verdict;
    uint32_t step; /* this and the next: when the verdict was given */
    uint64_t revision;
} prediction;

typedef struct cell_cursor {
    bool shown;
    fp_cell cell;
} cell_cursor;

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
    DIALOG_GALLERY,
    DIALOG_RECOVERY,
    DIALOG_HELP,
    DIALOG_PICTURE,
    /* From here on a dialog shows its changes in the level, until it is confirmed or cancelled. */
    DIALOG_GENERATE,
    DIALOG_LEVEL,
    DIALOG_TERRAIN,
    DIALOG_UNIT,
    DIALOG_ROUTE
} dialog_kind;

typedef struct generation {
    size_t which;
    int32_t amount, seed;
} generation;

typedef struct dialog {
    dialog_kind kind;
    uint64_t serial; /* rises each time one opens */
    file_chooser files;
    bool for_picture; /* the file chooser follows the picture dialog */
    bool for_source;  /* it chooses the map that the level is linked to */
    bool saves_cells; /* of a linked level, in place of the link */
    generation generate;
} dialog;

typedef struct notice {
    fp_message text;
    double until;
    bool is_complaint;
} notice;

typedef struct share_url {
    fp_link_view view; /* while the user is asked about it */
    bool is_set, owes_step;
    uint64_t revision; /* of the level that it holds */
} share_url;

typedef struct editor_job {
    fp_task *task; /* NULL if none is running */
    const char *title;
    void (*end)(editor *ed, void *data);
    void *data;
} editor_job;

/* NOLINTNEXTLINE(*.Padding): there is only one, so its fields are grouped by meaning. */
struct editor {
    host host;
    preferences prefs;
    document doc;
    open_file file;
    fp_load_options read_options; /* for reading a file in another format again; owned */
    imported_map imported;
    legend_brush legend_brush;
    recovery_store recovery;
    bool warned_of_recovery;
    intent waiting;
    fp_level
        *pasted_level; /* from the clipboard or a share URL, while the user is asked about it */
    share_url shared;
    page_uploads uploads;
    editor_job job;
    prompt prompt;
    dialog dialog;
    picture_options picture; /* as last chosen */
    notice notice;
    double now, last_tick;
    bool needs_frame, was_moving, quitting;

    /* Undo can take away what these name: read them through the functions below. */
    size_t route;
    size_t unit; /* chosen for editing, or SIZE_MAX for the route's */
    size_t link; /* or SIZE_MAX for none */
    uint8_t paint;

    const tool *chosen_tool;
    bool fills_boxes, panning;
    gesture drag;
    selection selection;
    camera camera;
    point pointer;
    hover hover;
    cell_cursor cursor;

    editor_tab tab;
    layer_set layers[TAB_COUNT];
    bool presenting;
    int32_t most_scale; /* the percentage for which the window has room */

    search_pane panes[MAX_PANES];
    size_t pane_count, active_pane;
    search_request request;    /* what the panes' recordings answer */
    bool search_is_overridden; /* the first pane's is the command line's, which is never saved */
    playback play;
    prediction predict;
    bool searches_stopped;
    size_t overlay;
    double range_limit;
    analysis analysis;
};

/* NULL if the level has none. */
const fp_route *editor_route(const editor *ed);

/* The unit that is chosen for editing, the selected route's, and the one that a pane searches for.
 */
size_t editor_unit(const editor *ed);
size_t route_unit(const editor *ed);
size_t pane_unit(const editor *ed, size_t index);

fp_search_settings pane_settings(const editor *ed, size_t index);

/* Those of the tab that is shown. */
layer_set editor_layers(const editor *ed);

uint8_t editor_paint(const editor *ed);

/* Whether the disk lacks the level as it is now: it has been edited, or its file has been changed.
 */
bool editor_is_unsaved(const editor *ed);

/* Whether the user is in the middle of nothing that a prompt or a reload would interrupt. */
bool editor_is_idle(const editor *ed);

#endif
