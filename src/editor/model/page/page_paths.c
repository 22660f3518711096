#include "page/page_paths.h"

#include "imports/following.h"

#include <level/edit.h>

#include <string.h>

bool is_given_file(const page_host *page, const char *path) {
    return strncmp(path, page->levels_folder, strlen(page->levels_folder)) == 0;
}

/* Takes out each `folder`, with `depth` folders within it. */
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
        const char *name = fp_path_name(prefs->recent[i].text);
        size_t same = 0;
        while (same < kept && strcmp(fp_path_name(prefs->recent[same].text), name) != 0) {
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
                                 &ed->imported.art.warning};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        hide_folder(texts[i]->text, ed->host.page->levels_folder, 1);
        hide_folder(texts[i]->text, ed->host.page->exports_folder, 0);
    }
    keep_latest_of_each_name(&ed->prefs);
}

void recall_source_name(const editor *ed, fp_level *recovered, const char *origin) {
    fp_level_source *source = recovered->source;
    if (ed->host.page == NULL || source == NULL) {
        return;
    }
    fp_opened saved = {0};
    fp_message ignored = {""};
    const bool has_name = open_with_source(origin, NULL, &saved, &ignored) &&
                          saved.level->source != NULL &&
                          strcmp(saved.level->source->path, source->path) == 0;
    if (!has_name || !fp_level_rename(&source->file, saved.level->source->file)) {
        source->file[0] = '\0';
    }
    fp_opened_free(&saved);
}
