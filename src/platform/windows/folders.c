/* Folders on Windows. */
#include <platform/files.h>

#include "system.h"
#include "windows/wide.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_UNIQUE_NAMES = 1000 };

bool fp_folder_exists(const char *path) {
    return fp_file_stamp_of(path).kind == FP_FILE_FOLDER;
}

static void list_drives(fp_entry_fn *visit, void *context) {
    const DWORD drives = GetLogicalDrives();
    for (char name[] = "A:"; name[0] <= 'Z'; name[0]++) {
        if ((drives >> (name[0] - 'A') & 1) != 0 && !visit(context, name)) {
            return;
        }
    }
}

fp_io_error fp_folder_list(const char *folder, fp_entry_fn *visit, void *context) {
    if (strcmp(folder, "/") == 0) {
        list_drives(visit, context);
        return FP_IO_OK;
    }
    fp_filepath name;
    fp_wide_path pattern;
    fp_io_error error = folder[0] == '\0'                      ? ENOENT
                        : fp_filepath_join(&name, folder, "*") ? fp_widen(name.text, &pattern)
                                                               : FP_IO_LONG_PATH;
    if (error != FP_IO_OK) {
        return error;
    }
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern.text, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        error = fp_last_error();
        /* An empty drive has not even "." to find. */
        return error == ENOENT && fp_folder_exists(folder) ? FP_IO_OK : error;
    }
    /* Explorer never shows what is both, such as the junction "My Documents". */
    const DWORD protected = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
    do {
        if ((entry.dwFileAttributes & protected) != protected &&
            fp_narrow(entry.cFileName, &name) == FP_IO_OK && strcmp(name.text, ".") != 0 &&
            strcmp(name.text, "..") != 0 && !visit(context, name.text)) {
            break;
        }
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return FP_IO_OK;
}

static fp_io_error make_new(const char *folder) {
    fp_wide_path wide;
    const fp_io_error error = fp_widen(folder, &wide);
    return error != FP_IO_OK || CreateDirectoryW(wide.text, NULL) ? error : fp_last_error();
}

/* Only the last error counts: a server's name, at the start of a path, is no folder. */
fp_io_error fp_folder_make(const char *folder) {
    fp_filepath path;
    if (!fp_filepath_join(&path, folder, "")) {
        return FP_IO_LONG_PATH;
    }
    fp_io_error error = ENOENT;
    for (size_t i = fp_root_length(folder); path.text[i] != '\0'; i++) {
        if (fp_is_separator(path.text[i])) {
            path.text[i] = '\0';
            const fp_io_error last = make_new(path.text);
            error = last == EEXIST && !fp_folder_exists(path.text) ? ENOTDIR
                    : error == ENOTDIR                             ? error
                                                                   : last;
            path.text[i] = '/';
        }
    }
    return fp_folder_exists(folder) ? FP_IO_OK : error;
}

fp_io_error fp_folder_make_unique(const char *parent, fp_filepath *made) {
    fp_io_error error = EEXIST;
    fp_filepath path;
    for (int attempt = 0; error == EEXIST && attempt < MOST_UNIQUE_NAMES; attempt++) {
        char name[32];
        snprintf(name, sizeof name, "%lu-%d", GetCurrentProcessId(), attempt);
        error = fp_filepath_join(&path, parent, name) ? make_new(path.text) : FP_IO_LONG_PATH;
    }
    if (error == FP_IO_OK) {
        *made = path;
    }
    return error;
}

static bool remove_entry(void *context, const char *name) {
    const fp_filepath *folder = context;
    fp_filepath path;
    fp_wide_path wide;
    if (fp_filepath_join(&path, folder->text, name) && fp_widen(path.text, &wide) == FP_IO_OK) {
        DeleteFileW(wide.text);
    }
    return true;
}

fp_io_error fp_folder_remove(const char *folder) {
    fp_filepath path = fp_filepath_of(folder);
    fp_wide_path wide;
    fp_io_error error = fp_widen(folder, &wide);
    if (error == FP_IO_OK) {
        error = fp_folder_list(folder, remove_entry, &path);
    }
    return error != FP_IO_OK || RemoveDirectoryW(wide.text) ? error : fp_last_error();
}

struct fp_folder_lock {
    HANDLE event;
};

/* An event that is named after the folder, and exists while a process has it open. To hold the
 * folder itself open would keep files from being renamed into it. */
fp_io_error fp_folder_lock_acquire(const char *folder, fp_folder_lock **lock) {
    fp_file_stamp stamp;
    fp_io_error error = fp_file_inspect(folder, &stamp);
    if (error != FP_IO_OK) {
        return error;
    }
    fp_folder_lock *made = malloc(sizeof *made);
    if (made == NULL) {
        return FP_IO_MEMORY;
    }
    char name[MAX_PATH];
    snprintf(name, sizeof name, "Global\\footpath-%" PRIx64 "-%" PRIx64 "-%.64s", stamp.device,
             stamp.identity, fp_filepath_name(folder));
    SetLastError(ERROR_SUCCESS);
    made->event = CreateEventA(NULL, TRUE, FALSE, name);
    error = fp_last_error();
    if (made->event == NULL || error == EEXIST) {
        fp_folder_lock_release(made);
        return error == EEXIST ? FP_IO_LOCKED : error;
    }
    *lock = made;
    return FP_IO_OK;
}

void fp_folder_lock_release(fp_folder_lock *lock) {
    if (lock != NULL && lock->event != NULL) {
        CloseHandle(lock->event);
    }
    free(lock);
}

/* The preferences hold the window's size and recent files, so they too belong to one machine. */
fp_io_error fp_folder_of_user(fp_user_folder which, fp_filepath *folder) {
    fp_wide_path wide;
    const DWORD length = GetEnvironmentVariableW(
        which == FP_USER_HOME ? L"USERPROFILE" : L"LOCALAPPDATA", wide.text, ARRAYSIZE(wide.text));
    if (length == 0 || length >= ARRAYSIZE(wide.text) || fp_narrow(wide.text, folder) != FP_IO_OK ||
        !fp_filepath_is_absolute(folder->text)) {
        return FP_IO_NO_HOME;
    }
    return which == FP_USER_HOME || fp_filepath_join(folder, folder->text, "Footpath")
               ? FP_IO_OK
               : FP_IO_LONG_PATH;
}
