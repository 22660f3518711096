#include "selection/selection.h"

#include "tools/tool.h"

#include <stdlib.h>

bool selection_holds(const selection *picked, fp_cell cell) {
    return patch_kind(&picked->piece, fp_grid_between(picked->piece.grid, picked->anchor, cell)) !=
           0;
}

void selection_drop(selection *picked) {
    patch_free(&picked->piece);
}

void selection_free(selection *picked) {
    patch_free(&picked->piece);
    patch_free(&picked->copied);
    free(picked->copied_text);
}

static bool replace_piece(selection *picked, document *doc, patch piece) {
    if (piece.kinds == NULL) {
        doc->out_of_memory = true;
        return false;
    }
    patch_free(&picked->piece);
    picked->piece = piece;
    return true;
}

void selection_set(selection *picked, document *doc, cell_box box) {
    if (replace_piece(picked, doc, patch_from_map(doc->level->map, box))) {
        picked->anchor = middle_of(box);
        picked->source = picked->extent = box;
        picked->lies = first_orientation();
        picked->lost_places = 0;
        picked->behind = false;
    }
}

static void lift(const selection *picked, document *doc) {
    document_roll_back(doc);
    if (!box_is_empty(picked->source)) {
        raster_box(doc, picked->source, (brush){FP_FLOOR, 1}, true);
    }
}

static void put_down(selection *picked, document *doc) {
    lift(picked, doc);
    patch_stamp(&picked->piece, doc, picked->anchor);
    picked->lost_places = carry_places(doc, picked->source, picked->lies, picked->anchor);
    picked->extent = patch_extent(&picked->piece, picked->anchor);
    picked->behind = false;
}

void selection_move(selection *picked, document *doc, fp_cell anchor, bool settled) {
    if (!same_cell(anchor, picked->anchor)) {
        picked->anchor = anchor;
        picked->extent = patch_extent(&picked->piece, anchor);
        picked->behind = true;
    }
    if (picked->behind && (settled || box_area(picked->extent) <= LIVE_PREVIEW_CELLS)) {
        put_down(picked, doc);
    }
}

void selection_change(selection *picked, document *doc, patch_change change) {
    const orientation lies = reoriented(picked->lies, &picked->piece, change);
    if (replace_piece(picked, doc, patch_changed(&picked->piece, change))) {
        picked->lies = lies;
        put_down(picked, doc);
    }
}

void selection_delete(selection *picked, document *doc) {
    lift(picked, doc);
    selection_drop(picked);
    document_commit(doc);
}

void selection_float(selection *picked, document *doc, patch piece, fp_cell anchor) {
    if (replace_piece(picked, doc, piece)) {
        picked->source = no_cells();
        picked->lies = first_orientation();
        picked->anchor = anchor;
        put_down(picked, doc);
    }
}

bool selection_take_back(selection *picked, document *doc) {
    selection_drop(picked);
    return document_has_open_edit(doc) && document_undo(doc);
}
