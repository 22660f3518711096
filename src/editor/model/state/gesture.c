#include "state/gesture.h"

#include "state/dialog.h"
#include "state/state.h"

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
