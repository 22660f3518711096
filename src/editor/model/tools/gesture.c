#include "tools/gesture.h"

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
    /* What the tool said that it did no longer holds. */
    ed->notice = keep ? ed->notice : (notice){0};
}

void editor_settle(editor *ed) {
    editor_end_gesture(ed, true);
    selection_drop(&ed->selection);
    document_commit(&ed->doc);
}
