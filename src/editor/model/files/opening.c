#include "files/opening.h"

#include "edits/map.h"
#include "files/reloading.h"
#include "imports/following.h"
#include "imports/linking.h"
#include "page/arrivals.h"
#include "page/room.h"
#include "page/sharing.h"
#include "state/choices.h"
#include "state/dialog.h"
#include "state/feedback.h"
#include "tools/gesture.h"

#include <formats/format.h>
#include <level/copy.h>
#include <level/message.h>
#include <level/search_settings.h>

void adopt_level(editor *ed, fp_level *level) {
    editor_settle(ed);
    document_reset(&ed->doc, level);
    ed->file = (open_file){.title = {"untitled"}};
    imported_map_free(&ed->imported);
    ed->arrivals = (page_arrivals){0};
    fp_options_free(&ed->read_options);
    ed->read_options = (fp_load_options){0};
    ed->dialog.kind = DIALOG_NONE;
    editor_show_level(ed);
}

/* A sample is a copy, with no file behind it. */
static void adopt_file(editor *ed, fp_opened *opened, const char *path, const fp_file_stamp *stamp,
                       const fp_message *warning) {
    adopt_level(ed, opened->level);
    opened->level = NULL;
    adopt_source(ed, opened, warning);
    if (stamp == NULL) {
        ed->file.title = fp_path_of(fp_path_name(path));
        return;
    }
    remember_file(ed, path, *stamp);
    note_kind_of_file(ed, ed->doc.level);
    editor_tell(ed, "Opened %s.", ed->file.title.text);
    /* The window says what is wrong with a link for as long as it is so. */
    if (warning->text[0] == '\0' || opened->link > FP_LINK_WHOLE) {
        return;
    }
    if (editor_has_legend(ed) && !ed->file.is_level) {
        editor_choose_tab(ed, TAB_MAP);
        editor_complain(ed, "Opened %s, with a warning: see the panel.", ed->file.title.text);
    } else {
        editor_alert(ed, "Opened, with a warning", warning->text);
    }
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

/* To any other format, --grid says how to read it. To a level file it is a change. */
static bool read_plain(const char *path, const fp_opened *asked, fp_load_options options,
                       fp_opened *plain, fp_message *message) {
    const fp_level_source *source = asked->level->source;
    options.has_grid &=
        !is_level_file(path) || (source != NULL && fp_file_same(source->path, path));
    return open_with_source(path, &options, plain, message);
}

bool open_first_level(editor *ed, const char *path, bool is_sample, const fp_overrides *overrides,
                      fp_message *message) {
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    const fp_load_options options = fp_overrides_load_options(overrides);
    fp_opened asked = {0};
    fp_opened plain = {0};
    size_t route = 0;
    fp_query query;
    const bool opened = open_with_source(path, &options, &asked, message) &&
                        fp_overrides_apply(overrides, path, asked.level, &route, &query, message) &&
                        (!changes_the_level(overrides, asked.level, route) ||
                         read_plain(path, &asked, options, &plain, message));
    if (opened) {
        const fp_search_settings search = fp_query_search(&query);
        adopt_file(ed, plain.level != NULL ? &plain : &asked, path, is_sample ? NULL : &stamp,
                   message);
        if (asked.level != NULL) {
            document_replace_level(&ed->doc, asked.level);
            asked.level = NULL;
            document_commit(&ed->doc);
            editor_tell(
                ed, "The command line’s options have changed the level. Ctrl+Z takes that back.");
        }
        editor_choose_route(ed, route);
        const fp_search_settings own = pane_settings(ed, 0);
        if (!fp_same_search(&search, &own)) {
            editor_override_search(ed, search);
        }
        ed->doc.out_of_memory |=
            !ed->file.is_level && !fp_options_copy(&options, &ed->read_options);
    }
    fp_opened_free(&asked);
    fp_opened_free(&plain);
    return opened;
}

static void open_path(editor *ed, const intent *wanted) {
    const fp_file_stamp stamp = fp_file_stamp_of(wanted->path.text);
    fp_opened opened = {0};
    fp_message message = {""};
    if (!open_with_source(wanted->path.text, NULL, &opened, &message)) {
        if (!ask_for_unopened(ed, wanted->path.text, &opened.files, message.text)) {
            editor_alert(ed, "Cannot open the file", message.text);
        }
    } else if (editor_has_room_for_map(ed, opened.level->map)) {
        adopt_file(ed, &opened, wanted->path.text, wanted->kind == INTENT_OPEN ? &stamp : NULL,
                   &message);
    }
    fp_opened_free(&opened);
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
    if ((wanted->kind == INTENT_NEW && !editor_has_room_for(ed, wanted->width, wanted->height)) ||
        (wanted->kind == INTENT_PASTE && !editor_has_room_for_map(ed, ed->pasted_level->map))) {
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
    if (announce_unlinking(ed)) {
        return;
    }
    look_for_deletion(ed);
    ed->waiting = *wanted;
    ed->prompt.kind = PROMPT_NONE;
    ed->owes_recovery_offer = false;
    (editor_is_unsaved(ed) ? ask_to_save : carry_out_intent)(ed);
}

void request_open(editor *ed, intent_kind kind, const char *path) {
    request_intent(ed, &(intent){.kind = kind, .path = fp_path_of(path)});
}
