#include "tools/copy_paste.h"

#include "state/interaction.h"
#include "tools/tools.h"

#include <formats/format.h>
#include <level/message.h>

#include <stdlib.h>
#include <string.h>

void selection_copy(editor *ed) {
    selection *picked = &ed->selection;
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
        free(text);
    } else {
        editor_alert(ed, "Cannot copy as digits", message.text);
    }
}

/* Almost any digits read as a map, so the user is asked first. */
static void offer_pasted_level(editor *ed, const char *text) {
    fp_level *level = NULL;
    fp_message message = {""};
    if (!fp_format_read(fp_format_of(".txt"), "clipboard", text, strlen(text), NULL, &level,
                        &message)) {
        editor_alert(ed, "The clipboard holds no map", message.text);
        return;
    }
    fp_level_destroy(ed->pasted_level);
    ed->pasted_level = level;
    ed->prompt = (prompt){.kind = PROMPT_PASTE,
                          .title = "Open the pasted map?",
                          .answers = {"Open as a new level", "Paste its cells", "Cancel"}};
    fp_message_add(&ed->prompt.text, "The clipboard’s text reads as a map of %d × %d cells.",
                   fp_map_width(level->map), fp_map_height(level->map));
}

static void paste_patch(editor *ed, patch piece) {
    const fp_cell centre = {(int32_t)ed->camera.centre.x, (int32_t)ed->camera.centre.y};
    selection_float(&ed->selection, &ed->doc, piece,
                    nearest_on_map(ed->doc.level->map, ed->hover.on_map ? ed->hover.cell : centre));
    ed->chosen_tool = &select_tool;
    editor_tell(ed, "Pasted. Drag it into place; Enter lets go, Esc takes it back.");
}

void paste_cells_of_level(editor *ed) {
    fp_map *map = NULL;
    const bool copied =
        fp_map_copy(ed->pasted_level->map, fp_map_grid(ed->doc.level->map), &map) == FP_OK;
    paste_patch(ed, copied ? patch_from_map(map, map_box(map)) : (patch){0});
    fp_map_destroy(map);
}

/* Prefers the patch that we copied to its text, which on hexes is exact for one parity only. */
static patch pasted_patch(const editor *ed, const char *text) {
    const selection *picked = &ed->selection;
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
        offer_pasted_level(ed, text);
    } else {
        paste_patch(ed, piece);
    }
    free(text);
}
