/* Replacing the open level: new, open, reload, recover and quit. */
#include "level_changes.h"
#include <level/message.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const double watch_seconds = 1;

file_stamp stamp_of(const char *path) {
    struct stat about;
    return stat(path, &about) != 0 ? (file_stamp){0}
                                   : (file_stamp){about.st_mtim.tv_sec, about.st_mtim.tv_nsec,
                                                  about.st_size, about.st_ino};
}

bool filing_is_tiled(const editor *ed) {
    return fp_path_has_extension(ed->file.path.text, ".tmx") ||
           fp_path_has_extension(ed->file.path.text, ".tmj");
}

/* A link keeps its own name, which is the one with the extension; only the folder is resolved. */
void filing_remember(editor *ed, const char *path) {
    fp_path folder = {""};
    fp_path_beside(path, ".", &folder);
    char *resolved = realpath(folder.text, NULL);
    ed->file.title = path_of(fp_path_name(path));
    path_join(&ed->file.path, resolved != NULL ? resolved : folder.text, ed->file.title.text);
    free(resolved);
    ed->file.stamp = stamp_of(ed->file.path.text);
    preferences_add_recent(&ed->prefs, ed->file.path.text);
}

static void adopt(editor *ed, fp_level *level) {
    editor_settle(ed);
    document_reset(&ed->doc, level);
    ed->file = (open_file){.title = {"untitled"}};
    ed->dialog.kind = DIALOG_NONE;
    editor_show_level(ed);
}

static void report_opened(editor *ed, const fp_message *warning) {
    if (warning->text[0] != '\0') {
        editor_alert(ed, "Opened, with a warning", warning->text);
    }
    editor_tell(ed, "Opened %s.", ed->file.title.text);
}

bool filing_open_first(editor *ed, const char *path, bool is_sample, const fp_overrides *overrides,
                       fp_message *message) {
    fp_level *level = NULL;
    size_t route = 0;
    fp_query query;
    if (!fp_overrides_load(overrides, path, &level, &route, &query, message)) {
        return false;
    }
    adopt(ed, level);
    ed->route = route;
    ed->panes[0].settings = query;
    if (is_sample) {
        ed->file.title = path_of(fp_path_name(path));
        return true;
    }
    filing_remember(ed, path);
    const fp_load_options options = fp_overrides_load_options(overrides);
    snprintf(ed->file.walls.layers, WALL_TEXT_SIZE, "%s",
             options.wall_layers ? options.wall_layers : "");
    snprintf(ed->file.walls.tiles, WALL_TEXT_SIZE, "%s",
             options.wall_tiles ? options.wall_tiles : "");
    ed->file.has_grid = options.has_grid;
    ed->file.grid = options.grid;
    report_opened(ed, message);
    return true;
}

/* The view and the route stay, so that the editor can sit beside another that writes the file. */
static void reload(editor *ed, const wall_choice *walls) {
    open_file *file = &ed->file;
    const fp_load_options options = {.wall_layers = walls->layers[0] ? walls->layers : NULL,
                                     .wall_tiles = walls->tiles[0] ? walls->tiles : NULL,
                                     .has_grid = file->has_grid,
                                     .grid = file->grid};
    fp_level *level = NULL;
    fp_message message = {""};
    file->stamp = stamp_of(file->path.text);
    if (!fp_level_load(file->path.text, &options, &level, &message)) {
        editor_alert(ed, "Cannot reload the file", message.text);
        return;
    }
    editor_close_dialog(ed);
    editor_settle(ed);
    file->walls = *walls;
    document_replace_level(&ed->doc, level);
    document_commit(&ed->doc);
    document_mark_saved(&ed->doc, true);
    editor_tell(ed, "Reloaded %s. %s", file->title.text, message.text);
}

static void open_path(editor *ed, const intent *wanted) {
    fp_level *level = NULL;
    fp_message message = {""};
    if (!fp_level_load(wanted->path.text, NULL, &level, &message)) {
        editor_alert(ed, "Cannot open the file", message.text);
        return;
    }
    adopt(ed, level);
    if (wanted->kind == INTENT_OPEN) {
        filing_remember(ed, wanted->path.text);
        report_opened(ed, &message);
    } else {
        ed->file.title = path_of(fp_path_name(wanted->path.text));
    }
}

void filing_proceed(editor *ed) {
    const intent wanted = ed->waiting;
    ed->waiting.kind = INTENT_NONE;
    if (wanted.kind == INTENT_NEW) {
        fp_level *level = blank_level(wanted.grid, wanted.width, wanted.height);
        ed->doc.out_of_memory |= level == NULL;
        if (level != NULL) {
            adopt(ed, level);
        }
    } else if (wanted.kind == INTENT_OPEN || wanted.kind == INTENT_SAMPLE) {
        open_path(ed, &wanted);
    } else if (wanted.kind == INTENT_RELOAD) {
        reload(ed, &wanted.walls);
    } else if (wanted.kind == INTENT_QUIT) {
        ed->quitting = true;
    }
}

