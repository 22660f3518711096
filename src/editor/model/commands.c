#include "commands.h"

#include "edits/generators.h"
#include "edits/groups.h"
#include "edits/map.h"
#include "edits/panes.h"
#include "edits/routes.h"
#include "files/choosing.h"
#include "files/opening.h"
#include "files/recovery.h"
#include "files/saving.h"
#include "files/share_url.h"
#include "search/shadings.h"
#include "state/interaction.h"
#include "tools/copy_paste.h"
#include "tools/pointer.h"
#include "tools/tools.h"
#include "update/playback.h"
#include "update/source.h"
#include "update/update.h"

#include <level/message.h>
#include <level/route.h>

#include <ctype.h>
#include <string.h>

/* What the commands do, each with the argument that the table gives it. */

/* Most actions have no use for the argument. */
#define PLAIN(name, statement)                                                                     \
    static void name(editor *ed, int argument) {                                                   \
        (void)argument;                                                                            \
        statement;                                                                                 \
    }

PLAIN(do_open, choose_file(ed, NULL))
PLAIN(do_save, save_level(ed))
PLAIN(do_quit, request_open(ed, INTENT_QUIT, ""))
PLAIN(do_redo, editor_tell(ed, document_redo(&ed->doc) ? "Redone." : "There is nothing to redo."))
PLAIN(do_copy, selection_copy(ed))
PLAIN(do_copy_digits, copy_digit_map(ed))
PLAIN(do_paste, selection_paste(ed))
PLAIN(do_turn_goal, turn_goal(ed))
PLAIN(do_let_go, editor_settle(ed))
PLAIN(do_fill_boxes, ed->fills_boxes = !ed->fills_boxes)
PLAIN(do_add_terrain, add_terrain(ed))
PLAIN(do_add_unit, add_unit(ed))
PLAIN(do_add_route, add_route(ed))
PLAIN(do_turn_start, turn_start(ed))
PLAIN(do_toggle_group, toggle_group(ed))
PLAIN(do_group_all, group_every_route(ed))
PLAIN(do_scatter, begin_scattering(ed))
PLAIN(do_watch_group, (editor_watches_group(ed) ? editor_watch_route : editor_watch_group)(ed))
PLAIN(do_repair, apply_repair(ed))
PLAIN(do_play, playback_toggle(ed))
PLAIN(do_first_step, playback_seek(ed, 0))
PLAIN(do_fit, camera_fit(&ed->camera, ed->doc.level->map))
PLAIN(do_duplicate_route, duplicate_route(ed))
PLAIN(do_remove_route, remove_route(ed))
PLAIN(do_predict, predict_toggle(ed))
PLAIN(do_cursor, cursor_toggle(ed))
PLAIN(do_add_pane, add_pane(ed))
PLAIN(do_other_tab, editor_choose_tab(ed, ed->tab == TAB_ROUTES ? TAB_WATCH : TAB_ROUTES))
PLAIN(do_map_tab, editor_choose_tab(ed, ed->tab == TAB_MAP ? TAB_WATCH : TAB_MAP))
PLAIN(do_prepare, toggle_preparation(ed))
PLAIN(do_compare_prepared, compare_with_prepared(ed))
PLAIN(do_theme, ed->prefs.light_theme = !ed->prefs.light_theme)

static void do_every_control(editor *ed, int argument) {
    (void)argument;
    ed->prefs.every_control = !ed->prefs.every_control;
    ed->asked_features = 0;
}

static void do_undo(editor *ed, int argument) {
    (void)argument;
    if (document_undo(&ed->doc)) {
        editor_tell(ed, "Undone.");
    } else if (ed->doc.history.dropped_id != 0) {
        editor_tell(ed,
                    "There is nothing more to undo: older steps were dropped to keep history "
                    "within %d MiB.",
                    HISTORY_BUDGET_MIB);
    } else {
        editor_tell(ed, "There is nothing to undo.");
    }
}

static void do_dialog(editor *ed, int argument) {
    editor_open_dialog(ed, (dialog_kind)argument);
}

static void do_open_recent(editor *ed, int argument) {
    request_open(ed, INTENT_OPEN, ed->prefs.recent[argument].text);
}

static void do_recover(editor *ed, int argument) {
    (void)argument;
    if (ed->host.page != NULL) {
        ed->host.page->find_leftovers();
    } else {
        show_leftovers(ed);
    }
}

