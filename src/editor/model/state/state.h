/* Everything that the editor knows, and the choices that do not change the level. The view reads
 * `struct editor`, and changes it only through the model's functions. */
#ifndef MODEL_STATE_H
#define MODEL_STATE_H

#include "base/camera.h"
#include "document/selection.h"
#include "document/source_map.h"
#include "search/analysis.h"
#include "search/planning.h"
#include "search/recording.h"
#include "state/host.h"
#include "state/interaction.h"
#include "state/layers.h"
#include "storage/file_chooser.h"
#include "storage/preferences.h"
#include "storage/recovery_store.h"

#include <footpath/footpath.h>
#include <formats/share_url.h>

#include <platform/files.h>

/* Where the open level came from. */
typedef struct open_file {
    fp_filepath path;  /* empty for a new level or a sample */
    fp_filepath title; /* what the title shows */
    /* The version on disk that the level was read from or saved as, and the last one that the user
     * was told of. While they differ, the disk does not have the level. */
    fp_file_stamp stamp, seen;
    double checked_at;
    bool is_level;  /* ours, and not a map in another format, which may also be named .json */
    bool is_linked; /* on disk, it has a source in place of cells */
} open_file;

/* Something that replaces the open level, and waits while the user is asked. */
typedef enum intent_kind {
    INTENT_NONE,
    INTENT_NEW,
    INTENT_OPEN,
    INTENT_SAMPLE,
    INTENT_PASTE,
    INTENT_SHARE_URL,
    INTENT_RECOVER,
    INTENT_QUIT
} intent_kind;

typedef struct intent {
    intent_kind kind;
    fp_filepath path;
    fp_filepath others; /* the names of maps that were given with it, each followed by a slash */
    fp_grid grid;
    int32_t width, height;
    void (*open)(editor *ed, const char *path); /* for a share URL or a leftover */
} intent;

bool is_level_file(const char *path);

typedef enum preparation_stage {
    PREPARATION_NONE,
    PREPARATION_BUILDING, /* or being repaired */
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
    double path_read_at;
    uint64_t path_revision;
    uint32_t path_step;
} search_pane;

typedef struct prediction {
    bool on, was_right;
    size_t guesses, right;
    fp_message verdict;
    size_t pane; /* this and the next two: what the verdict was given on */
    uint32_t step;
    uint64_t revision;
} prediction;

typedef struct cell_cursor {
    bool shown;
    fp_cell cell;
    int32_t side; /* at which it points while the edge tool is chosen */
} cell_cursor;

typedef struct edge_brush {
    uint8_t kind; /* read it through editor_edge_paint */
    bool one_way;
} edge_brush;

typedef enum height_mode { HEIGHT_RAISE, HEIGHT_LOWER, HEIGHT_LEVEL } height_mode;

typedef struct hover {
    bool on_map;
    fp_cell cell;
    size_t pane;
} hover;

typedef struct share_url {
    fp_shared_view view; /* while the user is asked about it */
    bool is_set, owes_step;
    uint64_t revision; /* of the level that it holds */
} share_url;

/* NOLINTNEXTLINE(*.Padding): there is only one, so its fields are grouped by meaning. */
struct editor {
    host host;
    preferences prefs;
    document doc;
    open_file file;
    fp_load_options read_options; /* for reading a file in another format again; owned */
    source_map imported;
    legend_brush legend_brush;
    recovery_store recovery;
    bool warned_of_recovery;
    intent waiting;
    fp_level *pasted_level; /* from the clipboard or a share URL, until the user answers */
    share_url shared;
    page_uploads uploads;
    editor_job job;
    prompt prompt;
    dialog dialog;
    picture_options picture; /* as last chosen */
    notice notice;
    double now, last_tick;
    bool needs_frame, was_moving, quitting;

    /* An undo can leave these out of range: read them through the functions below. */
    size_t route;
    size_t unit; /* chosen for editing, or SIZE_MAX for the route's */
    size_t link; /* or SIZE_MAX for none */
    uint8_t paint;

    const tool *chosen_tool;
    bool fills_boxes, panning;
    edge_brush edge_brush;
    height_mode height_mode;
    double danger; /* read it through editor_danger */
    gesture drag;
    selection selection;
    camera camera;
    pixel_scale pixels;
    point pointer;
    hover hover;
    cell_cursor cursor;