void filing_request(editor *ed, const intent *wanted) {
    if (ed->asking.kind == QUESTION_RECOVER) {
        filing_answer(ed, ANSWER_CANCEL);
    }
    if (ed->dialog.kind == DIALOG_GENERATE) {
        editor_close_dialog(ed);
    }
    editor_settle(ed);
    ed->waiting = *wanted;
    ed->asking.kind = QUESTION_NONE;
    if (!document_is_modified(&ed->doc)) {
        filing_proceed(ed);
        return;
    }
    ed->asking = (question){.kind = QUESTION_UNSAVED,
                            .title = "Save your changes?",
                            .answers = {"Save", "Discard", "Cancel"}};
    fp_message_add(&ed->asking.text, "%s has changes that are not saved.", ed->file.title.text);
}

void filing_open(editor *ed, intent_kind kind, const char *path) {
    filing_request(ed, &(intent){.kind = kind, .path = path_of(path)});
}

double filing_watch(editor *ed) {
    open_file *file = &ed->file;
    if (file->path.text[0] == '\0') {
        return INFINITY;
    }
    if (ed->now < file->checked_at + watch_seconds) {
        return file->checked_at + watch_seconds - ed->now;
    }
    file->checked_at = ed->now;
    const file_stamp stamp = stamp_of(file->path.text);
    if (stamp.inode == 0 || memcmp(&stamp, &file->stamp, sizeof stamp) == 0 ||
        ed->asking.kind != QUESTION_NONE || ed->dialog.kind != DIALOG_NONE ||
        ed->drag.with != NULL) {
        return watch_seconds;
    }
    ed->needs_frame = true;
    if (!document_is_modified(&ed->doc)) {
        reload(ed, &file->walls);
        return watch_seconds;
    }
    file->stamp = stamp;
    ed->asking = (question){.kind = QUESTION_RELOAD,
                            .title = "The file has changed on disk",
                            .answers = {"Reload", NULL, "Keep mine"}};
    fp_message_add(&ed->asking.text, "Reloading %s replaces the changes that you have not saved.",
                   file->title.text);
    return watch_seconds;
}

void filing_offer_recovery(editor *ed) {
    question offer = {.kind = QUESTION_RECOVER,
                      .title = "Recover unsaved work?",
                      .answers = {"Recover", "Discard", "Later"}};
    if (ed->asking.kind == QUESTION_NONE &&
        recovery_find_orphan(&ed->keeper, &offer.path, &offer.origin)) {
        fp_message_add(&offer.text, "Footpath closed with unsaved changes to %s.",
                       offer.origin.text[0] != '\0' ? offer.origin.text : "a new level");
        ed->asking = offer;
    }
}

static void answer_recovery(editor *ed, const question *offer, answer given) {
    fp_level *level = NULL;
    fp_message message = {""};
    if (given == ANSWER_NO) {
        recovery_discard_orphan(&ed->keeper);
        filing_offer_recovery(ed);
    } else if (given == ANSWER_YES && fp_level_load(offer->path.text, NULL, &level, &message)) {
        recovery_adopt_orphan(&ed->keeper);
        adopt(ed, level);
        if (offer->origin.text[0] != '\0') {
            filing_remember(ed, offer->origin.text);
        }
        document_mark_saved(&ed->doc, false);
        editor_tell(ed, "Recovered. The level is not saved yet.");
    } else {
        recovery_leave_orphan(&ed->keeper);
        if (given == ANSWER_YES) {
            editor_alert(ed, "Cannot recover", message.text);
        }
    }
}

void filing_answer(editor *ed, answer given) {
    const question asked = ed->asking;
    ed->asking.kind = QUESTION_NONE;
    if (asked.kind == QUESTION_RECOVER) {
        answer_recovery(ed, &asked, given);
    } else if (asked.kind == QUESTION_UNSAVED) {
        if (given == ANSWER_CANCEL) {
            ed->waiting.kind = INTENT_NONE;
        } else {
            (given == ANSWER_YES ? filing_save : filing_proceed)(ed);
        }
    } else if (asked.kind == QUESTION_OVERWRITE && given == ANSWER_YES) {
        filing_write(ed, asked.path.text);
    } else if (asked.kind == QUESTION_RELOAD && given == ANSWER_YES) {
        reload(ed, &ed->file.walls);
    }
}