typedef enum export_kind {
    EXPORT_LEVEL,
    EXPORT_TILED,
    EXPORT_MOVING_AI,
    EXPORT_DIGITS,
    EXPORT_TRACE,
    EXPORT_STEPS
} export_kind;

static void do_export(editor *ed, int argument) {
    static const char *const extensions[] = {".json", ".tmx",        ".map",
                                             ".txt",  ".trace.json", ".csv"};
    choose_file(ed, extensions[argument]);
}

static void do_export_picture(editor *ed, int argument) {
    open_picture_dialog(ed, (picture_kind)argument);
}

static void do_cut(editor *ed, int argument) {
    do_copy(ed, argument);
    selection_delete(&ed->selection, &ed->doc);
}

static void do_delete(editor *ed, int argument) {
    (void)argument;
    editor_end_gesture(ed, true);
    if (selection_exists(&ed->selection)) {
        selection_delete(&ed->selection, &ed->doc);
    } else if (editor_link(ed) != NULL) {
        remove_link(ed);
    }
}

static void do_select_all(editor *ed, int argument) {
    (void)argument;
    ed->chosen_tool = &select_tool;
    selection_set(&ed->selection, &ed->doc, map_box(ed->doc.level->map));
}

static void do_change_selection(editor *ed, int argument) {
    selection_change(&ed->selection, &ed->doc, (patch_change)argument);
    tell_of_lost_places(ed, ed->selection.lost_places);
}

static void do_present(editor *ed, int argument) {
    (void)argument;
    ed->presenting = !ed->presenting;
    ed->tab = TAB_WATCH;
    ed->notice = (notice){0};
    camera_fit(&ed->camera, ed->doc.level->map);
}

static void do_cancel(editor *ed, int argument) {
    (void)argument;
    if (ed->drag.with != NULL) {
        editor_end_gesture(ed, false);
    } else if (selection_exists(&ed->selection)) {
        if (selection_take_back(&ed->selection, &ed->doc)) {
            editor_tell(ed, "Taken back. Ctrl+Y does it again.");
        }
    } else if (ed->play.picking != WATCH_NOTHING) {
        ed->play.picking = WATCH_NOTHING;
    } else if (ed->cursor.shown) {
        cursor_toggle(ed);
    } else if (editor_link(ed) != NULL) {
        editor_choose_link(ed, SIZE_MAX);
    } else if (ed->predict.on) {
        predict_toggle(ed);
    } else if (ed->presenting) {
        do_present(ed, 0);
    } else if (playback_stop_work(ed)) {
        editor_tell(ed, "Stopped. End, or any edit, goes on.");
    }
}

static void do_choose_tool(editor *ed, int argument) {
    ed->chosen_tool = tool_at((size_t)argument);
    ed->predict.on = false;
    ed->play.picking = WATCH_NOTHING;
}

static void do_brush_size(editor *ed, int argument) {
    ed->prefs.brush_size = clamped(ed->prefs.brush_size + argument, 1, MAX_BRUSH);
}

static void do_generate(editor *ed, int argument) {
    editor_open_dialog(ed, DIALOG_GENERATE);
    preview_generated(ed, (generation){(size_t)argument, generator_at((size_t)argument)->usual,
                                       ed->dialog.generate.seed});
}

static void do_next_route(editor *ed, int argument) {
    const int32_t count = (int32_t)ed->doc.level->route_count;
    const int32_t shown = (int32_t)(editor_route(ed) - ed->doc.level->routes);
    editor_choose_route(ed, (size_t)((shown + argument + count) % count));
}

static void do_step(editor *ed, int argument) {
    playback_nudge(ed, argument);
}

static void do_last_step(editor *ed, int argument) {
    (void)argument;
    playback_resume_work(ed);
    playback_finish(ed);
}

static void do_plan_longer(editor *ed, int argument) {
    do_last_step(ed, argument);
    planning_extend(&ed->planning);
}

static void do_speed(editor *ed, int argument) {
    editor_choose_speed(ed, editor_speed(ed) + argument);
}

static void do_run_until(editor *ed, int argument) {
    if (ed->hover.on_map) {
        ed->active_pane = ed->hover.pane;
        playback_run_until(ed, (watch_for)argument, ed->hover.cell);
    } else {
        ed->play.picking = (watch_for)argument;
    }
}

