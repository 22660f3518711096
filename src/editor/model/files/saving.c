#include "files/saving.h"

#include "files/opening.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/source.h"
#include "update/update.h"

#include <formats/saving.h>
#include <formats/trace.h>
#include <level/message.h>
#include <platform/files.h>

#include <string.h>

bool is_picture(const char *path) {
    return fp_filepath_has_extension(path, ".png") || fp_filepath_has_extension(path, ".gif") ||
           fp_filepath_has_extension(path, ".svg");
}

/* A digit map may have the same extension, so the user's export command decides. */
static bool is_table_of_steps(const editor *ed, const char *path) {
    const char *asked = ed->dialog.files.extension;
    return asked != NULL && strcmp(asked, FP_STEPS_EXTENSION) == 0 &&
           fp_filepath_has_extension(path, FP_STEPS_EXTENSION);
}

static bool holds_a_level(const editor *ed, const char *path) {
    return !is_picture(path) && !fp_filepath_has_extension(path, FP_TRACE_EXTENSION) &&
           !is_table_of_steps(ed, path);
}

bool is_protected_map(const editor *ed, const char *path, fp_message *why) {
    return !holds_a_level(ed, path) && !fp_output_may_replace(path, ed->file.path.text, true, why);
}

static void ask_about_newer_file(editor *ed, const char *path, const fp_file_stamp *stamp,
                                 bool surely) {
    ed->prompt = (prompt){.kind = PROMPT_WOULD_LOSE,
                          .title = "The file has changed on disk",
                          .answers = {"Save a copy…", "Replace", "Cancel"},
                          .path = fp_filepath_of(path),
                          .stamp = *stamp};
    fp_message_add(&ed->prompt.text,
                   "Another program %s changed %s. Replacing the file would lose its changes.",
                   surely ? "has" : "may have", path);
}

/* In a page, a level is saved beside its source, so that it names the source without a folder. */
static fp_filepath folder_for_level(const editor *ed) {
    const page_host *page = ed->host.page;
    const fp_level_source *source = ed->doc.level->source;
    const char *near = source != NULL ? source->path : ed->file.path.text;
    fp_filepath folder = fp_filepath_folder(near);
    if (strncmp(near, page->levels_folder, strlen(page->levels_folder)) != 0) {
        fp_filepath_join(&folder, page->levels_folder, "saved");
    }
    /* If this fails, so does the save, which says why. */
    (void)fp_folder_make(folder.text);
    return folder;
}

/* Writes the file in memory, from where finish_download hands it to the browser. It asks nothing,
 * since a download replaces none of the user's files. */
static void start_download(editor *ed, const char *name) {
    const fp_level_source *source = ed->doc.level->source;
    const fp_filepath folder =
        is_level_file(name) ? folder_for_level(ed) : fp_filepath_of(ed->host.page->exports_folder);
    fp_filepath path;
    fp_filepath_join(&path, folder.text, name);
    if (source != NULL && !ed->dialog.saves_cells && fp_file_same(source->path, path.text)) {
        editor_alert(ed, "That is the linked map’s name", "Choose another for the level.");
        return;
    }
    const fp_file_stamp stamp = fp_file_stamp_of(path.text);
    write_file(ed, path.text, &stamp);
}

static void finish_download(editor *ed, const char *path) {
    const fp_level_source *source = ed->doc.level->source;
    ed->host.page->download(path);
    if (source != NULL && is_level_file(path)) {
        editor_tell(ed, "%s is in the browser’s downloads. It needs its map, %s.",
                    fp_filepath_name(path), source_name(ed));
    } else {
        editor_tell(ed, "%s is in the browser’s downloads.", fp_filepath_name(path));
    }
}

void request_write(editor *ed, const char *path, bool chosen) {
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    fp_message why = {""};
    if (ed->host.page != NULL) {
        start_download(ed, fp_filepath_name(path));
    } else if (is_source_file(ed, path)) {
        fp_message_add(&why, "The level takes its map from %s. Choose another name.", path);
        editor_alert(ed, "Footpath never writes a linked map", why.text);
    } else if (is_protected_map(ed, path, &why)) {
        editor_alert(ed, "Cannot export to this file", why.text);
    } else if (stamp.kind != FP_FILE_MISSING && fp_file_same(path, ed->file.path.text) &&
               !fp_file_stamps_equal(&stamp, &ed->file.stamp)) {
        ask_about_newer_file(ed, path, &stamp, ed->file.stamp.kind != FP_FILE_MISSING);
    } else if (stamp.kind == FP_FILE_MISSING || !chosen) {
        write_file(ed, path, &stamp);
    } else {
        ed->prompt = (prompt){.kind = PROMPT_OVERWRITE,
                              .title = "Replace the file?",
                              .answers = {"Replace", NULL, "Cancel"},
                              .path = fp_filepath_of(path),
                              .stamp = stamp};
        fp_message_add(&ed->prompt.text, "%s exists already.", path);
    }
}

