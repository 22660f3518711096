#include "files/reloading.h"

#include "imports/following.h"
#include "state/dialog.h"
#include "state/feedback.h"
#include "tools/gesture.h"

#include <formats/linked.h>
#include <level/message.h>

#include <math.h>

static const double watch_seconds = 0.25;

void remember_file(editor *ed, const char *path, fp_file_stamp stamp) {
    ed->file.path = fp_named_path(path);
    ed->file.title = fp_path_of(fp_path_name(ed->file.path.text));
    ed->file.stamp = ed->file.seen = stamp;
    preferences_add_recent(&ed->prefs, ed->file.path.text);
}

void note_kind_of_file(editor *ed, const fp_level *level) {
    const fp_level_source *source = level->source;
    const bool is_own_source = source != NULL && fp_file_same(source->path, ed->file.path.text);
    ed->file.is_level = is_level_file(ed->file.path.text) && !is_own_source;
    ed->file.is_linked = ed->file.is_level && source != NULL;
}

static void take_reloaded(editor *ed, fp_opened *opened, const fp_message *message) {
    if (ed->prompt.kind == PROMPT_RELOAD_FAILED) {
        ed->prompt.kind = PROMPT_NONE;
    }
    editor_close_dialog(ed);
    editor_settle(ed);
    ed->doc.was_unlinked = false;
    const uint64_t before = history_current_id(&ed->doc.history);
    document_replace_level(&ed->doc, opened->level);
    opened->level = NULL;
    document_commit(&ed->doc);
    if (history_current_id(&ed->doc.history) != before) {
        ed->file.stamp = ed->file.seen;
        note_kind_of_file(ed, ed->doc.level);
        adopt_source(ed, opened, message);
        document_mark_saved(&ed->doc, true);
        editor_tell(ed, "Reloaded %s. %s", ed->file.title.text, message->text);
    }
}

void reload_file(editor *ed) {
    fp_opened opened = {0};
    fp_message message = {""};
    /* Before reading, so that a change made meanwhile is seen at the next look. */
    ed->file.seen = fp_file_stamp_of(ed->file.path.text);
    if (open_with_source(ed->file.path.text, &ed->read_options, &opened, &message)) {
        take_reloaded(ed, &opened, &message);
    } else {
        editor_alert(ed, "Cannot reload the file", message.text);
        ed->prompt.kind = PROMPT_RELOAD_FAILED;
    }
    fp_opened_free(&opened);
}

void look_for_deletion(editor *ed) {
    open_file *file = &ed->file;
    if (file->seen.kind != FP_FILE_MISSING && !fp_file_exists(file->path.text)) {
        file->seen = (fp_file_stamp){0};
        editor_complain(ed, "%s has been deleted or moved. Save the level to keep it.",
                        file->title.text);
    }
}

static void react_to_change(editor *ed, const fp_file_stamp *stamp) {
    open_file *file = &ed->file;
    ed->needs_frame = true;
    if (!document_is_modified(&ed->doc)) {
        reload_file(ed);
        return;
    }
    file->seen = *stamp;
    /* The file is the level's source, so its cells come in under the user's units and routes. */
    if (!file->is_level && ed->doc.level->source != NULL) {
        file->stamp = *stamp;
        return;
    }
    ed->prompt = (prompt){.kind = PROMPT_RELOAD,
                          .title = "The file has changed on disk",
                          .answers = {"Reload", NULL, "Keep mine"}};
    fp_message_add(&ed->prompt.text, "Reloading %s replaces the changes that you have not saved.",
                   file->title.text);
}

static void look_at_file(editor *ed) {
    const fp_file_stamp stamp = fp_file_stamp_of(ed->file.path.text);
    if (stamp.kind == FP_FILE_MISSING) {
        look_for_deletion(ed);
    } else if (!fp_file_stamps_equal(&stamp, &ed->file.seen) &&
               (editor_is_idle(ed) || ed->prompt.kind == PROMPT_RELOAD_FAILED)) {
        react_to_change(ed, &stamp);
    }
}

double watch_file(editor *ed) {
    open_file *file = &ed->file;
    if (file->path.text[0] == '\0' && ed->doc.level->source == NULL) {
        return INFINITY;
    }
    if (ed->now < file->checked_at + watch_seconds) {
        return file->checked_at + watch_seconds - ed->now;
    }
    file->checked_at = ed->now;
    look_at_file(ed);
    watch_source(ed);
    return watch_seconds;
}
