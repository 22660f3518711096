#include "editor.h"

#include <formats/format.h>

#include <stdlib.h>
#include <string.h>

bool selection_holds(const selection *picked, fp_cell cell) {
    return patch_kind(&picked->piece, fp_grid_between(picked->piece.grid, picked->anchor, cell)) !=
           0;
}

void selection_drop(editor *ed) {
    patch_free(&ed->picked.piece);
}

void selection_free(selection *picked) {
    patch_free(&picked->piece);
    patch_free(&picked->copied);
    free(picked->copied_text);
}

static bool take(editor *ed, patch piece) {
    if (piece.kinds == NULL) {
        ed->doc.out_of_memory = true;
        return false;
    }
    patch_free(&ed->picked.piece);
    ed->picked.piece = piece;
    return true;
}

void selection_set(editor *ed, cell_box box) {
    selection *picked = &ed->picked;
    if (take(ed, patch_from_map(ed->doc.level->map, box))) {
        picked->anchor = middle_of(box);
        picked->source = picked->extent = box;
        picked->behind = false;
    }
}

static void lift(editor *ed) {
    document_roll_back(&ed->doc);
    if (!box_is_empty(ed->picked.source)) {
        raster_box(&ed->doc, ed->picked.source, (brush){FP_FLOOR, 1}, true);
    }
}

static void put_down(editor *ed) {
    selection *picked = &ed->picked;
    lift(ed);
    patch_stamp(&picked->piece, &ed->doc, picked->anchor);
    picked->extent = patch_extent(&picked->piece, picked->anchor);
    picked->behind = false;
}

void selection_move(editor *ed, fp_cell anchor, bool settled) {
    selection *picked = &ed->picked;
    if (!same_cell(anchor, picked->anchor)) {
        picked->anchor = anchor;
        picked->extent = patch_extent(&picked->piece, anchor);
        picked->behind = true;
    }
    if (picked->behind && (settled || box_area(picked->extent) <= LIVE_PREVIEW_CELLS)) {
        put_down(ed);
    }
}

void selection_change(editor *ed, patch_change change) {
    if (take(ed, patch_changed(&ed->picked.piece, change))) {
        put_down(ed);
    }
}

void selection_delete(editor *ed) {
    lift(ed);
    editor_settle(ed);
}

void selection_copy(editor *ed) {
    selection *picked = &ed->picked;
    const cell_box whole = map_box(ed->doc.level->map);
    const bool part = selection_exists(picked);
    patch_free(&picked->copied);
    free(picked->copied_text);
    picked->copied = part ? patch_changed(&picked->piece, PATCH_KEEP)
                          : patch_from_map(ed->doc.level->map, whole);
    picked->copied_text =
        picked->copied.kinds == NULL
            ? NULL
            : patch_to_text(&picked->copied, part ? picked->anchor : middle_of(whole));
    if (picked->copied_text == NULL) {
        ed->doc.out_of_memory = true;
        return;
    }
    ed->host.board.write(ed->host.board.context, picked->copied_text);
    editor_tell(ed, "Copied the %s. %s", part ? "selection" : "whole map",
                clipboard_problem(&ed->host.board));
}

void copy_digit_map(editor *ed) {
    char *text = NULL;
    size_t size = 0;
    fp_message message = {""};
    if (fp_format_write(fp_format_of(".txt"), "clipboard", ed->doc.level, &text, &size, &message)) {
        ed->host.board.write(ed->host.board.context, text);
        editor_tell(ed, "Copied the level as digits. %s %s", clipboard_problem(&ed->host.board),
                    message.text);
    } else {
        editor_alert(ed, "Cannot copy as digits", message.text);
    }
    free(text);
}

static void paste_level(editor *ed, const char *text) {
    fp_level *level = NULL;
    fp_message message = {""};
    if (!fp_format_read(fp_format_of(".txt"), "clipboard", text, strlen(text), NULL, &level,
                        &message)) {
        editor_alert(ed, "The clipboard holds no map", message.text);
        return;
    }
    document_replace_level(&ed->doc, level);
    document_commit(&ed->doc);
    editor_show_level(ed);
    editor_tell(ed, "The pasted digit map is now the level. Ctrl+Z brings the old one back.");
}

/* Our own copy knows its exact form on hexes, which the text holds only for one parity. */
static patch pasted_patch(const editor *ed, const char *text) {
    const selection *picked = &ed->picked;
    const bool ours = picked->copied_text != NULL && strcmp(text, picked->copied_text) == 0 &&
                      picked->copied.grid == fp_map_grid(ed->doc.level->map);
    return ours ? patch_changed(&picked->copied, PATCH_KEEP) : patch_from_text(ed->doc.level, text);
}

void selection_paste(editor *ed) {
    char *text = ed->host.board.read(ed->host.board.context);
    if (text == NULL || text[0] == '\0') {
        const char *problem = clipboard_problem(&ed->host.board);
        editor_tell(ed, "%s", problem[0] != '\0' ? problem : "The clipboard is empty.");
        free(text);
        return;
    }
    const patch piece = pasted_patch(ed, text);
    if (piece.kinds == NULL) {
        paste_level(ed, text);
    } else {
        const fp_cell centre = {(int32_t)ed->view.centre.x, (int32_t)ed->view.centre.y};
        take(ed, piece);
        ed->picked.source = no_cells();
        ed->picked.anchor =
            nearest_on_map(ed->doc.level->map, ed->hover.on_map ? ed->hover.cell : centre);
        ed->chosen_tool = &select_tool;
        put_down(ed);
        editor_tell(ed, "Pasted. Drag it into place; Enter lets go, Esc takes it back.");
    }
    free(text);
}
