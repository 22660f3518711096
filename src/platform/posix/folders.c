#include <platform/folders.h>

#include <dirent.h>
#include <errno.h>
#include <platform/files.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool fp_folder_exists(const char *path) {
    return fp_file_stamp_of(path).kind == FP_FILE_FOLDER;
}

fp_io_error fp_folder_list(const char *folder, fp_entry_fn *visit, void *context) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return errno;
    }
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && !visit(context, name)) {
            break;
        }
    }
    closedir(listing);
    return FP_IO_OK;
}

static fp_io_error make_one(const char *folder) {
    const int error = mkdir(folder, S_IRWXU) == 0 ? FP_IO_OK : errno;
    return fp_folder_exists(folder) ? FP_IO_OK : error == EEXIST ? ENOTDIR : error;
}

fp_io_error fp_folder_make(const char *folder) {
    fp_path path;
    if (!fp_path_join(&path, folder, "")) {
        return FP_IO_LONG_PATH;
    }
    fp_io_error error = folder[0] == '\0' ? ENOENT : FP_IO_OK;
    for (size_t i = 1; error == FP_IO_OK && path.text[i] != '\0'; i++) {
        if (path.text[i] == '/') {
            path.text[i] = '\0';
            error = make_one(path.text);
            path.text[i] = '/';
        }
    }
    return error;
}

fp_io_error fp_folder_make_unique(const char *parent, fp_path *made) {
    fp_path path;
    if (!fp_path_join(&path, parent, "XXXXXX")) {
        return FP_IO_LONG_PATH;
    }
    if (mkdtemp(path.text) == NULL) {
        return errno;
    }
    *made = path;
    return FP_IO_OK;
}

static bool remove_entry(void *context, const char *name) {
    const fp_path *folder = context;
    fp_path path;
    if (fp_path_join(&path, folder->text, name)) {
        unlink(path.text);
    }
    return true;
}

fp_io_error fp_folder_remove(const char *folder) {
    fp_path path = fp_path_of(folder);
    const fp_io_error error = fp_folder_list(folder, remove_entry, &path);
    return error != FP_IO_OK || rmdir(folder) == 0 ? error : errno;
}

/* By the XDG rules, a variable that is empty or relative counts as unset. */
static const char *folder_variable(const char *name) {
    const char *value = getenv(name);
    return value != NULL && fp_path_is_absolute(value) ? value : NULL;
}

/* Preferences and recovery copies share the data folder, where users of 0.1.0 have them. */
fp_io_error fp_folder_of_user(fp_user_folder which, fp_path *folder) {
    const char *data = which == FP_USER_HOME ? NULL : folder_variable("XDG_DATA_HOME");
    const char *home = folder_variable("HOME");
    if (data == NULL && home == NULL) {
        return FP_IO_NO_HOME;
    }
    const bool fits = data != NULL            ? fp_path_join(folder, data, "footpath")
                      : which == FP_USER_HOME ? fp_path_join(folder, "", home)
                                              : fp_path_join(folder, home, ".local/share/footpath");
    return fits ? FP_IO_OK : FP_IO_LONG_PATH;
}
