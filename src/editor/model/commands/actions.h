/* What the commands do, each with the argument that the table gives it. */
#ifndef MODEL_ACTIONS_H
#define MODEL_ACTIONS_H

#include "state/state.h"

typedef enum export_kind {
    EXPORT_LEVEL,
    EXPORT_TILED,
    EXPORT_MOVING_AI,
    EXPORT_DIGITS,
    EXPORT_TRACE,
    EXPORT_STEPS
} export_kind;

typedef void action(editor *ed, int argument);

action do_dialog, do_open, do_open_recent, do_recover, do_save, do_export, do_export_picture,
    do_quit;
action do_undo, do_redo, do_cut, do_copy, do_copy_digits, do_paste, do_select_all, do_delete,
    do_change_selection, do_let_go, do_cancel;
action do_choose_tool, do_brush_size, do_fill_boxes, do_generate;
action do_add_terrain, do_add_unit, do_add_route, do_duplicate_route, do_remove_route,
    do_turn_start, do_turn_goal, do_next_route, do_repair;
action do_play, do_step, do_first_step, do_last_step, do_speed, do_run_until, do_compare,
    do_add_pane, do_next_algorithm, do_predict, do_prepare, do_compare_prepared;
action do_zoom, do_fit, do_overlay, do_layer, do_other_tab, do_map_tab, do_present, do_cursor,
    do_theme, do_scale;

#endif