static void do_compare(editor *ed, int argument) {
    (void)argument;
    if (ed->pane_count == 1) {
        add_pane(ed);
        return;
    }
    while (ed->pane_count > 1) {
        remove_pane(ed, 1);
    }
}

static void do_next_algorithm(editor *ed, int argument) {
    const int count = FP_ALGORITHM_COUNT;
    fp_search_settings wanted = pane_settings(ed, ed->active_pane);
    fp_search_settings_choose(&wanted,
                              (fp_algorithm)(((int)wanted.algorithm + argument + count) % count));
    change_search(ed, ed->active_pane, wanted);
}

static void do_layer(editor *ed, int argument) {
    editor_toggle_layer(ed, (map_layer)argument);
}

static void do_zoom(editor *ed, int argument) {
    const point middle = {ed->camera.width / 2.0, ed->camera.height / 2.0};
    camera_zoom(&ed->camera, ed->doc.level->map, middle, argument > 0 ? 1.5 : 1 / 1.5);
}

static void do_shading(editor *ed, int argument) {
    editor_choose_shading(ed, (size_t)argument);
}

static void do_scale(editor *ed, int argument) {
    const int32_t shown = lesser(ed->prefs.scale_percent, ed->most_scale);
    const int32_t steps = argument > 0 ? shown / SCALE_STEP + 1 : (shown - 1) / SCALE_STEP;
    ed->prefs.scale_percent = clamped(steps * SCALE_STEP, LEAST_SCALE, MOST_SCALE);
    if (ed->prefs.scale_percent > ed->most_scale) {
        editor_tell(ed, "Interface at %d%%, the most that this window has room for. F11 presents.",
                    ed->most_scale);
    } else {
        editor_tell(ed, "Interface at %d%%.", ed->prefs.scale_percent);
    }
}

/* How the commands differ in a web page. */

static void do_copy_share_url(editor *ed, int argument) {
    (void)argument;
    copy_share_url(ed);
}

static void do_licences(editor *ed, int argument) {
    (void)argument;
    ed->host.page->show_notices();
}

/* Whether the browser keeps this shortcut for itself: for a new window or tab, reloading, the
 * address, the zoom and the developer's tools. */
static bool browser_keeps(const command *usual) {
    const char *keys = usual->modifiers == WITH_CTRL                  ? "lnqrtw+-0"
                       : usual->modifiers == (WITH_CTRL | WITH_SHIFT) ? "cijnqrtw"
                                                                      : "";
    return usual->key > 0 && usual->key < KEY_LEFT && strchr(keys, usual->key) != NULL;
}

/* A desktop's command as a page has it. */
static command command_in_page(command usual) {
    /* A page is left by closing its tab. */
    if (usual.run == do_quit) {
        return (command){"Copy link", MENU_FILE, 'l', WITH_ALT, .run = do_copy_share_url};
    }
    if (browser_keeps(&usual)) {
        usual.modifiers = WITH_ALT;
    }
    return usual;
}

fp_message hint_in_page(const char *usual) {
    static const char reload[] = "Ctrl+R";
    const char *keys = strstr(usual, reload);
    fp_message hint = {""};
    if (keys == NULL) {
        fp_message_add(&hint, "%s", usual);
    } else {
        fp_message_add(&hint, "%.*sAlt+R%s", (int)(keys - usual), usual, keys + strlen(reload));
    }
    return hint;
}

/* The one command that a page has besides. */
static command licences_command(void) {
    return (command){"Licences", MENU_HELP, .run = do_licences, .asks = true};
}

/* Why a command cannot run, whether it is ticked, and the table. */

static const char *no_selection(const editor *ed) {
    return selection_exists(&ed->selection) ? NULL : "Nothing is selected. Select cells with M.";
}

static const char *nothing_to_delete(const editor *ed) {
    return editor_link(ed) != NULL ? NULL : no_selection(ed);
}

static const char *no_route(const editor *ed) {
    return editor_route(ed) != NULL ? NULL
                                    : "There is no route yet. Place a start (S) and a goal (G).";
}

static const char *obstacle_to_preparing(const editor *ed, size_t pane) {
    const fp_search_settings settings = pane_settings(ed, pane);
    return can_be_prepared(&settings) ? no_route(ed)
                                      : "Landmarks guide only A* and jump point search, with the "
                                        "empty-map distance and weight 1.";
}

static const char *cannot_prepare(const editor *ed) {
    return obstacle_to_preparing(ed, ed->active_pane);
}

