/* The source is read again when one of its files changes. It is reapplied, without being read, when
 * a hash of what the cells depend on in the level changes. */
#include "update/source.h"

#include "search/narration.h"
#include "state/interaction.h"
#include "state/state.h"

#include <formats/places.h>
#include <formats/source_map.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>
#include <string.h>

static const fp_open_request whole_request = {.wants_art = true, .survives_source = true};

bool editor_has_legend(const editor *ed) {
    return ed->doc.level->source != NULL && ed->imported.import != NULL;
}

bool editor_lacks_cells(const editor *ed) {
    const fp_level *level = ed->doc.level;
    return level->source != NULL && ed->imported.state >= FP_SOURCE_MISSING &&
           fp_map_count(level->map, FP_WALL) == map_area(level->map);
}

const char *source_name(const editor *ed) {
    return fp_filepath_name(ed->imported.path.text);
}

bool open_with_source(const char *path, const fp_load_options *options, fp_opened *opened,
                      fp_message *message) {
    fp_open_request request = whole_request;
    request.options = options != NULL ? *options : (fp_load_options){0};
    if (!fp_open(path, &request, opened, message)) {
        return false;
    }
    if (opened->level->source != NULL || opened->import == NULL ||
        !fp_file_same(opened->import->path, path)) {
        return true;
    }
    opened->source_state = FP_SOURCE_WHOLE;
    /* A text map or an export is more often opened to be edited, and then its marks are just cells.
     */
    const bool follows_marks = opened->import->things != NULL && !opened->import->is_export;
    return fp_level_link_import(opened->level, opened->import, options, true, message) &&
           (!follows_marks || fp_level_attach_own_routes(opened->level, opened->import) ||
            fp_fail_memory(message, path));
}

bool has_unit_cost(const fp_level *level, uint8_t kind) {
    bool found = false;
    for (size_t i = 0; i < level->unit_count; i++) {
        found |= fp_level_unit_override(&level->units[i], kind) != NULL;
    }
    return found;
}

static const uint64_t FNV_PRIME = 0x100000001B3;

static uint64_t with_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * FNV_PRIME;
    }
    return (hash + 1) * FNV_PRIME;
}

static uint64_t with_text(uint64_t hash, const char *text) {
    return with_bytes(hash, text, text != NULL ? strlen(text) : 0);
}

/* A hash of everything in the level that applying its source depends on. */
static uint64_t signature_of(const fp_level *level, const fp_import *import) {
    const fp_level_source *source = level->source;
    const fp_extent extent = fp_linked_extent(level, import);
    const int32_t numbers[] = {
        extent.first.x,     extent.first.y,
        extent.last.x,      extent.last.y,
        extent.needs_hexes, source->origin.x,
        source->origin.y,   source->has_origin,
        source->cell_size,  source->options.has_grid ? (int32_t)source->options.grid : -1};
    uint64_t hash = with_bytes(0, &source->world_box, sizeof source->world_box);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        hash = (hash ^ (uint32_t)numbers[i]) * FNV_PRIME;
    }
    for (size_t i = 0; i < FP_OPTION_TEXTS; i++) {
        hash = with_text(hash, fp_option_text(&source->options, i));
    }
    for (size_t i = 0; i < level->terrain_count; i++) {
        const fp_terrain *terrain = &level->terrains[i];
        hash = with_text(with_text(hash + terrain->kind, terrain->name), terrain->labels);
        hash = with_bytes(hash + terrain->has_own_cost, &terrain->cost, sizeof terrain->cost);
        hash = hash * 2 + has_unit_cost(level, terrain->kind);
    }
    /* An undo can bring back cells that names found in an older map. */
    for (size_t i = 0; i < level->route_count; i++) {
        const fp_route *route = &level->routes[i];
        if (route->start_name != NULL) {
            hash = with_text(hash + route->is_lost, route->start_name);
            hash = with_bytes(hash, &route->start.cell, sizeof(fp_cell));
        }
        if (route->goal_names != NULL) {
            size_t count = 0;
            const fp_cell *goals = fp_route_goals(route, &count);
            hash = with_text(hash + route->is_lost, route->goal_names);
            hash = with_bytes(hash, goals, count * sizeof *goals);
        }
    }
    return hash;
}

