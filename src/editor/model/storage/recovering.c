#include "storage/recovering.h"

#include "files/opening.h"
#include "files/reloading.h"
#include "imports/following.h"
#include "imports/linking.h"
#include "page/page_paths.h"
#include "state/feedback.h"

#include <level/message.h>

static recovery_origin origin_of(const editor *ed) {
    return (recovery_origin){ed->file.path, ed->file.stamp, link_would_lose_cells(ed)};
}

/* The status line goes on saying it for as long as it is so. */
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

void update_recovery_copy(editor *ed) {
    const recovery_origin origin = origin_of(ed);
    recovery_flush(&ed->recovery, &ed->doc, editor_is_unsaved(ed) ? &origin : NULL, ed->now);
}

void leave_recovery_copy(editor *ed) {
    look_for_deletion(ed);
    const recovery_origin origin = origin_of(ed);
    recovery_stop(&ed->recovery, &ed->doc, !ed->quitting && editor_is_unsaved(ed) ? &origin : NULL);
}

void offer_recovery(editor *ed) {
    prompt offer = {.kind = PROMPT_RECOVER,
                    .title = "Recover unsaved work?",
                    .answers = {"Recover", "Discard", "Later"}};
    ed->owes_recovery_offer = ed->prompt.kind != PROMPT_NONE;
    if (!ed->owes_recovery_offer && recovery_find_orphan(&ed->recovery, &offer.path)) {
        const recovery_origin origin = recovery_orphan_origin(&ed->recovery);
        fp_message_add(&offer.text, "Footpath closed with unsaved changes to %s.",
                       origin.path.text[0] != '\0' ? origin.path.text : "a new level");
        ed->prompt = offer;
    }
}

/* A copy that has cells of its own does not say what kind of file it came from. */
static void look_at_origin(editor *ed) {
    fp_opened opened = {0};
    fp_message message = {""};
    const bool asks_the_file = ed->doc.level->source == NULL && is_level_file(ed->file.path.text) &&
                               open_with_source(ed->file.path.text, NULL, &opened, &message);
    note_kind_of_file(ed, asks_the_file ? opened.level : ed->doc.level);
    fp_opened_free(&opened);
}

static void adopt_recovered(editor *ed, fp_opened *opened, const fp_message *message) {
    const recovery_origin origin = recovery_orphan_origin(&ed->recovery);
    recovery_adopt_orphan(&ed->recovery);
    recall_source_name(ed, opened->level, origin.path.text);
    adopt_level(ed, opened->level);
    opened->level = NULL;
    adopt_source(ed, opened, message);
    if (origin.path.text[0] != '\0') {
        remember_file(ed, origin.path.text, origin.stamp);
        ed->file.seen = fp_file_stamp_of(origin.path.text);
        look_at_origin(ed);
    }
    document_mark_saved(&ed->doc, false);
    editor_tell(ed, "Recovered. The level is not saved yet.");
}

void answer_recovery(editor *ed, const prompt *offer, answer given) {
    fp_opened opened = {0};
    fp_message message = {""};
    if (given == ANSWER_NO) {
        recovery_discard_orphan(&ed->recovery);
        offer_recovery(ed);
    } else if (given == ANSWER_YES && open_with_source(offer->path.text, NULL, &opened, &message)) {
        adopt_recovered(ed, &opened, &message);
    } else {
        recovery_leave_orphan(&ed->recovery);
        if (given == ANSWER_YES) {
            editor_alert(ed, "Cannot recover", message.text);
        }
    }
    fp_opened_free(&opened);
}