static const char *cannot_prepare_first(const editor *ed) {
    return obstacle_to_preparing(ed, 0);
}

static const char *not_by_hand(const editor *ed) {
    return wants_preparation(ed, ed->active_pane)
               ? "A prepared search cannot be worked by hand. Switch off Prepare (Shift+P) first."
               : no_route(ed);
}

static const char *fixed_terrain(const editor *ed) {
    return editor_terrain(ed) != NULL
               ? NULL
               : "Wall and floor are fixed. Choose another terrain to edit, or add one.";
}

static const char *no_repair(const editor *ed) {
    return has_repair(&ed->analysis.diagnosed.why) ? NULL : "There are no cells to clear.";
}

static const char *no_group(const editor *ed) {
    return fp_first_group(ed->doc.level) != NULL
               ? NULL
               : "There is no group yet. Put routes in one (Shift+J), or scatter units (Shift+U).";
}

static const char *no_watched_group(const editor *ed) {
    return editor_watches_group(ed) ? NULL
           : no_group(ed) != NULL   ? no_group(ed)
                                    : "Watch the group (Shift+G) first.";
}

static const char *nothing_to_plan(const editor *ed) {
    return no_watched_group(ed) != NULL ? no_watched_group(ed)
           : can_be_extended(planning_shown(&ed->planning))
               ? NULL
               : "The planner is still at work, or has proved its answer.";
}

static const char *no_legend(const editor *ed) {
    return editor_has_legend(ed) ? NULL : "Only a map from another program has a legend.";
}

static const char *no_art(const editor *ed) {
    return source_map_has_art(&ed->imported, ed->doc.level->map) ? NULL : "This map has no art.";
}

typedef enum toggle { BOXES, COMPARE, THEME, PREDICT, CURSOR, PRESENT, ROUTES, MAP, ALL } toggle;

static bool is_set(const editor *ed, int argument) {
    const bool states[] = {ed->fills_boxes,       ed->pane_count > 1, ed->prefs.light_theme,
                           ed->predict.on,        ed->cursor.shown,   ed->presenting,
                           ed->tab == TAB_ROUTES, ed->tab == TAB_MAP, ed->prefs.every_control};
    return states[argument];
}

static bool is_prepared(const editor *ed, int argument) {
    (void)argument;
    return wants_preparation(ed, ed->active_pane);
}

static bool is_in_group(const editor *ed, int argument) {
    (void)argument;
    return editor_route(ed) != NULL && editor_route(ed)->group != NULL;
}

static bool is_group_watched(const editor *ed, int argument) {
    (void)argument;
    return editor_watches_group(ed);
}

static bool is_shown_layer(const editor *ed, int argument) {
    return has_layer(editor_layers(ed), (map_layer)argument);
}

static bool is_chosen_tool(const editor *ed, int argument) {
    return ed->chosen_tool == tool_at((size_t)argument);
}

static bool is_chosen_shading(const editor *ed, int argument) {
    return ed->shading == (size_t)argument;
}

#define DO(action_, argument_) .run = (action_), .argument = (argument_)
#define KEY(modifiers_, key_) .modifiers = (modifiers_), .key = (key_)
#define DIALOG(kind) DO(do_dialog, kind), .asks = true
#define PICTURE(kind) DO(do_export_picture, kind), .asks = true
#define EXPORT(kind) DO(do_export, kind), .asks = true
#define TOGGLE(action_, which) DO(action_, which), .is_on = is_set, .keeps_selection = true
#define ON_SELECTION .obstacle = no_selection, .keeps_selection = true
#define ON_ROUTE .obstacle = no_route, .keeps_selection = true
#define WATCHES ON_ROUTE, .shows_search = true, .reveals = FEATURE_LISTS
#define ONE_ROUTE .of_one_route = true
#define LOOKS .keeps_selection = true
#define GROUP .starts_group = true

