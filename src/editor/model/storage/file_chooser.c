#include "storage/file_chooser.h"

#include "base/cells.h"

#include <formats/format.h>
#include <formats/source_map.h>
#include <level/message.h>
#include <platform/files.h>
#include <platform/strings.h>

#include <stdio.h>
#include <string.h>

void file_chooser_free(file_chooser *files) {
    while (files->count > 0) {
        free(files->entries[--files->count].name);
    }
    free(files->entries);
    files->entries = NULL;
    files->capacity = 0;
}

static int compare_entries(const void *first, const void *second) {
    const chooser_entry *a = first;
    const chooser_entry *b = second;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder
                                        : fp_compare_caseless(a->name, b->name);
}

static bool add_entry(void *context, const char *name) {
    file_chooser *files = context;
    const bool folder = fp_folder_exists(file_chooser_resolve(files, name).text);
    const bool wanted = files->extension == NULL
                            ? fp_format_of(name) != NULL
                            : fp_filepath_has_extension(name, files->extension);
    if (name[0] == '.' || !(folder || wanted)) {
        return true;
    }
    chooser_entry *entries =
        grown(files->entries, &files->capacity, files->count + 1, sizeof *entries);
    files->entries = entries != NULL ? entries : files->entries;
    if (entries == NULL || (entries[files->count].name = fp_string_copy(name)) == NULL) {
        return fp_fail_memory(&files->problem, files->folder.text);
    }
    entries[files->count++].is_folder = folder;
    return true;
}

bool file_chooser_enter(file_chooser *files, const char *folder) {
    file_chooser entered = {.extension = files->extension, .name = files->name};
    /* Only the folder part of a path is normalised, so append a name and drop it again. */
    fp_filepath_join(&entered.folder, folder, "name");
    entered.folder = fp_filepath_folder(fp_named_path(entered.folder.text).text);
    const fp_io_error error = fp_folder_list(entered.folder.text, add_entry, &entered);
    if (error != FP_IO_OK) {
        return fp_fail(&files->problem, "%s: %s", folder, fp_io_error_text(error));
    }
    if (entered.count > 0) {
        qsort(entered.entries, entered.count, sizeof *entered.entries, compare_entries);
    }
    file_chooser_free(files);
    *files = entered;
    return true;
}

/* Explorer's "Copy as path" puts it in quotes. Empty for any other name. */
static fp_filepath quoted_path(const char *name) {
    const size_t length = strlen(name);
    fp_filepath inside = {""};
    if (length > 2 && name[0] == '"' && name[length - 1] == '"' &&
        fp_filepath_is_absolute(name + 1)) {
        snprintf(inside.text, sizeof inside.text, "%.*s", (int)length - 2, name + 1);
    }
    return inside;
}

fp_filepath file_chooser_resolve(const file_chooser *files, const char *name) {
    fp_filepath path = quoted_path(name);
    if (path.text[0] != '\0') {
        return path;
    }
    if (strncmp(name, "~/", 2) == 0 && fp_folder_of_user(FP_USER_HOME, &path) == FP_IO_OK) {
        fp_filepath_join(&path, path.text, name + 2);
    } else {
        fp_filepath_join(&path, fp_filepath_is_absolute(name) ? "" : files->folder.text, name);
    }
    return path;
}
