/* Saving and exporting, and the browser that chooses a file. */
#include "editor.h"

#include <formats/format.h>
#include <formats/trace.h>
#include <level/message.h>

#include <string.h>
#include <unistd.h>

static const char trace_extension[] = ".trace.json";

static bool is_level_file(const char *path) {
    return fp_format_of(path) == fp_format_at(0) && !fp_path_has_extension(path, trace_extension);
}

static bool is_picture(const char *path) {
    return fp_path_has_extension(path, ".png") || fp_path_has_extension(path, ".gif");
}

static bool write_any(editor *ed, const char *path, fp_message *message) {
    if (is_picture(path)) {
        return ed->host.save_picture(ed->host.context, path, message);
    }
    if (!fp_path_has_extension(path, trace_extension)) {
        return fp_level_save(ed->doc.level, path, message);
    }
    const recording *tape = editor_tape(ed, ed->active_pane);
    return editor_route(ed) == NULL || tape->unit == NULL
               ? fp_fail(message, "%s: there is no search to trace; place a start and a goal", path)
               : fp_trace_save(tape->unit, &tape->query, path, NULL, message);
}

void filing_write(editor *ed, const char *path) {
    fp_message message = {""};
    if (!write_any(ed, path, &message)) {
        if (ed->dialog.kind != DIALOG_BROWSER) {
            ed->waiting.kind = INTENT_NONE;
        }
        editor_alert(ed, "Cannot save the file", message.text);
        return;
    }
    ed->dialog.kind = DIALOG_NONE;
    if (is_level_file(path)) {
        const fp_path saved = path_of(path);
        ed->file = (open_file){.checked_at = ed->now};
        filing_remember(ed, saved.text);
        document_mark_saved(&ed->doc, true);
        editor_tell(ed, "Saved %s.", ed->file.path.text);
        filing_proceed(ed);
        return;
    }
    /* An export holds less than the level, so whatever was waiting for a save still may not go on.
     */
    ed->waiting.kind = INTENT_NONE;
    if (strcmp(path, ed->file.path.text) == 0) {
        ed->file.stamp = stamp_of(path);
    }
    editor_tell(ed, "Exported %s.", path);
    if (message.text[0] != '\0') {
        editor_alert(ed, "Exported, but not whole", message.text);
    }
}

void filing_save(editor *ed) {
    if (is_level_file(ed->file.path.text)) {
        filing_write(ed, ed->file.path.text);
    } else {
        filing_browse(ed, fp_format_at(0)->extension);
    }
}

void filing_browse(editor *ed, const char *extension) {
    browser *files = &ed->dialog.files;
    editor_open_dialog(ed, DIALOG_BROWSER);
    files->extension = extension;
    files->name.text[0] = '\0';
    if (extension != NULL) {
        const char *title = ed->file.title.text;
        const char *dot = strrchr(title, '.');
        const int stem = (int)(dot != NULL ? (size_t)(dot - title) : strlen(title));
        snprintf(files->name.text, sizeof files->name.text, "%.*s%s", stem, title, extension);
    }
    fp_path folder = files->folder;
    if (ed->file.path.text[0] != '\0') {
        fp_path_beside(ed->file.path.text, ".", &folder);
    }
    if (!browser_enter(files, folder.text)) {
        browser_enter(files, ".");
    }
}

void filing_confirm_browser(editor *ed) {
    browser *files = &ed->dialog.files;
    fp_path path = browser_target(files);
    if (files->name.text[0] == '\0') {
        fp_fail(&files->problem, "Choose a file, or type its name.");
        return;
    }
    if (is_folder(path.text)) {
        if (browser_enter(files, path.text)) {
            files->name.text[0] = '\0';
        }
        return;
    }
    if (files->extension == NULL) {
        filing_open(ed, INTENT_OPEN, path.text);
        return;
    }
    if (fp_format_of(path.text) == NULL && !is_picture(path.text)) {
        strncat(path.text, files->extension, sizeof path.text - strlen(path.text) - 1);
    }
    if (access(path.text, F_OK) != 0) {
        filing_write(ed, path.text);
        return;
    }
    ed->asking = (question){.kind = QUESTION_OVERWRITE,
                            .title = "Replace the file?",
                            .answers = {"Replace", NULL, "Cancel"},
                            .path = path};
    fp_message_add(&ed->asking.text, "%s exists already.", path.text);
}