static const command fixed[] = {
    {"New", MENU_FILE, KEY(WITH_CTRL, 'n'), DIALOG(DIALOG_NEW)},
    {"Open", MENU_FILE, KEY(WITH_CTRL, 'o'), DO(do_open, 0), .asks = true},
    {"Sample levels", MENU_FILE, KEY(WITH_CTRL, 'g'), DIALOG(DIALOG_GALLERY)},
    {"Recover unsaved work", MENU_FILE, DO(do_recover, 0), .asks = true},
    {"Save", MENU_FILE, KEY(WITH_CTRL, 's'), DO(do_save, 0), GROUP},
    {"Save as", MENU_FILE, KEY(WITH_CTRL | WITH_SHIFT, 's'), EXPORT(EXPORT_LEVEL)},
    {"Export a picture", MENU_FILE, KEY(WITH_CTRL, 'p'), PICTURE(PICTURE_STILL), GROUP},
    {"Export an animation", MENU_FILE, PICTURE(PICTURE_ANIMATION)},
    {"Export a worksheet", MENU_FILE, PICTURE(PICTURE_WORKSHEET), ONE_ROUTE,
     .obstacle = not_by_hand},
    {"Export its answer", MENU_FILE, PICTURE(PICTURE_ANSWER), ONE_ROUTE, .obstacle = not_by_hand},
    {"Export a table of steps", MENU_FILE, EXPORT(EXPORT_STEPS), .obstacle = no_route},
    {"Export for Tiled", MENU_FILE, EXPORT(EXPORT_TILED), GROUP},
    {"Export a Moving AI map", MENU_FILE, EXPORT(EXPORT_MOVING_AI)},
    {"Export a digit map", MENU_FILE, EXPORT(EXPORT_DIGITS)},
    {"Export a Posthoc trace", MENU_FILE, EXPORT(EXPORT_TRACE), .obstacle = no_route},
    {"Quit", MENU_FILE, KEY(WITH_CTRL, 'q'), DO(do_quit, 0), GROUP},

    {"Undo", MENU_EDIT, KEY(WITH_CTRL, 'z'), DO(do_undo, 0)},
    {"Redo", MENU_EDIT, KEY(WITH_CTRL, 'y'), DO(do_redo, 0)},
    {"Cut", MENU_EDIT, KEY(WITH_CTRL, 'x'), DO(do_cut, 0), ON_SELECTION, GROUP},
    {"Copy", MENU_EDIT, KEY(WITH_CTRL, 'c'), DO(do_copy, 0), LOOKS},
    {"Copy as a digit map", MENU_EDIT, KEY(WITH_CTRL | WITH_SHIFT, 'c'), DO(do_copy_digits, 0)},
    {"Paste", MENU_EDIT, KEY(WITH_CTRL, 'v'), DO(do_paste, 0)},
    {"Select all", MENU_EDIT, KEY(WITH_CTRL, 'a'), DO(do_select_all, 0)},
    {"Delete", MENU_EDIT, KEY(0, KEY_DELETE), DO(do_delete, 0), .obstacle = nothing_to_delete,
     .keeps_selection = true},
    {"Flip across", MENU_EDIT, KEY(0, 'h'), DO(do_change_selection, PATCH_FLIP_ACROSS),
     ON_SELECTION},
    {"Flip down", MENU_EDIT, KEY(0, 'v'), DO(do_change_selection, PATCH_FLIP_DOWN), ON_SELECTION},
    {"Rotate", MENU_EDIT, KEY(WITH_CTRL, 'r'), DO(do_change_selection, PATCH_TURN), ON_SELECTION},
    {"Name and rules", MENU_EDIT, DIALOG(DIALOG_LEVEL), GROUP},
    {"Resize", MENU_EDIT, DIALOG(DIALOG_RESIZE)},
    {"Add terrain", MENU_EDIT, DO(do_add_terrain, 0), .asks = true},
    {"Edit the terrain", MENU_EDIT, DIALOG(DIALOG_TERRAIN), .obstacle = fixed_terrain},
    {"Add a unit", MENU_EDIT, DO(do_add_unit, 0)},
    {"Edit the unit", MENU_EDIT, KEY(0, 'u'), DIALOG(DIALOG_UNIT)},
    {"Add a route", MENU_EDIT, DO(do_add_route, 0)},
    {"Duplicate the route", MENU_EDIT, DO(do_duplicate_route, 0), .obstacle = no_route},
    {"Edit the route", MENU_EDIT, DIALOG(DIALOG_ROUTE), .obstacle = no_route},
    {"Delete the route", MENU_EDIT, DO(do_remove_route, 0), .obstacle = no_route},
    {"Turn the start", MENU_EDIT, KEY(0, 't'), DO(do_turn_start, 0), .obstacle = no_route},
    {"Turn the goal", MENU_EDIT, KEY(WITH_SHIFT, 't'), DO(do_turn_goal, 0), .obstacle = no_route},

    {"Move with the group", MENU_EDIT, KEY(WITH_SHIFT, 'j'), DO(do_toggle_group, 0),
     .is_on = is_in_group, .obstacle = no_route, GROUP},
    {"Group every route", MENU_EDIT, DO(do_group_all, 0), .obstacle = no_route},
    {"Scatter units", MENU_EDIT, KEY(WITH_SHIFT, 'u'), DO(do_scatter, 0), .asks = true},

    {"Play or pause", MENU_SEARCH, KEY(0, ' '), DO(do_play, 0), WATCHES},
    {"One step", MENU_SEARCH, KEY(0, KEY_RIGHT), DO(do_step, 1), WATCHES},
    {"One step back", MENU_SEARCH, KEY(0, KEY_LEFT), DO(do_step, -1), WATCHES},
    {"First step", MENU_SEARCH, KEY(0, KEY_HOME), DO(do_first_step, 0), WATCHES},
    {"Last step", MENU_SEARCH, KEY(0, KEY_END), DO(do_last_step, 0), WATCHES},
    {"Faster", MENU_SEARCH, KEY(0, KEY_UP), DO(do_speed, 1), LOOKS},
    {"Slower", MENU_SEARCH, KEY(0, KEY_DOWN), DO(do_speed, -1), LOOKS},
    {"Run until a cell opens", MENU_SEARCH, KEY(0, 'o'), DO(do_run_until, WATCH_OPENED), ONE_ROUTE,
     WATCHES, GROUP},
    {"Run until a cell closes", MENU_SEARCH, KEY(0, 'c'), DO(do_run_until, WATCH_CLOSED), ONE_ROUTE,
     WATCHES},
    {"Next route", MENU_SEARCH, KEY(0, KEY_PAGE_DOWN), DO(do_next_route, 1), .obstacle = no_route,
     GROUP},
    {"Previous route", MENU_SEARCH, KEY(0, KEY_PAGE_UP), DO(do_next_route, -1),
     .obstacle = no_route},
    {"Watch the group", MENU_SEARCH, KEY(WITH_SHIFT, 'g'), DO(do_watch_group, 0),
     .is_on = is_group_watched, .obstacle = no_group},
    {"Plan for longer", MENU_SEARCH, DO(do_plan_longer, 0), .obstacle = nothing_to_plan},
    {"Next algorithm", MENU_SEARCH, KEY(0, 'n'), DO(do_next_algorithm, 1), ONE_ROUTE,
     .shows_search = true, GROUP},
    {"Previous algorithm", MENU_SEARCH, KEY(WITH_SHIFT, 'n'), DO(do_next_algorithm, -1), ONE_ROUTE,
     .shows_search = true},
    {"Compare searches", MENU_SEARCH, KEY(0, 'd'), TOGGLE(do_compare, COMPARE), ONE_ROUTE},
    {"Compare one more", MENU_SEARCH, KEY(WITH_SHIFT, 'd'), DO(do_add_pane, 0), ONE_ROUTE},
    {"Prepare the search", MENU_SEARCH, KEY(WITH_SHIFT, 'p'), DO(do_prepare, 0), ONE_ROUTE,
     .is_on = is_prepared, .obstacle = cannot_prepare, .shows_search = true, GROUP},
    {"Compare unprepared and prepared", MENU_SEARCH, DO(do_compare_prepared, 0), ONE_ROUTE,
     .obstacle = cannot_prepare_first},
    {"Predict the next cell", MENU_SEARCH, KEY(0, 'p'), DO(do_predict, PREDICT), ONE_ROUTE,
     .is_on = is_set, .obstacle = no_route, GROUP},
    {"Clear the cells that block", MENU_SEARCH, DO(do_repair, 0), .obstacle = no_repair},

    {"Routes tab", MENU_VIEW, KEY(0, 'w'), TOGGLE(do_other_tab, ROUTES)},
    {"Map tab", MENU_VIEW, KEY(WITH_SHIFT, 'w'), TOGGLE(do_map_tab, MAP), .obstacle = no_legend},
    {"Present", MENU_VIEW, KEY(0, KEY_F11), TOGGLE(do_present, PRESENT)},
    {"Fit the map", MENU_VIEW, KEY(0, '0'), DO(do_fit, 0), LOOKS, GROUP},
    {"Zoom in", MENU_VIEW, KEY(0, '+'), DO(do_zoom, 1), LOOKS},
    {"Zoom out", MENU_VIEW, KEY(0, '-'), DO(do_zoom, -1), LOOKS},
    {"Larger interface", MENU_VIEW, KEY(WITH_CTRL, '+'), DO(do_scale, 1), LOOKS, GROUP},
    {"Smaller interface", MENU_VIEW, KEY(WITH_CTRL, '-'), DO(do_scale, -1), LOOKS},
    {"Show every control", MENU_VIEW, TOGGLE(do_every_control, ALL)},
    {"Light theme", MENU_VIEW, TOGGLE(do_theme, THEME)},

    {"Keys and gestures", MENU_HELP, KEY(0, KEY_F1), DIALOG(DIALOG_HELP)},

    {"Cell cursor", MENU_NONE, KEY(0, 'k'), DO(do_cursor, CURSOR), .is_on = is_set,
     .reveals = FEATURE_CURSOR, GROUP},
    {"Larger brush", MENU_NONE, KEY(0, ']'), DO(do_brush_size, 1), LOOKS},
    {"Smaller brush", MENU_NONE, KEY(0, '['), DO(do_brush_size, -1), LOOKS},
    {"Filled boxes", MENU_NONE, KEY(WITH_SHIFT, 'r'), TOGGLE(do_fill_boxes, BOXES)},
    {"Let go of the selection", MENU_NONE, KEY(0, KEY_ENTER), DO(do_let_go, 0)},
    {"Cancel, or stop long work", MENU_NONE, KEY(0, KEY_ESCAPE), DO(do_cancel, 0), LOOKS},
};

