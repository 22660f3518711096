#include "state/dialog.h"

#include "state/feedback.h"
#include "state/gesture.h"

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