    editor_tab tab;
    layer_set layers[TAB_COUNT];
    uint32_t asked_features; /* a bit for each; read it through editor_shows */
    bool presenting;
    int32_t most_scale; /* the percentage for which the window has room */

    search_pane panes[MAX_PANES];
    size_t pane_count, active_pane;
    search_request request;    /* what the panes' recordings answer */
    bool search_is_overridden; /* the first pane's is the command line's, which is never saved */
    playback play;
    prediction predict;
    bool searches_stopped;
    size_t shading;
    double range_limit;
    analysis analysis;

    planning planning;   /* of the selected route's group */
    bool watches_route;  /* and not its group: read it through editor_watches_group */
    int32_t group_speed; /* read it through editor_speed */
};

/* NULL if the level has none. */
const fp_route *editor_route(const editor *ed);

/* The unit that is chosen for editing, the selected route's, and the one that a pane searches for.
 */
size_t editor_unit(const editor *ed);
size_t route_unit(const editor *ed);
size_t pane_unit(const editor *ed, size_t index);

fp_search_settings pane_settings(const editor *ed, size_t index);

/* Whether the Watch tab is shown, with the selected route's group in place of its search. */
bool editor_watches_group(const editor *ed);

/* Of play. A group has its own, since a tick shows more than a step of a search does. */
int32_t editor_speed(const editor *ed);

/* Those of the tab that is shown. */
layer_set editor_layers(const editor *ed);

/* Whether the layer belongs with what is watched: a group, or a search. */
bool layer_suits_view(const editor *ed, map_layer layer);

/* Whether the feature's controls are in sight, and the words on the button that asks for them. */
bool editor_shows(const editor *ed, feature which);
const char *feature_label(feature which);

uint8_t editor_paint(const editor *ed);
uint8_t editor_edge_paint(const editor *ed);

/* While a tool for edges is chosen, the commands for terrain apply to edge terrain. */
bool editor_paints_edges(const editor *ed);

/* The terrain or edge terrain that is being painted; NULL for wall, floor and no edge. */
const fp_terrain *editor_terrain(const editor *ed);

/* The unit whose cliffs a pane shows: its own, or else the one chosen for editing. */
size_t climbing_unit(const editor *ed, size_t pane);

/* Whether the disk lacks the level as it is now: it has been edited, or its file has been changed.
 */
bool editor_is_unsaved(const editor *ed);

/* Whether no prompt, dialog or drag is open, which a new prompt or a reload would interrupt. */
bool editor_is_idle(const editor *ed);

/* The user's choices. None of them can be undone, or is saved with the level. */

void editor_choose_route(editor *ed, size_t route);
void editor_choose_unit(editor *ed, size_t unit);
void editor_choose_edge_brush(editor *ed, edge_brush wanted);
void editor_choose_height_mode(editor *ed, height_mode mode);
void editor_choose_danger(editor *ed, double cost);
void editor_choose_link(editor *ed, size_t link);
void editor_choose_pane(editor *ed, size_t pane);
void editor_choose_shading(editor *ed, size_t index);
void editor_choose_speed(editor *ed, int32_t speed);

/* Turns to the selected route's group, or else the level's first; and back to the route. */
void editor_watch_group(editor *ed);
void editor_watch_route(editor *ed);

/* Keeps the feature in sight from now on. */
void editor_reveal(editor *ed, feature which);

void editor_choose_tab(editor *ed, editor_tab tab);
void editor_toggle_layer(editor *ed, map_layer layer);
void editor_set_most_scale(editor *ed, int32_t percent);

/* Gives the first pane these settings in place of its route's. */
void editor_override_search(editor *ed, fp_search_settings settings);
void editor_set_pane_unit(editor *ed, size_t pane, size_t unit);

/* For shadings that have one; 0 for none. */
void editor_set_range_limit(editor *ed, double limit);

/* A pane's size in pixels. A map that was fitted stays so. */
void editor_set_viewport(editor *ed, int width, int height, pixel_scale pixels);

/* `centre` is in columns and rows. */
void editor_look_at(editor *ed, point centre);

/* Goes to the first route, the whole map and the end of the search. */
void editor_show_level(editor *ed);

#endif