const char *menu_name(menu which) {
    static const char *const names[] = {"File", "Edit", "Generate", "Search",
                                        "View", "Help", "Tools"};
    return names[which];
}

command command_at(const editor *ed, size_t index) {
    const tool *chosen = tool_at(index);
    if (chosen != NULL) {
        return (command){chosen->name,
                         MENU_NONE,
                         KEY(chosen->modifiers, chosen->key),
                         DO(do_choose_tool, (int)index),
                         .is_on = is_chosen_tool,
                         .reveals = chosen->part_of};
    }
    index -= tool_count();
    if (index < COUNT_OF(fixed)) {
        return ed->host.page != NULL ? command_in_page(fixed[index]) : fixed[index];
    }
    index -= COUNT_OF(fixed);
    if (ed->host.page != NULL && index-- == 0) {
        return licences_command();
    }
    if (index < LAYER_COUNT) {
        const layer_info *layer = layer_at((map_layer)index);
        return (command){layer->name,
                         MENU_VIEW,
                         KEY(0, layer->key),
                         DO(do_layer, (int)index),
                         .is_on = is_shown_layer,
                         .obstacle = index <= LAYER_WALLS              ? no_art
                                     : layer->part_of == FEATURE_GROUP ? no_watched_group
                                                                       : NULL,
                         .starts_group = index == 0,
                         .is_layer = true,
                         LOOKS};
    }
    index -= LAYER_COUNT;
    for (size_t i = 0; shading_at(i) != NULL; i++) {
        if (index-- == 0) {
            return (command){shading_at(i)->name,
                             MENU_VIEW,
                             KEY(0, i < 9 ? '1' + (int)i : 0),
                             DO(do_shading, (int)i),
                             .is_on = is_chosen_shading,
                             .starts_group = i == 0,
                             .is_layer = true,
                             LOOKS};
        }
    }
    for (size_t i = 0; generator_at(i) != NULL; i++) {
        if (index-- == 0) {
            return (command){generator_at(i)->name, MENU_GENERATE, DO(do_generate, (int)i),
                             .asks = true};
        }
    }
    if (index < ed->prefs.recent_count) {
        return (command){fp_filepath_name(ed->prefs.recent[index].text), MENU_FILE,
                         DO(do_open_recent, (int)index), .note = "recent",
                         .starts_group = index == 0};
    }
    return (command){0};
}