typedef struct write_job {
    const editor *ed;
    fp_filepath path;
    fp_file_stamp agreed, written;
    fp_save save;
    bool saved;
    fp_message message;
} write_job;

static bool is_as_agreed(void *context, const char *path) {
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    return stamp.kind == FP_FILE_MISSING || fp_file_stamps_equal(&stamp, context);
}

static bool write_search(write_job *job) {
    const search_recording *recording = editor_recording(job->ed, job->ed->active_pane);
    return editor_route(job->ed) == NULL || recording->unit == NULL
               ? fp_fail(&job->message,
                         "%s: there is no search to export; place a start and a goal",
                         job->path.text)
               : (is_table_of_steps(job->ed, job->path.text) ? fp_steps_save : fp_trace_save)(
                     recording->unit, &recording->query, job->path.text, &job->save, &job->message);
}

static void run_write(fp_task *task, void *data) {
    write_job *job = data;
    const host *around = &job->ed->host;
    const char *path = job->path.text;
    job->save = (fp_save){.progress = fp_task_progress,
                          .progress_context = task,
                          .last_check = is_as_agreed,
                          .check_context = &job->agreed};
    job->saved = is_picture(path)
                     ? around->save_picture(around->context, path, &job->save, &job->message)
                 : holds_a_level(job->ed, path)
                     ? fp_save_level(job->ed->doc.level, path, &job->save, &job->message)
                     : write_search(job);
    job->written = fp_file_stamp_of(path);
}

static void end_failed_write(editor *ed, const write_job *job) {
    if (job->save.outcome == FP_SAVE_VETOED) {
        ask_about_newer_file(ed, job->path.text, &job->written, true);
        return;
    }
    /* In the file chooser the user can still choose another name, and then go on. */
    if (ed->dialog.kind != DIALOG_FILE_CHOOSER) {
        ed->waiting.kind = INTENT_NONE;
    }
    if (job->save.outcome == FP_SAVE_CANCELLED) {
        editor_tell(ed, "Cancelled. Nothing was written.");
    } else {
        editor_alert(ed, "Cannot save the file", job->message.text);
    }
}

static void deliver(editor *ed, const char *verb, const char *path) {
    if (ed->host.page != NULL) {
        finish_download(ed, path);
    } else {
        editor_tell(ed, "%s %s.", verb, path);
    }
}

/* An export may hold less than the level, so it cancels any open or quit that waited for a save. */
static void end_export(editor *ed, const write_job *job) {
    const bool lossy = job->save.outcome == FP_SAVE_LOSSY;
    ed->waiting.kind = INTENT_NONE;
    if (fp_file_same(job->path.text, ed->file.path.text)) {
        ed->file.stamp = ed->file.seen = job->written;
        document_mark_saved(&ed->doc, !lossy && holds_a_level(ed, job->path.text));
    }
    deliver(ed, "Exported", job->path.text);
    if (job->message.text[0] != '\0') {
        editor_alert(ed, lossy ? "Exported, but not whole" : "Exported whole, with a warning",
                     job->message.text);
    }
}

static void end_write(editor *ed, void *data) {
    const write_job *job = data;
    if (!job->saved) {
        end_failed_write(ed, job);
        return;
    }
    ed->dialog.kind = DIALOG_NONE;
    if (!is_level_file(job->path.text)) {
        end_export(ed, job);
        return;
    }
    ed->file = (open_file){.checked_at = ed->now};
    remember_file(ed, job->path.text, job->written);
    note_kind_of_file(ed, ed->doc.level);
    fp_options_free(&ed->read_options);
    ed->read_options = (fp_load_options){0};
    document_mark_saved(&ed->doc, true);
    deliver(ed, "Saved", ed->file.path.text);
    carry_out_intent(ed);
}

void write_file(editor *ed, const char *path, const fp_file_stamp *agreed) {
    const write_job job = {.ed = ed, .path = fp_filepath_of(path), .agreed = *agreed};
    editor_settle(ed);
    const fp_level_source *source = ed->doc.level->source;
    if (is_level_file(path) && source != NULL &&
        ((ed->dialog.kind == DIALOG_FILE_CHOOSER && ed->dialog.saves_cells) ||
         fp_file_same(source->path, path))) {
        unlink_level(ed);
    }
    editor_update(ed);
    job_start(ed,
              &(job_def){is_level_file(path) ? "Saving the level" : "Exporting", is_picture(path),
                         run_write, end_write},
              &job, sizeof job);
}
