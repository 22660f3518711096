#include "commands/actions.h"

#include "edits/generators.h"
#include "edits/map.h"
#include "edits/panes.h"
#include "edits/routes.h"
#include "files/choosing.h"
#include "files/opening.h"
#include "files/recovery.h"
#include "state/choices.h"
#include "state/dialog.h"
#include "state/feedback.h"
#include "state/gesture.h"
#include "tools/copy_paste.h"
#include "tools/pointer.h"
#include "tools/tools.h"
#include "update/playback.h"

#include <level/search_settings.h>

/* Most actions have no use for the argument. */
#define PLAIN(name, statement)                                                                     \
    void name(editor *ed, int argument) {                                                          \
        (void)argument;                                                                            \
        statement;                                                                                 \
    }

PLAIN(do_open, browse_for_file(ed, NULL))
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

void do_undo(editor *ed, int argument) {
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

void do_dialog(editor *ed, int argument) {
    editor_open_dialog(ed, (dialog_kind)argument);
}

void do_open_recent(editor *ed, int argument) {
    request_open(ed, INTENT_OPEN, ed->prefs.recent[argument].text);
}

void do_recover(editor *ed, int argument) {
    (void)argument;
    if (ed->host.page != NULL) {
        ed->host.page->find_leftovers();
    } else {
        show_leftovers(ed);
    }
}

void do_export(editor *ed, int argument) {
    static const char *const extensions[] = {".json", ".tmx",        ".map",
                                             ".txt",  ".trace.json", ".csv"};
    browse_for_file(ed, extensions[argument]);
}

void do_export_picture(editor *ed, int argument) {
    open_picture_dialog(ed, (picture_kind)argument);
}

void do_cut(editor *ed, int argument) {
    do_copy(ed, argument);
    selection_delete(&ed->selection, &ed->doc);
}

void do_delete(editor *ed, int argument) {
    (void)argument;
    editor_end_gesture(ed, true);
    if (selection_exists(&ed->selection)) {
        selection_delete(&ed->selection, &ed->doc);
    } else if (editor_link(ed) != NULL) {
        remove_link(ed);
    }
}

void do_select_all(editor *ed, int argument) {
    (void)argument;
    ed->chosen_tool = &select_tool;
    selection_set(&ed->selection, &ed->doc, map_box(ed->doc.level->map));
}

void do_change_selection(editor *ed, int argument) {
    selection_change(&ed->selection, &ed->doc, (patch_change)argument);
    tell_of_lost_places(ed, ed->selection.lost_places);
}

void do_cancel(editor *ed, int argument) {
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

void do_choose_tool(editor *ed, int argument) {
    ed->chosen_tool = tool_at((size_t)argument);
    ed->predict.on = false;
    ed->play.picking = WATCH_NOTHING;
}

void do_brush_size(editor *ed, int argument) {
    ed->prefs.brush_size = clamped(ed->prefs.brush_size + argument, 1, MAX_BRUSH);
}

void do_generate(editor *ed, int argument) {
    editor_open_dialog(ed, DIALOG_GENERATE);
    preview_generated(ed, (generation){(size_t)argument, generator_at((size_t)argument)->usual,
                                       ed->dialog.generate.seed});
}

void do_next_route(editor *ed, int argument) {
    const int32_t count = (int32_t)ed->doc.level->route_count;
    const int32_t shown = (int32_t)(editor_route(ed) - ed->doc.level->routes);
    editor_choose_route(ed, (size_t)((shown + argument + count) % count));
}

void do_step(editor *ed, int argument) {
    playback_nudge(ed, argument);
}

void do_last_step(editor *ed, int argument) {
    (void)argument;
    playback_resume_work(ed);
    playback_finish(ed);
}

void do_speed(editor *ed, int argument) {
    editor_choose_speed(ed, ed->prefs.speed + argument);
}

void do_run_until(editor *ed, int argument) {
    if (ed->hover.on_map) {
        ed->active_pane = ed->hover.pane;
        playback_run_until(ed, (watch_for)argument, ed->hover.cell);
    } else {
        ed->play.picking = (watch_for)argument;
    }
}

void do_compare(editor *ed, int argument) {
    (void)argument;
    if (ed->pane_count == 1) {
        add_pane(ed);
        return;
    }
    while (ed->pane_count > 1) {
        remove_pane(ed, 1);
    }
}

void do_next_algorithm(editor *ed, int argument) {
    const int count = FP_ALGORITHM_JPS + 1;
    fp_search_settings wanted = pane_settings(ed, ed->active_pane);
    fp_search_settings_choose(&wanted,
                              (fp_algorithm)(((int)wanted.algorithm + argument + count) % count));
    change_search(ed, ed->active_pane, wanted);
}

void do_layer(editor *ed, int argument) {
    editor_toggle_layer(ed, (map_layer)argument);
}

void do_present(editor *ed, int argument) {
    (void)argument;
    ed->presenting = !ed->presenting;
    ed->tab = TAB_WATCH;
    ed->notice = (notice){0};
    camera_fit(&ed->camera, ed->doc.level->map);
}

void do_zoom(editor *ed, int argument) {
    const point middle = {ed->camera.width / 2.0, ed->camera.height / 2.0};
    camera_zoom(&ed->camera, ed->doc.level->map, middle, argument > 0 ? 1.5 : 1 / 1.5);
}

void do_overlay(editor *ed, int argument) {
    editor_choose_overlay(ed, (size_t)argument);
}

void do_scale(editor *ed, int argument) {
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
