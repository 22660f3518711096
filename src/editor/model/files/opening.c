#include "files/opening.h"

#include "edits/map.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/source.h"

#include <formats/format.h>
#include <formats/source_map.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>
#include <level/source.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double watch_seconds = 0.25;

/* Those who open a game's map want its walls and routes, and not a lesson on searching. */
static bool is_game_map(const editor *ed) {
    if (ed->imported.import == NULL || ed->imported.import->is_export) {
        return false;
    }
    const fp_import_format format = ed->imported.import->format;
    return format != FP_IMPORT_DIGITS && format != FP_IMPORT_NUMBERS && format != FP_IMPORT_ASCII &&
           format != FP_IMPORT_MOVINGAI && format != FP_IMPORT_PICTURE && format != FP_IMPORT_LEVEL;
}

void adopt_level(editor *ed, fp_level *level) {
    editor_settle(ed);
    if (is_game_map(ed)) {
        editor_choose_tab(ed, TAB_WATCH);
    }
    document_reset(&ed->doc, level);
    ed->file = (open_file){.title = {"untitled"}};
    source_map_free(&ed->imported);
    ed->uploads = (page_uploads){0};
    fp_options_free(&ed->read_options);
    ed->read_options = (fp_load_options){0};
    ed->dialog.kind = DIALOG_NONE;
    editor_show_level(ed);
}

/* `stamp` is NULL for a sample, which is opened as a copy with no file. */
static void adopt_file(editor *ed, fp_opened *opened, const char *path, const fp_file_stamp *stamp,
                       const fp_message *warning) {
    adopt_level(ed, opened->level);
    opened->level = NULL;
    adopt_source(ed, opened, warning);
    if (is_game_map(ed)) {
        editor_choose_tab(ed, TAB_ROUTES);
    }
    if (stamp == NULL) {
        ed->file.title = fp_filepath_of(fp_filepath_name(path));
        return;
    }
    remember_file(ed, path, *stamp);
    note_kind_of_file(ed, ed->doc.level);
    editor_tell(ed, "Opened %s.", ed->file.title.text);
    /* A banner already shows a source that is missing or broken. */
    if (warning->text[0] == '\0' || opened->source_state > FP_SOURCE_WHOLE) {
        return;
    }
    if (editor_has_legend(ed)) {
        editor_choose_tab(ed, TAB_MAP);
        editor_tell(ed, "Opened %s, with a warning: see the Map tab.", ed->file.title.text);
    } else {
        editor_alert(ed, "Opened, with a warning", warning->text);
    }
}

/* A map of another program may be named .json too. It is then its own source. */
static bool is_own_format(const char *path, const fp_level *level) {
    return is_level_file(path) &&
           !(level->source != NULL && fp_file_same(level->source->path, path));
}

/* To a level file, the grid and the legend are changes. To any other file they say how to read it.
 */
static bool changes_the_level(const fp_overrides *overrides, const char *path,
                              const fp_level *level, size_t route) {
    static const char *const names[] = {"start",  "goal", "unit",  "shape",
                                        "arrive", "grid", "moves", "corners"};
    bool any = route < level->route_count && level->routes[route].has_search &&
               fp_overrides_search_given(overrides).any;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        any |= fp_override_value(overrides, names[i]) != NULL;
    }
    const fp_load_options options = fp_overrides_load_options(overrides);
    for (size_t i = 0; i < FP_OPTION_TEXTS; i++) {
        any |= fp_option_text(&options, i) != NULL && is_own_format(path, level);
    }
    return any;
}

