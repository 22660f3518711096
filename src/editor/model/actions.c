#include "actions.h"

#include "generator.h"
#include "level_changes.h"

/* Most actions have no use for the argument. */
#define PLAIN(name, statement)                                                                     \
    void name(editor *ed, int argument) {                                                          \
        (void)argument;                                                                            \
        statement;                                                                                 \
    }

PLAIN(do_open, filing_browse(ed, NULL))
PLAIN(do_save, filing_save(ed))
PLAIN(do_quit, filing_open(ed, INTENT_QUIT, ""))
PLAIN(do_undo, editor_tell(ed, document_undo(&ed->doc) ? "Undone." : "There is nothing to undo."))
PLAIN(do_redo, editor_tell(ed, document_redo(&ed->doc) ? "Redone." : "There is nothing to redo."))
PLAIN(do_copy, selection_copy(ed))
PLAIN(do_copy_digits, copy_digit_map(ed))
PLAIN(do_paste, selection_paste(ed))
PLAIN(do_delete, selection_delete(ed))
PLAIN(do_let_go, editor_settle(ed))
PLAIN(do_fill_boxes, ed->fills_boxes = !ed->fills_boxes)
PLAIN(do_add_terrain, add_terrain(ed))
PLAIN(do_add_unit, add_unit(ed))
PLAIN(do_add_route, add_route(ed))
PLAIN(do_turn_start, turn_start(ed))
PLAIN(do_repair, apply_repair(ed))
PLAIN(do_play, playback_toggle(ed))
PLAIN(do_first_step, playback_seek(ed, 0))
PLAIN(do_fit, camera_fit(&ed->view, ed->doc.level->map))
PLAIN(do_arrows, ed->prefs.parent_arrows = !ed->prefs.parent_arrows)
PLAIN(do_theme, ed->prefs.light_theme = !ed->prefs.light_theme)

void do_dialog(editor *ed, int argument) {
    editor_open_dialog(ed, (dialog_kind)argument);
}

void do_open_recent(editor *ed, int argument) {
    filing_open(ed, INTENT_OPEN, ed->prefs.recent[argument].text);
}

void do_export(editor *ed, int argument) {
    static const char *const extensions[] = {".json",       ".tmx", ".map", ".txt",
                                             ".trace.json", ".png", ".gif"};
    filing_browse(ed, extensions[argument]);
}

void do_cut(editor *ed, int argument) {
    do_copy(ed, argument);
    selection_delete(ed);
}

void do_select_all(editor *ed, int argument) {
    (void)argument;
    ed->chosen_tool = &select_tool;
    selection_set(ed, map_box(ed->doc.level->map));
}

void do_change_selection(editor *ed, int argument) {
    selection_change(ed, (patch_change)argument);
}

void do_cancel(editor *ed, int argument) {
    (void)argument;
    if (ed->drag.with != NULL) {
        editor_end_gesture(ed, false);
    } else if (selection_exists(&ed->picked)) {
        document_roll_back(&ed->doc);
        selection_drop(ed);
    } else if (ed->play.picking != WATCH_NOTHING) {
        ed->play.picking = WATCH_NOTHING;
    } else if (!playback_is_whole(ed) || analysis_is_busy(editor_analysis(ed))) {
        editor_analysis(ed);
        analysis_cancel(&ed->work);
        ed->play = (playback){.step = playback_step(ed)};
        ed->searches_stopped = true;
        editor_tell(ed, "Stopped. End, or any edit, goes on.");
    }
}

void do_choose_tool(editor *ed, int argument) {
    ed->chosen_tool = tool_at((size_t)argument);
    ed->play.picking = WATCH_NOTHING;
}

void do_brush_size(editor *ed, int argument) {
    ed->prefs.brush_size = clamped(ed->prefs.brush_size + argument, 1, MAX_BRUSH);
}

void do_generate(editor *ed, int argument) {
    editor_open_dialog(ed, DIALOG_GENERATE);
    ed->dialog.generate.which = (size_t)argument;
    ed->dialog.generate.amount = generator_at((size_t)argument)->usual;
    preview_generated(ed);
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
    ed->prefs.speed = clamped(ed->prefs.speed + argument, 0, INSTANT_SPEED);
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
    ed->pane_count = ed->pane_count == 1 ? MAX_PANES : 1;
    ed->active_pane = ed->pane_count - 1;
    ed->hover = (hover){0};
    ed->choices++;
    recording_free(&ed->panes[1].tape);
}

void do_zoom(editor *ed, int argument) {
    const point middle = {ed->view.width / 2.0, ed->view.height / 2.0};
    camera_zoom(&ed->view, ed->doc.level->map, middle, argument > 0 ? 1.5 : 1 / 1.5);
}

void do_overlay(editor *ed, int argument) {
    ed->shading = (size_t)argument;
}

void do_scale(editor *ed, int argument) {
    ed->prefs.scale_percent =
        clamped(ed->prefs.scale_percent + argument * SCALE_STEP, LEAST_SCALE, MOST_SCALE);
    editor_tell(ed, "Interface at %d%%, as far as the window has room.", ed->prefs.scale_percent);
}
