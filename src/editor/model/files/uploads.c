#include "files/uploads.h"

#include "files/opening.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/source.h"

#include <formats/format.h>
#include <level/message.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Takes the first of the names. False when there are no more. */
static bool next_name(const char **names, fp_filepath *name) {
    const int length = (int)strcspn(*names, "/");
    snprintf(name->text, sizeof name->text, "%.*s", length, *names);
    *names += length + ((*names)[length] == '/');
    return length > 0;
}

static bool has_name(const char *names, const char *wanted) {
    fp_filepath name;
    bool found = false;
    while (!found && next_name(&names, &name)) {
        found = strcmp(name.text, wanted) == 0;
    }
    return found;
}

/* A map comes with files that have a map's extension and are none, such as a player's scene or
 * RPG Maker's Tilesets.json. Those count only when they come without a map. */
static intent intent_for(const char *folder, const char *names) {
    intent of_all = {0};
    intent of_maps = {0};
    for (fp_filepath name, path; next_name(&names, &name);) {
        add_to_intent(&of_all, name.text);
        if (merit_of(name.text) != A_MAP ||
            (fp_filepath_join(&path, folder, name.text) && fp_file_is_map(path.text))) {
            add_to_intent(&of_maps, name.text);
        }
    }
    return merit_of(of_maps.path.text) == A_MAP ? of_maps : of_all;
}

static void move_beside(const char *path, const char *folder, const char *names) {
    fp_filepath name;
    fp_filepath from;
    fp_filepath to;
    while (next_name(&names, &name)) {
        /* A file that cannot be moved is reported as missing again. */
        if (fp_filepath_join(&from, folder, name.text) &&
            fp_filepath_beside(path, name.text, &to)) {
            (void)rename(from.text, to.text);
        }
    }
}

/* The editor then reacts as the desktop's does when these files change on disk. */
static void add_to_open_map(editor *ed, const char *folder, const char *names) {
    const bool has_source = ed->doc.level->source != NULL;
    move_beside(has_source ? ed->imported.path.text : ed->file.path.text, folder, names);
    if (ed->prompt.kind == PROMPT_ALERT) {
        ed->prompt.kind = PROMPT_NONE;
    }
    ed->uploads = (page_uploads){0};
    ed->file.checked_at = -INFINITY;
    watch_file(ed);
    if (has_source && ed->imported.state == FP_SOURCE_WHOLE) {
        editor_tell(ed, "Read %s with the files that you gave.", source_name(ed));
    }
}

/* A map that is given again replaces the open one's cells, and keeps its legend, routes and
 * tilesets. A level file that is given again is opened afresh. */
static bool are_for_open_map(const editor *ed, const char *names, const char *best) {
    if (strcmp(best, ed->file.title.text) == 0 && fp_file_exists(ed->file.path.text)) {
        return !ed->file.is_level;
    }
    if (ed->doc.level->source == NULL) {
        return false;
    }
    bool any = false;
    for (size_t i = 0; i < ed->imported.files.count; i++) {
        const char *name = fp_filepath_name(ed->imported.files.items[i].path);
        any |= merit_of(best) == A_MAP ? strcmp(name, best) == 0 : has_name(names, name);
    }
    return any;
}

static bool are_for_unopened(const page_uploads *uploads, const char *names, const char *best) {
    fp_filepath name;
    bool any = false;
    while (merit_of(best) != A_MAP && next_name(&names, &name)) {
        any |= has_name(uploads->missing.text, name.text);
    }
    return any || has_name(uploads->missing.text, best);
}

void receive_files(editor *ed, const char *folder, const char *names) {
    intent wanted = intent_for(folder, names);
    const fp_filepath best = wanted.path;
    fp_filepath path = ed->uploads.unopened;
    if (are_for_unopened(&ed->uploads, names, best.text)) {
        move_beside(path.text, folder, names);
    } else if (ed->job.task == NULL && are_for_open_map(ed, names, best.text)) {
        add_to_open_map(ed, folder, names);
        return;
    } else {
        fp_filepath_join(&path, folder, best.text);
    }
    ed->uploads.missing.text[0] = '\0';
    wanted.path = path;
    request_intent(ed, &wanted);
}