bool open_first_level(editor *ed, const char *path, bool is_sample, const fp_overrides *overrides,
                      fp_message *message) {
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    const fp_load_options options = fp_overrides_load_options(overrides);
    fp_opened asked = {0};
    fp_opened plain = {0};
    size_t route = 0;
    fp_query query;
    const bool opened =
        open_with_source(path, &options, &asked, message) &&
        fp_overrides_check_legend(overrides, path, &asked, message) &&
        fp_overrides_apply(overrides, path, asked.level, asked.import, &route, &query, message) &&
        (!changes_the_level(overrides, path, asked.level, route) ||
         open_with_source(path, is_own_format(path, asked.level) ? NULL : &options, &plain,
                          message));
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

/* Files that were read as part of the open one, such as its source or its art, need no word. */
static void tell_of_others(editor *ed, const char *names) {
    const fp_file_list *read = &ed->imported.files;
    fp_message text = {""};
    size_t count = 0;
    for (const char *end = NULL; (end = strchr(names, '/')) != NULL; names = end + 1) {
        fp_message name;
        fp_fail(&name, "%.*s", (int)(end - names), names);
        bool was_read = false;
        for (size_t i = 0; i < read->count; i++) {
            was_read |= strcmp(fp_filepath_name(read->items[i].path), name.text) == 0;
        }
        if (!was_read) {
            fp_message_add(&text, "%s%.100s", count++ > 0 ? ", " : "", name.text);
        }
    }
    if (count > 0) {
        editor_complain(ed, "Opened %s, but not %s: one map is open at a time.",
                        ed->file.title.text, text.text);
    }
}

/* The default legend refuses an array that has numbers which it does not know. The window has no
 * options to give, so it offers their commonest meaning. */
static bool offer_costs(editor *ed, const fp_import *import) {
    if (import == NULL ||
        (import->format != FP_IMPORT_NUMBERS && import->format != FP_IMPORT_DIGITS)) {
        return false;
    }
    ed->prompt = (prompt){.kind = PROMPT_COSTS,
                          .title = "Are the numbers costs?",
                          .answers = {"Open as costs", NULL, "Cancel"},
                          .path = fp_filepath_of(import->path)};
    return true;
}

void open_as_costs(editor *ed, const char *path) {
    static const fp_load_options as_costs = {.wall_tiles = "0", .tile_costs = "1-1000000=number"};
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    fp_opened opened = {0};
    fp_message message = {""};
    if (!open_with_source(path, &as_costs, &opened, &message)) {
        editor_alert(ed, "Cannot open the file", message.text);
    } else if (editor_has_room_for_map(ed, opened.level->map)) {
        adopt_file(ed, &opened, path, &stamp, &message);
        ed->doc.out_of_memory |= !fp_options_copy(&as_costs, &ed->read_options);
        editor_choose_tab(ed, TAB_MAP);
    }
    fp_opened_free(&opened);
}

static void open_path(editor *ed, const intent *wanted) {
    const fp_file_stamp stamp = fp_file_stamp_of(wanted->path.text);
    fp_opened opened = {0};
    fp_message message = {""};
    if (!open_with_source(wanted->path.text, NULL, &opened, &message)) {
        const page_host *page = ed->host.page;
        if (offer_costs(ed, opened.import)) {
            fp_message_add(&ed->prompt.text,
                           "%s. Opened as costs, 0 is a wall and any other number its cell’s cost; "
                           "the Map tab can change that.",
                           without_options(message.text).text);
        } else if (page == NULL ||
                   !page->ask_for_files(ed, wanted->path.text, &opened.files, message.text)) {
            editor_alert(ed, "Cannot open the file", message.text);
        }
    } else if (editor_has_room_for_map(ed, opened.level->map)) {
        adopt_file(ed, &opened, wanted->path.text, wanted->kind == INTENT_OPEN ? &stamp : NULL,
                   &message);
        tell_of_others(ed, wanted->others.text);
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
    } else if (wanted.kind != INTENT_NONE && wanted.open != NULL) {
        wanted.open(ed, wanted.path.text);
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
    (editor_is_unsaved(ed) ? ask_to_save : carry_out_intent)(ed);
}

void request_open(editor *ed, intent_kind kind, const char *path) {
    request_intent(ed, &(intent){.kind = kind, .path = fp_filepath_of(path)});
}

file_merit merit_of(const char *name) {
    const fp_format *format = fp_format_of(name);
    const bool is_picture = fp_format_is_picture(format) || fp_filepath_has_extension(name, ".pgm");
    return format == NULL ? NO_MAP : is_picture ? PERHAPS_A_MAP : A_MAP;
}

void add_to_intent(intent *wanted, const char *path) {
    const bool wins = wanted->kind != INTENT_OPEN || merit_of(path) > merit_of(wanted->path.text);
    const char *loser = fp_filepath_name(wins ? wanted->path.text : path);
    const size_t used = strlen(wanted->others.text);
    if (wanted->kind == INTENT_OPEN && merit_of(loser) != NO_MAP) {
        snprintf(wanted->others.text + used, sizeof wanted->others.text - used, "%.255s/", loser);
    }
    if (wins) {
        wanted->kind = INTENT_OPEN;
        wanted->path = fp_filepath_of(path);
    }
}

void remember_file(editor *ed, const char *path, fp_file_stamp stamp) {
    ed->file.path = fp_named_path(path);
    ed->file.title = fp_filepath_of(fp_filepath_name(ed->file.path.text));
    ed->file.stamp = ed->file.seen = stamp;
    preferences_add_recent(&ed->prefs, ed->file.path.text);
}

void note_kind_of_file(editor *ed, const fp_level *level) {
    ed->file.is_level = is_own_format(ed->file.path.text, level);
    ed->file.is_linked = ed->file.is_level && level->source != NULL;
}

static void take_reloaded(editor *ed, fp_opened *opened, const fp_message *message) {
    if (ed->prompt.kind == PROMPT_RELOAD_FAILED) {
        ed->prompt.kind = PROMPT_NONE;
    }
    editor_close_dialog(ed);
    editor_settle(ed);
    ed->doc.was_unlinked = false;
    const uint64_t before = history_current_id(&ed->doc.history);
    document_replace_level(&ed->doc, opened->level);
    opened->level = NULL;
    document_commit(&ed->doc);
    if (history_current_id(&ed->doc.history) != before) {
        ed->file.stamp = ed->file.seen;
        note_kind_of_file(ed, ed->doc.level);
        adopt_source(ed, opened, message);
        document_mark_saved(&ed->doc, true);
        editor_tell(ed, "Reloaded %s. %s", ed->file.title.text,
                    message->text[0] != '\0' && editor_has_legend(ed) ? "The Map tab has a warning."
                                                                      : message->text);
    }
}

void reload_file(editor *ed) {
    fp_opened opened = {0};
    fp_message message = {""};
    /* Stamped before reading, so that the next check notices a change made meanwhile. */
    ed->file.seen = fp_file_stamp_of(ed->file.path.text);
    if (open_with_source(ed->file.path.text, &ed->read_options, &opened, &message)) {
        take_reloaded(ed, &opened, &message);
    } else {
        editor_alert(ed, "Cannot reload the file", message.text);
        ed->prompt.kind = PROMPT_RELOAD_FAILED;
    }
    fp_opened_free(&opened);
}

void look_for_deletion(editor *ed) {
    open_file *file = &ed->file;
    if (file->seen.kind != FP_FILE_MISSING && !fp_file_exists(file->path.text)) {
        file->seen = (fp_file_stamp){0};
        editor_complain(ed, "%s has been deleted or moved. Save the level to keep it.",
                        file->title.text);
    }
}

static void react_to_change(editor *ed, const fp_file_stamp *stamp) {
    open_file *file = &ed->file;
    ed->needs_frame = true;
    if (!document_is_modified(&ed->doc)) {
        reload_file(ed);
        return;
    }
    file->seen = *stamp;
    /* The file is the level's source: its cells are reloaded, and the user's changes stay. */
    if (!file->is_level && ed->doc.level->source != NULL) {
        file->stamp = *stamp;
        return;
    }
    ed->prompt = (prompt){.kind = PROMPT_RELOAD,
                          .title = "The file has changed on disk",
                          .answers = {"Reload", NULL, "Keep mine"}};
    fp_message_add(&ed->prompt.text, "Reloading %s replaces the changes that you have not saved.",
                   file->title.text);
}

static void look_at_file(editor *ed) {
    const fp_file_stamp stamp = fp_file_stamp_of(ed->file.path.text);
    if (stamp.kind == FP_FILE_MISSING) {
        look_for_deletion(ed);
    } else if (!fp_file_stamps_equal(&stamp, &ed->file.seen) &&
               (editor_is_idle(ed) || ed->prompt.kind == PROMPT_RELOAD_FAILED)) {
        react_to_change(ed, &stamp);
    }
}

double watch_file(editor *ed) {
    open_file *file = &ed->file;
    if (file->path.text[0] == '\0' && ed->doc.level->source == NULL) {
        return INFINITY;
    }
    if (ed->now < file->checked_at + watch_seconds) {
        return file->checked_at + watch_seconds - ed->now;
    }
    file->checked_at = ed->now;
    look_at_file(ed);
    reload_changed_source(ed);
    return watch_seconds;
}
