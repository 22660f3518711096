#include "state/dialog.h"

#include "tools/gesture.h"

void editor_open_dialog(editor *ed, dialog_kind kind) {
    editor_settle(ed);
    ed->dialog.kind = kind;
    ed->dialog.serial++;
    ed->hover.on_map = ed->panning = false;
    ed->notice = (notice){0};
}

void editor_close_dialog(editor *ed) {
    if (ed->dialog.kind == DIALOG_GENERATE) {
        document_roll_back(&ed->doc);
    }
    ed->dialog.kind = DIALOG_NONE;
    ed->waiting.kind = INTENT_NONE;
}