command command_named(const editor *ed, const char *name) {
    command found = command_at(ed, 0);
    for (size_t i = 1; found.name != NULL && strcmp(found.name, name) != 0; i++) {
        found = command_at(ed, i);
    }
    return found;
}

void command_run(editor *ed, const command *chosen) {
    if (chosen->run != do_cancel && (ed->drag.with == &select_tool || chosen->run == do_compare)) {
        editor_end_gesture(ed, true);
    }
    editor_update(ed);
    const char *obstacle = chosen->obstacle != NULL ? chosen->obstacle(ed) : NULL;
    if (obstacle != NULL) {
        editor_tell(ed, "%s", obstacle);
        return;
    }
    if (!chosen->keeps_selection) {
        editor_settle(ed);
    }
    if (announce_unlinking(ed)) {
        return;
    }
    if (chosen->of_one_route && editor_watches_group(ed)) {
        editor_watch_route(ed);
        editor_update(ed);
    }
    if (chosen->shows_search) {
        editor_choose_tab(ed, TAB_WATCH);
    }
    editor_reveal(ed, chosen->reveals);
    chosen->run(ed, chosen->argument);
    editor_update(ed);
}

bool editor_press_key(editor *ed, int key, unsigned modifiers) {
    if (cursor_press_key(ed, key, modifiers)) {
        return true;
    }
    /* Most keyboards have + above =, and many editors redo on Ctrl+Shift+Z. */
    if (key == '=' || key == '+') {
        key = '+';
        modifiers &= ~(unsigned)WITH_SHIFT;
    } else if (key == 'z' && modifiers == (WITH_CTRL | WITH_SHIFT)) {
        key = 'y';
        modifiers = WITH_CTRL;
    }
    command found;
    for (size_t i = 0; (found = command_at(ed, i)).name != NULL; i++) {
        if (found.key == key && key != 0 && found.modifiers == modifiers) {
            command_run(ed, &found);
            return true;
        }
    }
    return false;
}