static fp_filepath project_level(const fp_level_source *source) {
    return fp_filepath_of(source->options.level != NULL ? source->options.level : "");
}

static void note_applied(editor *ed) {
    source_map *map = &ed->imported;
    change_log_end_batch(&ed->doc.log);
    map->revision = ed->doc.revision;
    map->signature = editor_has_legend(ed) ? signature_of(ed->doc.level, map->import) : 0;
    ed->needs_frame = true;
}

void adopt_source(editor *ed, fp_opened *opened, const fp_message *message) {
    source_map *map = &ed->imported;
    const fp_level_source *source = ed->doc.level->source;
    if (source != NULL) {
        map->path = fp_filepath_of(source->path);
        map->level = project_level(source);
    }
    source_map_take(map, opened, ed->host.task_mode);
    map->state = opened->source_state;
    map->remark = *message;
    source_map_advise(map, source != NULL ? &source->options : NULL);
    note_applied(ed);
}

static bool holds_every_route(const fp_level *level) {
    const fp_extent extent = fp_level_extent(level);
    return extent.last.x < fp_map_width(level->map) && extent.last.y < fp_map_height(level->map) &&
           !(extent.needs_hexes && fp_map_grid(level->map) == FP_GRID_SQUARE);
}

/* Takes over `applied`. If the map has grown at its left or top, the camera moves with the cells.
 */
static void take_cells(editor *ed, fp_level *applied) {
    const cell_box before = map_box(ed->doc.level->map);
    const fp_cell shift = document_take_cells(&ed->doc, applied);
    const cell_box after = map_box(ed->doc.level->map);
    const bool has_moved = shift.x != 0 || shift.y != 0;
    if (!ed->camera.fitted) {
        ed->camera.centre.x += shift.x;
        ed->camera.centre.y += shift.y;
    }
    if (has_moved || before.right != after.right || before.bottom != after.bottom) {
        selection_drop(&ed->selection);
        ed->hover.on_map = ed->cursor.shown = false;
    }
}

/* While the source cannot be read, the level keeps its last cells. */
static void read_source(editor *ed) {
    fp_opened opened = {0};
    fp_message message = {""};
    if (!fp_reopen_source_map(ed->doc.level, &whole_request, &opened, &message)) {
        opened.source_state = FP_SOURCE_BROKEN;
    } else if (!editor_has_room_for_map(ed, opened.level->map)) {
        fp_fail(&message, "It is too large for this page");
        fp_import_destroy(opened.import);
        opened.import = NULL;
        opened.source_state = FP_SOURCE_BROKEN;
    } else if (opened.source_state <= FP_SOURCE_SHRUNK || !holds_every_route(ed->doc.level)) {
        take_cells(ed, opened.level);
        opened.level = NULL;
    }
    adopt_source(ed, &opened, &message);
    fp_opened_free(&opened);
}

static void apply_source(editor *ed, fp_matching matching) {
    source_map *map = &ed->imported;
    fp_level *applied = NULL;
    fp_message message = {""};
    const fp_source_state state =
        fp_apply_source(map->import, ed->doc.level, matching, &applied, &message);
    if (!map->is_unread) {
        map->state = state;
        map->remark = message;
        source_map_advise(map, &ed->doc.level->source->options);
    }
    if (state != FP_SOURCE_BROKEN) {
        take_cells(ed, applied);
    } else if (!holds_every_route(ed->doc.level)) {
        read_source(ed);
    }
    note_applied(ed);
}

