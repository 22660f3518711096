#include "editor.h"

#include "edits/map.h"
#include "files/opening.h"
#include "files/recovery.h"
#include "state/interaction.h"
#include "tools/tools.h"
#include "update/playback.h"
#include "update/source.h"
#include "update/update.h"

#include <platform/process.h>

#include <math.h>
#include <stdlib.h>

editor *editor_create(const host *around) {
    editor *ed = calloc(1, sizeof *ed);
    fp_level *level = blank_level(FP_GRID_SQUARE, 30, 20);
    if (ed == NULL || level == NULL) {
        free(ed);
        fp_level_destroy(level);
        return NULL;
    }
    ed->host = *around;
    preferences_load(&ed->prefs, around->state_folder);
    recovery_start(&ed->recovery, around->state_folder, around->task_mode);
    ed->analysis.worker.mode = around->task_mode;
    document_reset(&ed->doc, level);
    ed->file.title = fp_filepath_of("untitled");
    ed->chosen_tool = &brush_tool;
    ed->paint = FP_WALL;
    ed->camera = (camera){.width = 800, .height = 600};
    ed->pixels = (pixel_scale){1, 1};
    ed->pane_count = 1;
    ed->layers[TAB_WATCH] =
        with_layer(first_layers(TAB_WATCH), LAYER_ARROWS, ed->prefs.parent_arrows);
    ed->layers[TAB_ROUTES] = ed->layers[TAB_MAP] = first_layers(TAB_ROUTES);
    ed->legend_brush = (legend_brush){FP_CHOOSE_WALL, 3};
    ed->most_scale = MOST_SCALE;
    ed->dialog.generate.seed = 1;
    ed->dialog.scatter = (scattering){.count = 20, .seed = 1, .sizes = 3};
    ed->group_speed = USUAL_SPEED - 1;
    ed->planning.most_slices = 10 * SLICES_A_SECOND;
    editor_show_level(ed);
    editor_update(ed);
    return ed;
}

void editor_destroy(editor *ed) {
    if (ed == NULL) {
        return;
    }
    job_cancel(ed);
    job_advance(ed, INFINITY);
    editor_close_dialog(ed);
    leave_recovery_copy(ed);
    analysis_free(&ed->analysis);
    planning_free(&ed->planning);
    for (size_t i = 0; i < MAX_PANES; i++) {
        recording_free(&ed->panes[i].recording);
        free(ed->panes[i].path_so_far.poses);
        free(ed->panes[i].path_so_far.samples);
        free(ed->panes[i].preparation.landmarks.poses);
    }
    selection_free(&ed->selection);
    fp_level_destroy(ed->pasted_level);
    file_chooser_free(&ed->dialog.files);
    source_map_free(&ed->imported);
    fp_options_free(&ed->read_options);
    document_free(&ed->doc);
    free(ed);
}

double editor_tick(editor *ed, double now, double budget) {
    const double longest_gap = 0.25;
    const double frame = 1.0 / 60;
    const double deadline = fp_clock_seconds() + budget;
    const double elapsed = ed->was_moving ? fmin(now - ed->last_tick, longest_gap) : 0;
    ed->now = ed->last_tick = now;
    if (job_advance(ed, deadline)) {
        return 0;
    }
    if (ed->doc.out_of_memory || ed->analysis.failed) {
        editor_report_out_of_memory(ed);
        ed->doc.out_of_memory = ed->analysis.failed = false;
    }
    double wait = watch_file(ed);
    wait = fmin(wait, keep_recovery_copy(ed));
    if (collect_art(ed, ed->host.task_mode == FP_TASK_SLICED ? deadline : 0)) {
        wait = fmin(wait, ed->host.task_mode == FP_TASK_SLICED ? 0 : frame);
    }
    if (editor_extend_recordings(ed, budget)) {
        wait = 0;
    }
    if (analysis_is_busy(&ed->analysis)) {
        analysis_advance(&ed->analysis, &ed->doc, now, deadline);
        ed->needs_frame = true;
        const bool sliced =
            ed->analysis.worker.task != NULL && ed->host.task_mode == FP_TASK_SLICED;
        wait = analysis_is_busy(&ed->analysis) ? fmin(wait, sliced ? 0 : 2 * frame) : wait;
    }
    ed->was_moving = playback_tick(ed, elapsed);
    if (ed->was_moving) {
        ed->needs_frame = true;
        wait = fmin(wait, frame);
    }
    if (ed->notice.until > now) {
        wait = fmin(wait, ed->notice.until - now);
    } else if (ed->notice.text.text[0] != '\0') {
        ed->notice = (notice){0};
        ed->needs_frame = true;
    }
    return wait;
}

void editor_finish_work(editor *ed) {
    job_advance(ed, INFINITY);
    editor_update(ed);
    collect_art(ed, INFINITY);
    while (editor_extend_recordings(ed, 1) || analysis_is_busy(&ed->analysis)) {
        analysis_advance(&ed->analysis, &ed->doc, INFINITY, INFINITY);
    }
    editor_update(ed);
}

void editor_request_frame(editor *ed) {
    ed->needs_frame = true;
}

void editor_begin_frame(editor *ed) {
    editor_update(ed);
    ed->needs_frame = false;
}