void receive_source(editor *ed, const char *folder, const char *names) {
    const bool has_same = has_name(names, source_name(ed));
    const fp_filepath best = intent_for(folder, names).path;
    if (ed->doc.level->source == NULL || ed->job.task != NULL ||
        has_name(names, ed->file.title.text)) {
        receive_files(ed, folder, names);
        return;
    }
    add_to_open_map(ed, folder, names);
    fp_filepath path;
    if (!has_same && fp_filepath_beside(ed->imported.path.text, best.text, &path)) {
        relink_level(ed, path.text);
    }
}

static fp_filepath missing_among(const fp_file_list *files) {
    fp_filepath missing = {""};
    for (size_t i = 0; i < files->count; i++) {
        const char *name = fp_filepath_name(files->items[i].path);
        fp_filepath longer;
        if (files->items[i].stamp.kind == FP_FILE_MISSING && !has_name(missing.text, name) &&
            fp_filepath_join(&longer, missing.text, name)) {
            missing = longer;
        }
    }
    return missing;
}

static void ask_for(editor *ed, const char *names) {
    fp_message text = {"A page sees only the files that it is given. Drop the rest here, or choose "
                       "them with Open. Missing"};
    fp_filepath name;
    for (const char *mark = ":"; next_name(&names, &name); mark = ",") {
        fp_message_add(&text, "%s %s", mark, name.text);
    }
    editor_alert(ed, "The map needs more files", text.text);
}

bool ask_for_unopened(editor *ed, const char *path, const fp_file_list *files, const char *cause) {
    const fp_filepath missing = missing_among(files);
    const char *names = missing.text;
    fp_filepath name;
    bool is_cause = false;
    while (next_name(&names, &name)) {
        is_cause |= strstr(cause, name.text) != NULL;
    }
    if (!is_cause || !fp_file_exists(path)) {
        return false;
    }
    ed->uploads.unopened = fp_filepath_of(path);
    ed->uploads.missing = missing;
    ask_for(ed, missing.text);
    return true;
}

void ask_for_missing(editor *ed) {
    const source_map *map = &ed->imported;
    /* A banner already reports a missing source. */
    const bool is_told = map->state == FP_SOURCE_MISSING && ed->file.is_linked;
    const fp_filepath missing = is_told ? (fp_filepath){""} : missing_among(&map->files);
    if (strcmp(missing.text, ed->uploads.told.text) == 0 || !editor_is_idle(ed)) {
        return;
    }
    ed->uploads.told = missing;
    if (missing.text[0] != '\0') {
        ask_for(ed, missing.text);
    }
}

/* Removes each occurrence of `folder` from the text, with the `depth` folder names after it. */
static void hide_folder(char *text, const char *folder, int depth) {
    for (char *at = strstr(text, folder); at != NULL; at = strstr(at, folder)) {
        const char *name = at + strlen(folder);
        for (int i = 0; i < depth && strchr(name, '/') != NULL; i++) {
            name = strchr(name, '/') + 1;
        }
        memmove(at, name, strlen(name) + 1);
    }
}

static void keep_latest_of_each_name(preferences *prefs) {
    size_t kept = 0;
    for (size_t i = 0; i < prefs->recent_count; i++) {
        const char *name = fp_filepath_name(prefs->recent[i].text);
        size_t same = 0;
        while (same < kept && strcmp(fp_filepath_name(prefs->recent[same].text), name) != 0) {
            same++;
        }
        if (same == kept) {
            prefs->recent[kept++] = prefs->recent[i];
        }
    }
    prefs->recent_count = kept;
}

void hide_page_folders(editor *ed) {
    fp_message *const texts[] = {&ed->prompt.text, &ed->notice.text, &ed->imported.remark,
                                 &ed->imported.other_warnings, &ed->imported.art.warning};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        hide_folder(texts[i]->text, ed->host.page->levels_folder, 1);
        hide_folder(texts[i]->text, ed->host.page->exports_folder, 0);
    }
    keep_latest_of_each_name(&ed->prefs);
}
