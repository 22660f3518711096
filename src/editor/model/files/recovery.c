#include "files/recovery.h"

#include "files/opening.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/source.h"

#include <level/edit.h>
#include <level/message.h>

#include <string.h>

static recovery_origin origin_of(const editor *ed) {
    return (recovery_origin){ed->file.title, ed->file.path, ed->file.stamp,
                             linking_would_lose_cells(ed)};
}

/* Alerts once. The status line shows a warning for as long as the failure lasts. */
static void warn_of_failure(editor *ed) {
    const bool fails = ed->recovery.failure.text[0] != '\0';
    if (!fails || ed->warned_of_recovery) {
        ed->needs_frame |= ed->warned_of_recovery != fails;
        ed->warned_of_recovery = fails;
    } else if (editor_is_idle(ed)) {
        fp_message text = {""};
        fp_message_add(&text, "A crash would lose your unsaved work, so save often. The cause: %s",
                       ed->recovery.failure.text);
        editor_alert(ed, "Recovery copies cannot be kept", text.text);
        ed->warned_of_recovery = true;
    }
}

double keep_recovery_copy(editor *ed) {
    const recovery_origin origin = origin_of(ed);
    const double wait =
        recovery_tick(&ed->recovery, &ed->doc, editor_is_unsaved(ed) ? &origin : NULL, ed->now);
    warn_of_failure(ed);
    return wait;
}

bool update_recovery_copy(editor *ed) {
    const recovery_origin origin = origin_of(ed);
    return recovery_flush(&ed->recovery, &ed->doc, editor_is_unsaved(ed) ? &origin : NULL, ed->now);
}

void leave_recovery_copy(editor *ed) {
    look_for_deletion(ed);
    const recovery_origin origin = origin_of(ed);
    recovery_stop(&ed->recovery, &ed->doc, !ed->quitting && editor_is_unsaved(ed) ? &origin : NULL);
}

bool offer_recovery(editor *ed) {
    ed->doc.out_of_memory |= !recovery_list_leftovers(&ed->recovery);
    if (ed->recovery.leftover_count > 0) {
        editor_open_dialog(ed, DIALOG_RECOVERY);
    } else if (ed->dialog.kind == DIALOG_RECOVERY) {
        editor_close_dialog(ed);
    }
    return ed->recovery.leftover_count > 0;
}

void show_leftovers(editor *ed) {
    if (!offer_recovery(ed)) {
        editor_tell(ed, "No unsaved work is left over.");
    }
}

static bool lock_or_explain(editor *ed, const char *folder, recovery_folder *locked) {
    if (leftover_lock(folder, locked)) {
        return true;
    }
    offer_recovery(ed);
    editor_alert(ed, "That work is no longer left over",
                 "Another window has recovered or discarded it.");
    return false;
}

/* In a page, a copy names its source by a folder that the user never sees. This restores the name
 * that the level's own file has for it. */
static void recall_source_name(const editor *ed, fp_level *recovered, const char *origin) {
    fp_level_source *source = recovered->source;
    if (ed->host.page == NULL || source == NULL) {
        return;
    }
    fp_opened saved = {0};
    fp_message ignored = {""};
    const bool has_name = open_with_source(origin, NULL, &saved, &ignored) &&
                          saved.level->source != NULL &&
                          strcmp(saved.level->source->path, source->path) == 0;
    if (!has_name || !fp_level_rename(&source->file, saved.level->source->file)) {
        source->file[0] = '\0';
    }
    fp_opened_free(&saved);
}

/* A copy with cells of its own does not show whether its file has a source, so that file is read.
 */
static void note_kind_of_origin(editor *ed) {
    fp_opened opened = {0};
    fp_message message = {""};
    const bool asks_the_file = ed->doc.level->source == NULL && is_level_file(ed->file.path.text) &&
                               open_with_source(ed->file.path.text, NULL, &opened, &message);
    note_kind_of_file(ed, asks_the_file ? opened.level : ed->doc.level);
    fp_opened_free(&opened);
}

static void adopt_recovered(editor *ed, const recovery_origin *origin, fp_opened *opened,
                            const fp_message *message) {
    recall_source_name(ed, opened->level, origin->path.text);
    adopt_level(ed, opened->level);
    opened->level = NULL;
    adopt_source(ed, opened, message);
    if (origin->path.text[0] != '\0') {
        remember_file(ed, origin->path.text, origin->stamp);
        ed->file.seen = fp_file_stamp_of(origin->path.text);
        note_kind_of_origin(ed);
    }
    ed->file.title = origin->title;
    document_mark_saved(&ed->doc, false);
    editor_tell(ed, "Recovered %s. It is not saved yet.", ed->file.title.text);
}

/* The leftover is deleted only once this editor has a copy of its own. */
static void recover(editor *ed, const char *folder) {
    recovery_folder locked;
    if (!lock_or_explain(ed, folder, &locked)) {
        return;
    }
    fp_opened opened = {0};
    fp_message message = {""};
    bool is_copied = false;
    if (open_with_source(leftover_level_path(folder).text, NULL, &opened, &message)) {
        const recovery_origin origin = leftover_origin(folder);
        adopt_recovered(ed, &origin, &opened, &message);
        is_copied = update_recovery_copy(ed);
    } else {
        editor_alert(ed, "Cannot recover", message.text);
    }
    leftover_unlock(&locked, is_copied);
    fp_opened_free(&opened);
}

void request_recovery(editor *ed, const char *folder) {
    request_intent(
        ed, &(intent){.kind = INTENT_RECOVER, .path = fp_filepath_of(folder), .open = recover});
}

void request_discard(editor *ed, const leftover *chosen) {
    ed->prompt = (prompt){.kind = PROMPT_DISCARD,
                          .title = "Discard this work?",
                          .answers = {"Discard", NULL, "Cancel"},
                          .path = chosen->folder};
    fp_message_add(&ed->prompt.text, "The unsaved changes to %s will be gone for good.",
                   chosen->origin.title.text);
}

void discard_leftover(editor *ed, const char *folder) {
    recovery_folder locked;
    if (lock_or_explain(ed, folder, &locked)) {
        leftover_unlock(&locked, true);
        offer_recovery(ed);
        editor_tell(ed, "Discarded.");
    }
}
