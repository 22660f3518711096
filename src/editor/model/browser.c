#include "browser.h"

#include "growth.h"
#include "preferences.h"
#include <formats/format.h>
#include <level/message.h>

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static void forget_entries(browser *files) {
    while (files->count > 0) {
        free(files->entries[--files->count].name);
    }
}

void browser_free(browser *files) {
    forget_entries(files);
    free(files->entries);
    files->entries = NULL;
    files->capacity = 0;
}

static int compare_entries(const void *first, const void *second) {
    const browser_entry *a = first;
    const browser_entry *b = second;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder
                                        : strcasecmp(a->name, b->name);
}

static bool add_entry(browser *files, const char *name) {
    fp_path path;
    path_join(&path, files->folder.text, name);
    const bool folder = is_folder(path.text);
    const bool wanted = files->extension == NULL ? fp_format_of(name) != NULL
                                                 : fp_path_has_extension(name, files->extension);
    if (name[0] == '.' || !(folder || wanted)) {
        return true;
    }
    browser_entry *entries =
        grown(files->entries, &files->capacity, files->count + 1, sizeof *entries);
    if (entries == NULL) {
        return false;
    }
    files->entries = entries;
    entries[files->count] = (browser_entry){strdup(name), folder};
    return entries[files->count].name != NULL && ++files->count > 0;
}

bool browser_enter(browser *files, const char *folder) {
    char *resolved = realpath(folder, NULL);
    DIR *listing = resolved == NULL ? NULL : opendir(resolved);
    if (listing == NULL) {
        fp_fail(&files->problem, "%s: %s", folder, strerror(errno));
        free(resolved);
        return false;
    }
    files->folder = path_of(resolved);
    files->problem.text[0] = '\0';
    free(resolved);
    forget_entries(files);
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        if (!add_entry(files, entry->d_name)) {
            fp_fail_memory(&files->problem, files->folder.text);
        }
    }
    closedir(listing);
    if (files->count > 0) {
        qsort(files->entries, files->count, sizeof *files->entries, compare_entries);
    }
    return true;
}

fp_path browser_target(const browser *files) {
    const char *name = files->name.text;
    const char *home = getenv("HOME");
    fp_path path;
    if (strncmp(name, "~/", 2) == 0 && home != NULL) {
        path_join(&path, home, name + 2);
    } else {
        path_join(&path, name[0] == '/' ? "" : files->folder.text, name);
    }
    return path;
}
