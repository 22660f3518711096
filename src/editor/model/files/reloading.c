#include "files/reloading.h"

#include "state/dialog.h"
#include "state/feedback.h"
#include "tools/gesture.h"

#include <level/message.h>

#include <math.h>

static const double watch_seconds = 1;

void remember_file(editor *ed, const char *path, fp_file_stamp stamp) {
    ed->file.path = fp_file_absolute_path(path);
    ed->file.title = fp_path_of(fp_path_name(ed->file.path.text));
    ed->file.stamp = ed->file.seen = stamp;
    preferences_add_recent(&ed->prefs, ed->file.path.text);
}

bool open_file_is_tiled(const editor *ed) {
    return fp_path_has_extension(ed->file.path.text, ".tmx") ||
           fp_path_has_extension(ed->file.path.text, ".tmj");
}

void reload_file(editor *ed, const wall_choice *walls) {
    open_file *file = &ed->file;
    const fp_load_options options = {.wall_layers = walls->layers[0] ? walls->layers : NULL,
                                     .wall_tiles = walls->tiles[0] ? walls->tiles : NULL,
                                     .has_grid = file->has_grid,
                                     .grid = file->grid};
    fp_level *level = NULL;
    fp_message message = {""};
    /* Before reading, so that a change made meanwhile is seen at the next look. */
    file->seen = fp_file_stamp_of(file->path.text);
    if (!fp_level_load(file->path.text, &options, &level, &message)) {
        editor_alert(ed, "Cannot reload the file", message.text);
        ed->prompt.kind = PROMPT_RELOAD_FAILED;
        return;
    }
    if (ed->prompt.kind == PROMPT_RELOAD_FAILED) {
        ed->prompt.kind = PROMPT_NONE;
    }
    editor_close_dialog(ed);
    editor_settle(ed);
    const uint64_t before = history_current_id(&ed->doc.history);
    document_replace_level(&ed->doc, level);
    document_commit(&ed->doc);
    if (history_current_id(&ed->doc.history) != before) {
        file->walls = *walls;
        file->stamp = file->seen;
        document_mark_saved(&ed->doc, true);
        editor_tell(ed, "Reloaded %s. %s", file->title.text, message.text);
    }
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
        reload_file(ed, &file->walls);
        return;
    }
    file->seen = *stamp;
    ed->prompt = (prompt){.kind = PROMPT_RELOAD,
                          .title = "The file has changed on disk",
                          .answers = {"Reload", NULL, "Keep mine"}};
    fp_message_add(&ed->prompt.text, "Reloading %s replaces the changes that you have not saved.",
                   file->title.text);
}

double watch_file(editor *ed) {
    open_file *file = &ed->file;
    if (file->path.text[0] == '\0') {
        return INFINITY;
    }
    if (ed->now < file->checked_at + watch_seconds) {
        return file->checked_at + watch_seconds - ed->now;
    }
    file->checked_at = ed->now;
    const fp_file_stamp stamp = fp_file_stamp_of(file->path.text);
    if (stamp.kind == FP_FILE_MISSING) {
        look_for_deletion(ed);
    } else if (!fp_file_stamps_equal(&stamp, &file->seen) &&
               (editor_is_idle(ed) || ed->prompt.kind == PROMPT_RELOAD_FAILED)) {
        react_to_change(ed, &stamp);
    }
    return watch_seconds;
}
