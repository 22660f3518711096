#include "files/opening.h"

#include "edits/map.h"
#include "files/reloading.h"
#include "page/room.h"
#include "page/sharing.h"
#include "state/choices.h"
#include "state/dialog.h"
#include "state/feedback.h"
#include "tools/gesture.h"

#include <formats/format.h>
#include <level/message.h>
#include <level/search_settings.h>

#include <stdio.h>

void adopt_level(editor *ed, fp_level *level) {
    editor_settle(ed);
    document_reset(&ed->doc, level);
    ed->file = (open_file){.title = {"untitled"}};
    ed->dialog.kind = DIALOG_NONE;
    editor_show_level(ed);
}

/* A sample is a copy, with no file behind it. */
static void adopt_file(editor *ed, fp_level *level, const char *path, const fp_file_stamp *stamp,
                       const fp_message *warning) {
    adopt_level(ed, level);
    if (stamp == NULL) {
        ed->file.title = fp_path_of(fp_path_name(path));
        return;
    }
    remember_file(ed, path, *stamp);
    if (warning->text[0] != '\0') {
        editor_alert(ed, "Opened, with a warning", warning->text);
    }
    editor_tell(ed, "Opened %s.", ed->file.title.text);
}

static bool changes_the_level(const fp_overrides *overrides, const fp_level *level, size_t route) {
    static const char *const names[] = {"start",  "goal", "unit",  "shape",
                                        "arrive", "grid", "moves", "corners"};
    bool any = route < level->route_count && level->routes[route].has_search &&
               fp_overrides_search_given(overrides).any;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        any |= fp_override_value(overrides, names[i]) != NULL;
    }
    return any;
}

bool open_first_level(editor *ed, const char *path, bool is_sample, const fp_overrides *overrides,
                      fp_message *message) {
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    fp_load_options options = fp_overrides_load_options(overrides);
    /* To any other format, --grid says how to read it. To a level file it is a change. */
    options.has_grid &= fp_format_of(path) != fp_format_at(0);
    fp_level *level = NULL;
    fp_level *plain = NULL;
    size_t route = 0;
    fp_query query;
    if (!fp_overrides_load(overrides, path, &level, &route, &query, message) ||
        (changes_the_level(overrides, level, route) &&
         !fp_level_load(path, &options, &plain, message))) {
        fp_level_destroy(level);
        return false;
    }
    adopt_file(ed, plain != NULL ? plain : level, path, is_sample ? NULL : &stamp, message);
    if (plain != NULL) {
        document_replace_level(&ed->doc, level);
        document_commit(&ed->doc);
        editor_tell(ed,
                    "The command line’s options have changed the level. Ctrl+Z takes that back.");
    }
    editor_choose_route(ed, route);
    const fp_search_settings asked = fp_query_search(&query);
    const fp_search_settings own = pane_settings(ed, 0);
    if (!fp_same_search(&asked, &own)) {
        editor_override_search(ed, asked);
    }
    snprintf(ed->file.walls.layers, WALL_TEXT_SIZE, "%s",
             options.wall_layers ? options.wall_layers : "");
    snprintf(ed->file.walls.tiles, WALL_TEXT_SIZE, "%s",
             options.wall_tiles ? options.wall_tiles : "");
    ed->file.has_grid = options.has_grid;
    ed->file.grid = options.grid;
    return true;
}

static void open_path(editor *ed, const intent *wanted) {
    const fp_file_stamp stamp = fp_file_stamp_of(wanted->path.text);
    fp_level *level = NULL;
    fp_message message = {""};
    if (!fp_level_load(wanted->path.text, NULL, &level, &message)) {
        editor_alert(ed, "Cannot open the file", message.text);
    } else if (editor_has_room_for(ed, fp_map_width(level->map), fp_map_height(level->map))) {
        adopt_file(ed, level, wanted->path.text, wanted->kind == INTENT_OPEN ? &stamp : NULL,
                   &message);
    } else {
        fp_level_destroy(level);
    }
}

void carry_out_intent(editor *ed) {
    const intent wanted = ed->waiting;
    ed->waiting.kind = INTENT_NONE;
    if (wanted.kind == INTENT_NEW) {
        fp_level *level = blank_level(wanted.grid, wanted.width, wanted.height);
        ed->doc.out_of_memory |= level == NULL;
        if (level != NULL) {
            adopt_level(ed, level);
        }
    } else if (wanted.kind == INTENT_OPEN || wanted.kind == INTENT_SAMPLE) {
        open_path(ed, &wanted);
    } else if (wanted.kind == INTENT_PASTE) {
        adopt_level(ed, ed->pasted_level);
        ed->pasted_level = NULL;
        document_mark_saved(&ed->doc, false);
        editor_tell(ed, "The pasted map is a new level, with no file yet.");
    } else if (wanted.kind == INTENT_LINK) {
        adopt_link(ed);
    } else if (wanted.kind == INTENT_RELOAD) {
        reload_file(ed, &wanted.walls);
    } else if (wanted.kind == INTENT_QUIT) {
        ed->quitting = true;
    }
}

static void ask_to_save(editor *ed) {
    const char *reason =
        document_is_modified(&ed->doc) ? "has changes that are not saved"
        : ed->file.seen.kind == FP_FILE_MISSING
            ? "has been deleted or moved, so this may be the only copy"
            : "has changed on disk, so this may be the only copy of the level as it was";
    ed->prompt = (prompt){.kind = PROMPT_UNSAVED,
                          .title = "Save the level?",
                          .answers = {"Save", "Discard", "Cancel"}};
    fp_message_add(&ed->prompt.text, "%s %s.", ed->file.title.text, reason);
}

void request_intent(editor *ed, const intent *wanted) {
    if (wanted->kind == INTENT_NEW && !editor_has_room_for(ed, wanted->width, wanted->height)) {
        return;
    }
    if (ed->job.task != NULL) {
        editor_complain(ed, "%s. Wait for that, or cancel it.", ed->job.title);
        return;
    }
    if (ed->prompt.kind == PROMPT_RECOVER) {
        recovery_leave_orphan(&ed->recovery);
    }
    if (ed->doc.holds_open_edit) {
        editor_close_dialog(ed);
    }
    editor_settle(ed);
    look_for_deletion(ed);
    ed->waiting = *wanted;
    ed->prompt.kind = PROMPT_NONE;
    ed->owes_recovery_offer = false;
    (editor_is_unsaved(ed) ? ask_to_save : carry_out_intent)(ed);
}

void request_open(editor *ed, intent_kind kind, const char *path) {
    request_intent(ed, &(intent){.kind = kind, .path = fp_path_of(path)});
}
