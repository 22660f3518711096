#include "state/interaction.h"

#include "state/state.h"

#include <level/message.h>
#include <platform/process.h>

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const double notice_seconds = 6;

FP_PRINTF(3, 0)
static void show_notice(editor *ed, bool is_complaint, const char *format, va_list values) {
    notice shown = {.until = ed->now + notice_seconds, .is_complaint = is_complaint};
    fp_message_add_list(&shown.text, format, values);
    ed->notice = shown;
    ed->needs_frame = true;
}

void editor_tell(editor *ed, const char *format, ...) {
    va_list values;
    va_start(values, format);
    show_notice(ed, false, format, values);
    va_end(values);
}

void editor_complain(editor *ed, const char *format, ...) {
    va_list values;
    va_start(values, format);
    show_notice(ed, true, format, values);
    va_end(values);
}

void editor_withdraw(editor *ed, const char *text) {
    if (strcmp(ed->notice.text.text, text) == 0) {
        ed->notice = (notice){0};
        ed->needs_frame = true;
    }
}

void editor_alert(editor *ed, const char *title, const char *text) {
    ed->prompt = (prompt){.kind = PROMPT_ALERT, .title = title, .answers = {"OK"}};
    fp_message_add(&ed->prompt.text, "%s", text);
    ed->needs_frame = true;
}

void editor_report_out_of_memory(editor *ed) {
    editor_complain(ed, "Out of memory: the last action could not be finished.");
}

bool editor_has_room_for(editor *ed, int32_t width, int32_t height) {
    const int32_t side = ed->host.page != NULL ? ed->host.page->largest_side : FP_MAX_SIDE;
    if (width * height <= side * side) {
        return true;
    }
    fp_message text = {""};
    fp_message_add(&text,
                   "The map has %d × %d cells. In a browser there is memory for as many as %d × "
                   "%d; the desktop editor takes %d × %d.",
                   width, height, side, side, FP_MAX_SIDE, FP_MAX_SIDE);
    editor_alert(ed, "The map is too large for this page", text.text);
    return false;
}

bool editor_has_room_for_map(editor *ed, const fp_map *map) {
    return editor_has_room_for(ed, fp_map_width(map), fp_map_height(map));
}

void editor_clear_messages(editor *ed) {
    ed->prompt.kind = PROMPT_NONE;
    ed->notice = (notice){0};
}

void editor_end_gesture(editor *ed, bool keep) {
    gesture *drag = &ed->drag;
    const tool *with = drag->with;
    if (with == NULL) {
        return;
    }
    /* Rolling back would lose the selection's earlier moves too, so it is dragged home instead. */
    if (!keep && with->keeps_selection) {
        drag->cell = drag->origin;
        drag->outline = no_cells();
    }
    drag->ending = true;
    drag->previous = drag->cell;
    with->drag(ed, drag);
    drag->with = NULL;
    if (!with->keeps_selection) {
        (keep ? document_commit : document_roll_back)(&ed->doc);
    }
    /* A cancelled drag takes its notice with it. */
    ed->notice = keep ? ed->notice : (notice){0};
}

void editor_settle(editor *ed) {
    editor_end_gesture(ed, true);
    selection_drop(&ed->selection);
    document_commit(&ed->doc);
}

fp_level *begin_change(editor *ed) {
    editor_settle(ed);
    return document_edit_settings(&ed->doc);
}

/* A change that failed for want of memory leaves no trace. */
void end_change(editor *ed, bool whole) {
    ed->doc.out_of_memory |= !whole;
    (whole ? document_commit : document_roll_back)(&ed->doc);
    if (!whole) {
        editor_close_dialog(ed);
    }
}

void editor_open_dialog(editor *ed, dialog_kind kind) {
    editor_settle(ed);
    ed->doc.holds_open_edit = kind >= DIALOG_GENERATE;
    ed->dialog.kind = kind;
    ed->dialog.serial++;
    ed->hover.on_map = ed->panning = false;
    ed->notice = (notice){0};
}

static void end_dialog(editor *ed, bool keep) {
    if (ed->doc.holds_open_edit) {
        ed->doc.holds_open_edit = false;
        (keep ? document_commit : document_roll_back)(&ed->doc);
    }
    ed->dialog.kind = DIALOG_NONE;
    ed->waiting.kind = INTENT_NONE;
}

void editor_close_dialog(editor *ed) {
    if (ed->doc.holds_open_edit && document_has_open_edit(&ed->doc)) {
        editor_tell(ed, "Cancelled. The level is as it was.");
    }
    end_dialog(ed, false);
}

void editor_confirm_dialog(editor *ed) {
    end_dialog(ed, true);
}

/* A pause this short is not worth a dialog, and input that comes in it is kept. */
static const double quiet_seconds = 0.2;

/* Shorter in a page, where a pause also blocks the browser's scrolling and typing. */
static const double quiet_page_seconds = 0.025;

void job_start(editor *ed, const job_def *def, const void *data, size_t size) {
    void *copy = malloc(size);
    fp_task *task = copy == NULL
                        ? NULL
                        : fp_task_start(def->takes_turns ? FP_TASK_SLICED : ed->host.task_mode,
                                        def->run, memcpy(copy, data, size));
    if (task == NULL) {
        free(copy);
        ed->waiting.kind = INTENT_NONE;
        editor_report_out_of_memory(ed);
        return;
    }
    ed->job = (editor_job){.task = task, .title = def->title, .end = def->end, .data = copy};
    ed->hover.on_map = ed->panning = false;
    const double quiet = ed->host.page != NULL ? quiet_page_seconds : quiet_seconds;
    job_advance(ed, ed->host.shows_every_job ? 0 : fp_clock_seconds() + quiet);
}

bool job_advance(editor *ed, double deadline) {
    const editor_job job = ed->job;
    if (job.task == NULL) {
        return false;
    }
    ed->needs_frame = true;
    if (fp_task_wait(job.task, deadline)) {
        fp_task_destroy(job.task);
        ed->job = (editor_job){0};
        job.end(ed, job.data);
        free(job.data);
    }
    return ed->job.task != NULL;
}

void job_cancel(editor *ed) {
    if (ed->job.task != NULL) {
        fp_task_cancel(ed->job.task);
    }
}