short_text shortcut_text(const command *chosen) {
    static const char *const names[KEY_LIMIT - KEY_LEFT] = {
        "Left",  "Right", "Up",  "Down",      "Home",   "End", "PgUp", "PgDn",
        "Enter", "Esc",   "Tab", "Backspace", "Delete", "F1",  "F10",  "F11"};
    const bool named = chosen->key >= KEY_LEFT;
    const char letter[2] = {(char)(named ? 0 : toupper(chosen->key)), '\0'};
    short_text made;
    snprintf(made.text, sizeof made.text, "%s%s%s%s", chosen->modifiers & WITH_CTRL ? "Ctrl+" : "",
             chosen->modifiers & WITH_ALT ? "Alt+" : "",
             chosen->modifiers & WITH_SHIFT ? "Shift+" : "",
             named                ? names[chosen->key - KEY_LEFT]
             : chosen->key == ' ' ? "Space"
                                  : letter);
    return made;
}

/* What each answer to a prompt does. */

static void answer_unsaved(editor *ed, answer given) {
    if (given == ANSWER_YES) {
        save_level(ed);
    } else if (given == ANSWER_NO) {
        carry_out_intent(ed);
    } else {
        ed->waiting.kind = INTENT_NONE;
    }
}

static void answer_would_lose(editor *ed, const prompt *asked, answer given) {
    if (given == ANSWER_YES) {
        choose_copy(ed, asked->path.text);
    } else if (given == ANSWER_NO) {
        write_file(ed, asked->path.text, &asked->stamp);
    } else if (ed->dialog.kind != DIALOG_FILE_CHOOSER) {
        ed->waiting.kind = INTENT_NONE;
    }
}

void answer_prompt(editor *ed, answer given) {
    const prompt asked = ed->prompt;
    ed->prompt.kind = PROMPT_NONE;
    if (asked.kind == PROMPT_DISCARD && given == ANSWER_YES) {
        discard_leftover(ed, asked.path.text);
    } else if (asked.kind == PROMPT_UNSAVED) {
        answer_unsaved(ed, given);
    } else if (asked.kind == PROMPT_WOULD_LOSE) {
        answer_would_lose(ed, &asked, given);
    } else if (asked.kind == PROMPT_OVERWRITE && given == ANSWER_YES) {
        write_file(ed, asked.path.text, &asked.stamp);
    } else if (asked.kind == PROMPT_RELOAD && given == ANSWER_YES) {
        reload_file(ed);
    } else if (asked.kind == PROMPT_COSTS && given == ANSWER_YES) {
        open_as_costs(ed, asked.path.text);
    } else if (asked.kind == PROMPT_UNLINK) {
        answer_unlinking(ed, given);
    } else if (asked.kind == PROMPT_PASTE && given == ANSWER_YES) {
        request_open(ed, INTENT_PASTE, "");
    } else if (asked.kind == PROMPT_PASTE && given == ANSWER_NO) {
        paste_cells_of_level(ed);
    }
}
