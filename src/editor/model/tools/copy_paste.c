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
        !patch_exists(&picked->copied) ||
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

/* `had_edges` is whether what was copied had any. */
static void paste_patch(editor *ed, patch piece, bool had_edges) {
    const bool lost_edges = had_edges && !patch_has_edges(&piece);
    const fp_cell centre = {(int32_t)ed->camera.centre.x, (int32_t)ed->camera.centre.y};
    selection_float(&ed->selection, &ed->doc, piece,
                    nearest_on_map(ed->doc.level->map, ed->hover.on_map ? ed->hover.cell : centre));
    ed->chosen_tool = &select_tool;
    editor_tell(ed, "Pasted%s. Drag it into place; Enter lets go, Esc takes it back.",
                lost_edges ? " without its edges, which belong to another grid" : "");
}

void paste_cells_of_level(editor *ed) {
    fp_map *map = NULL;
    const bool copied =
        fp_map_copy(ed->pasted_level->map, fp_map_grid(ed->doc.level->map), &map) == FP_OK;
    paste_patch(ed, copied ? patch_from_map(map, map_box(map)) : (patch){0},
                fp_map_has_edges(ed->pasted_level->map));
    fp_map_destroy(map);
}

static const fp_terrain *terrain_of(const fp_level *level, bool of_edges, uint8_t kind) {
    return of_edges ? fp_level_edge_terrain(level, kind) : fp_level_terrain(level, kind);
}

/* The level's terrain of the same name, or else one that has only been renamed. 0 if none. */
static uint8_t matching_kind(const fp_level *level, bool of_edges, const fp_terrain *wanted) {
    const fp_terrain *same = terrain_of(level, of_edges, wanted->kind);
    const fp_terrain *list = of_edges ? level->edge_terrains : level->terrains;
    uint8_t kind = same != NULL && same->cost == wanted->cost && same->ramp == wanted->ramp &&
                           same->opaque == wanted->opaque
                       ? same->kind
                       : 0;
    for (size_t i = 0; i < (of_edges ? level->edge_terrain_count : level->terrain_count); i++) {
        if (strcmp(list[i].name, wanted->name) == 0) {
            kind = list[i].kind;
            if (kind == wanted->kind) {
                break;
            }
        }
    }
    return kind;
}

/* Adds the terrain to the open edit if the level lacks it. 0 if it cannot be added. */
static uint8_t kind_for(editor *ed, bool of_edges, const fp_terrain *wanted) {
    const uint8_t kind = matching_kind(ed->doc.level, of_edges, wanted);
    fp_level *level = kind == 0 ? document_edit_settings(&ed->doc) : NULL;
    if (level == NULL) {
        return kind;
    }
    const uint8_t unused = terrain_of(level, of_edges, wanted->kind) == NULL
                               ? wanted->kind
                               : (of_edges ? fp_level_free_edge_kind : fp_level_free_kind)(level);
    fp_terrain *added =
        (of_edges ? fp_level_add_edge_terrain : fp_level_add_terrain)(level, unused, wanted->name);
    if (added == NULL) {
        return 0;
    }
    added->cost = wanted->cost;
    added->has_color = wanted->has_color;
    added->color = wanted->color;
    added->ramp = wanted->ramp;
    added->opaque = wanted->opaque;
    return added->kind;
}

/* Gives a plane this level's characters. `kinds` remembers them. False if one has no room. */
static bool translate_plane(editor *ed, patch *piece, int32_t plane, uint8_t kinds[FP_KINDS]) {
    const bool of_edges = plane != PLANE_CELLS;
    const size_t count = piece->planes[plane] != NULL ? box_area(piece->bounds) : 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t *held = &piece->planes[plane][i];
        if (*held == 0) {
            continue;
        }
        if (kinds[*held] == 0) {
            const fp_terrain *terrain = terrain_of(ed->selection.copied_from, of_edges, *held);
            kinds[*held] = terrain != NULL                ? kind_for(ed, of_edges, terrain)
                           : *held == FP_WALL || of_edges ? FP_WALL
                                                          : FP_FLOOR;
        }
        if (kinds[*held] == 0) {
            return false;
        }
        *held = kinds[*held];
    }
    return true;
}

/* The copy may be from another level, where the same characters meant other terrain. What this
 * level lacks is added, as an undo step of its own. */
static void paste_own_copy(editor *ed) {
    const fp_grid grid = fp_map_grid(ed->doc.level->map);
    const selection *picked = &ed->selection;
    patch piece = picked->copied.grid == grid
                      ? patch_changed(&picked->copied, PATCH_KEEP)
                      : patch_from_text(picked->copied_from, grid, picked->copied_text);
    uint8_t cell_kinds[FP_KINDS] = {0};
    uint8_t edge_kinds[FP_KINDS] = {0};
    bool whole = translate_plane(ed, &piece, PLANE_CELLS, cell_kinds);
    for (int32_t plane = PLANE_SIDES; whole && plane < PATCH_PLANES; plane++) {
        whole = translate_plane(ed, &piece, plane, edge_kinds);
    }
    if (!whole) {
        document_roll_back(&ed->doc);
        patch_free(&piece);
        editor_complain(ed, "The level has no room for the copy’s kinds of terrain.");
        return;
    }
    document_commit(&ed->doc);
    paste_patch(ed, piece, patch_has_edges(&picked->copied));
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
        if (!patch_exists(&piece)) {
            offer_pasted_level(ed, text);
        } else {
            paste_patch(ed, piece, text_has_edges(text));
        }
    }
    free(text);
}
