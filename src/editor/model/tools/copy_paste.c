#include "tools/copy_paste.h"

#include "state/interaction.h"
#include "tools/tools.h"

#include <formats/format.h>
#include <level/edit.h>
#include <level/message.h>

#include <stdlib.h>
#include <string.h>

void selection_copy(editor *ed) {
    selection *picked = &ed->selection;
    const cell_box whole = map_box(ed->doc.level->map);
    const bool part = selection_exists(picked);
    patch_free(&picked->copied);
    free(picked->copied_text);
    fp_level_destroy(picked->copied_from);
    picked->copied_from = NULL;
    picked->copied = part ? patch_changed(&picked->piece, PATCH_KEEP)
                          : patch_from_map(ed->doc.level->map, whole);
    picked->copied_text =
        picked->copied.kinds == NULL ||
                fp_level_copy_settings(ed->doc.level, &picked->copied_from) != FP_OK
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

/* The level's terrain of the same name, or else one that has only been renamed. 0 if none. */
static uint8_t matching_kind(const fp_level *level, const fp_terrain *wanted) {
    const fp_terrain *same = fp_level_terrain(level, wanted->kind);
    uint8_t kind = same != NULL && same->cost == wanted->cost ? same->kind : 0;
    for (size_t i = 0; i < level->terrain_count; i++) {
        if (strcmp(level->terrains[i].name, wanted->name) == 0) {
            kind = level->terrains[i].kind;
            if (kind == wanted->kind) {
                break;
            }
        }
    }
    return kind;
}

/* Adds the terrain to the open edit if the level lacks it. 0 if it cannot be added. */
static uint8_t kind_for(editor *ed, const fp_terrain *wanted) {
    const uint8_t kind = matching_kind(ed->doc.level, wanted);
    fp_level *level = kind == 0 ? document_edit_settings(&ed->doc) : NULL;
    if (level == NULL) {
        return kind;
    }
    const bool is_free = fp_level_terrain(level, wanted->kind) == NULL;
    fp_terrain *added = fp_level_add_terrain(
        level, is_free ? wanted->kind : fp_level_free_kind(level), wanted->name);
    if (added == NULL) {
        return 0;
    }
    added->cost = wanted->cost;
    added->has_color = wanted->has_color;
    added->color = wanted->color;
    return added->kind;
}

/* The copy may be from another level, where the same characters meant other terrain. What this
 * level lacks is added, as an undo step of its own. */
static void paste_own_copy(editor *ed) {
    const fp_grid grid = fp_map_grid(ed->doc.level->map);
    const selection *picked = &ed->selection;
    patch piece = picked->copied.grid == grid
                      ? patch_changed(&picked->copied, PATCH_KEEP)
                      : patch_from_text(picked->copied_from, grid, picked->copied_text);
    uint8_t kinds[FP_KINDS] = {[FP_FLOOR] = FP_FLOOR, [FP_WALL] = FP_WALL};
    const size_t count = piece.kinds != NULL ? box_area(piece.bounds) : 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t *cell = &piece.kinds[i];
        if (*cell != 0 && kinds[*cell] == 0) {
            const fp_terrain *terrain = fp_level_terrain(picked->copied_from, *cell);
            kinds[*cell] = terrain != NULL ? kind_for(ed, terrain) : FP_FLOOR;
            if (kinds[*cell] == 0) {
                document_roll_back(&ed->doc);
                patch_free(&piece);
                editor_complain(ed, "The level has no room for the copy’s kinds of terrain.");
                return;
            }
        }
        *cell = kinds[*cell];
    }
    document_commit(&ed->doc);
    paste_patch(ed, piece);
}

void selection_paste(editor *ed) {
    char *text = ed->host.board.read(ed->host.board.context);
    if (text == NULL || text[0] == '\0') {
        const char *problem = clipboard_problem(&ed->host.board);
        editor_tell(ed, "%s", problem[0] != '\0' ? problem : "The clipboard is empty.");
        free(text);
        return;
    }
    const selection *picked = &ed->selection;
    /* Our own patch is preferred to its text, which on hexes is exact for one parity only. */
    if (picked->copied_text != NULL && strcmp(text, picked->copied_text) == 0) {
        paste_own_copy(ed);
    } else {
        /* Text with neither floor nor wall is more likely a digit map. */
        const patch piece =
            strpbrk(text, ".#") == NULL
                ? (patch){0}
                : patch_from_text(ed->doc.level, fp_map_grid(ed->doc.level->map), text);
        if (piece.kinds == NULL) {
            offer_pasted_level(ed, text);
        } else {
            paste_patch(ed, piece);
        }
    }
    free(text);
}