void reapply_source_with(editor *ed, fp_matching matching) {
    source_map *map = &ed->imported;
    const fp_level *level = ed->doc.level;
    if (level->source == NULL || map->revision == ed->doc.revision ||
        document_is_editing_cells(&ed->doc)) {
        return;
    }
    const changes change = change_log_since(&ed->doc.log, map->revision);
    map->revision = ed->doc.revision;
    if (strcmp(map->path.text, level->source->path) != 0 ||
        strcmp(map->level.text, project_level(level->source).text) != 0) {
        read_source(ed);
    } else if (map->import != NULL &&
               (matching.forgets || change.whole_map || !box_is_empty(change.cells) ||
                signature_of(level, map->import) != map->signature)) {
        apply_source(ed, matching);
    }
}

void reapply_source(editor *ed) {
    reapply_source_with(ed, (fp_matching){0});
}

void reload_changed_source(editor *ed) {
    if (ed->doc.level->source == NULL || ed->drag.with != NULL ||
        document_is_editing_cells(&ed->doc) || !fp_file_list_changed(&ed->imported.files)) {
        return;
    }
    /* Redo could paint on cells that the map no longer has. */
    history_forget_undone(&ed->doc.history);
    read_source(ed);
    if (ed->imported.state == FP_SOURCE_WHOLE) {
        editor_tell(ed, "%s has changed. Every route is checked again.", source_name(ed));
    }
}

bool collect_art(editor *ed, double deadline) {
    source_map *map = &ed->imported;
    if (source_map_collect_art(map, deadline)) {
        ed->needs_frame = true;
        if (map->art.warning.text[0] != '\0') {
            editor_complain(ed, "Art is missing. %s.", map->art.warning.text);
        }
    }
    return map->work.task != NULL;
}

bool editor_shows_art(const editor *ed, layer_set layers) {
    return has_layer(layers, LAYER_ART) && source_map_has_art(&ed->imported, ed->doc.level->map);
}

bool announce_unlinking(editor *ed) {
    if (!ed->doc.was_unlinked) {
        return ed->prompt.kind == PROMPT_UNLINK;
    }
    ed->doc.was_unlinked = false;
    if (!ed->file.is_linked) {
        editor_tell(ed, "You are changing a copy of %s, which stays as it is.", source_name(ed));
        return false;
    }
    ed->waiting.kind = INTENT_NONE;
    ed->prompt = (prompt){.kind = PROMPT_UNLINK,
                          .title = "This map is linked",
                          .answers = {"Make a copy", NULL, "Undo the change"}};
    fp_message_add(
        &ed->prompt.text,
        "Its cells come from %s, which Footpath never writes. Change that file in its own "
        "editor, and the change shows here. Or go on in a copy of the level, which has "
        "cells of its own and follows no file.",
        source_name(ed));
    return true;
}

void answer_unlinking(editor *ed, answer given) {
    if (given != ANSWER_YES) {
        document_undo(&ed->doc);
        history_forget_undone(&ed->doc.history);
        return;
    }
    const open_file linked = ed->file;
    const char *title = linked.title.text;
    fp_message name = {""};
    fp_message_add(&name, "%.*s-copy.json", (int)(fp_filepath_extension(title) - title), title);
    ed->file = (open_file){.title = fp_filepath_of(name.text)};
    ed->dialog.files.folder = fp_filepath_folder(linked.path.text);
    document_mark_saved(&ed->doc, false);
    editor_tell(ed, "This is a copy, with no file yet. %s stays as it was saved.", title);
}

void unlink_level(editor *ed) {
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        fp_level_unlink(level);
    }
    end_change(ed, level != NULL);
}

void relink_level(editor *ed, const char *path) {
    fp_level *level = begin_change(ed);
    end_change(ed, level != NULL && fp_level_link(level, path, &level->source->options));
    reapply_source(ed);
    editor_tell(ed, "Linked to %s.", source_name(ed));
}

bool linking_would_lose_cells(const editor *ed) {
    return editor_has_legend(ed) && !ed->file.is_linked && ed->imported.is_unread;
}

bool is_source_file(const editor *ed, const char *path) {
    const fp_file_list *files = &ed->imported.files;
    bool found = false;
    for (size_t i = 0; ed->file.is_linked && i < files->count; i++) {
        found |= fp_file_same(files->items[i].path, path);
    }
    return found;
}
