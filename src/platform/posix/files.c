/* Files and folders on POSIX. */
#include <platform/files.h>

#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const char *fp_io_error_text(fp_io_error error) {
    switch (error) {
    case FP_IO_MEMORY:
        return strerror(ENOMEM);
    case FP_IO_LONG_PATH:
        return strerror(ENAMETOOLONG);
    case FP_IO_NOT_A_FILE:
        return "it is not a regular file";
    case FP_IO_TOO_LARGE:
        return "it is too large";
    case FP_IO_ABANDONED:
        return "it was abandoned";
    case FP_IO_LOCKED:
        return "it is in use";
    case FP_IO_NO_HOME:
        return "HOME is not set to an absolute path";
    default:
        return strerror(error);
    }
}

bool fp_is_separator(char character) {
    return character == '/';
}

size_t fp_root_length(const char *path) {
    return path[0] == '/' ? 1 : 0;
}

fp_filepath fp_listed_name(const char *path) {
    return fp_filepath_of(fp_filepath_name(path));
}

fp_filepath fp_file_listed_path(const char *path) {
    return fp_filepath_of(path);
}

enum { MOST_SYMLINKS = 40, MOST_DRAFT_NAMES = 1000 };

fp_io_error fp_file_open(const char *path, FILE **in) {
    *in = fopen(path, "rbe");
    return *in == NULL ? errno : FP_IO_OK;
}

uint64_t fp_stream_size(FILE *in) {
    struct stat status;
    return fstat(fileno(in), &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size
                                                                      : 0;
}

/* The new bytes go to a draft beside the target, and are renamed over it once they are on disk. */
typedef struct draft {
    fp_filepath target, path;
    bool target_exists;
    struct stat old;
    int descriptor;
} draft;

/* Not realpath, which gives up on a symlink whose target is yet to be made. */
static fp_io_error find_target(draft *file, const char *path) {
    if (!fp_filepath_join(&file->target, "", path)) {
        return FP_IO_LONG_PATH;
    }
    for (int hops = 0; hops < MOST_SYMLINKS; hops++) {
        file->target_exists = lstat(file->target.text, &file->old) == 0;
        if (!file->target_exists) {
            return errno == ENOENT ? FP_IO_OK : errno;
        }
        if (!S_ISLNK(file->old.st_mode)) {
            return S_ISREG(file->old.st_mode) ? FP_IO_OK : FP_IO_NOT_A_FILE;
        }
        fp_filepath pointed = {""};
        if (readlink(file->target.text, pointed.text, sizeof pointed.text - 1) < 0) {
            return errno;
        }
        if (!fp_filepath_beside(file->target.text, pointed.text, &file->target)) {
            return FP_IO_LONG_PATH;
        }
    }
    return ELOOP;
}

/* Not mkstemp, which would hide a new file from those whom the umask lets read it. */
static fp_io_error create_draft(draft *file) {
    /* A rename would replace a read-only file without complaint. */
    if (file->target_exists && faccessat(AT_FDCWD, file->target.text, W_OK, AT_EACCESS) != 0) {
        return errno;
    }
    fp_io_error error = EEXIST;
    for (int attempt = 0; error == EEXIST && attempt < MOST_DRAFT_NAMES; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".footpath-%ld-%d.tmp", (long)getpid(), attempt);
        if (!fp_filepath_beside(file->target.text, name, &file->path)) {
            return FP_IO_LONG_PATH;
        }
        file->descriptor = open(file->path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                file->target_exists ? 0600 : 0666);
        error = file->descriptor < 0 ? errno : FP_IO_OK;
    }
    return error;
}

static bool keep_permissions(const draft *file) {
    if (!file->target_exists) {
        return true;
    }
    /* Only root may give a file away, and only a member may give it to a group. */
    const bool owned = fchown(file->descriptor, file->old.st_uid, file->old.st_gid) == 0 ||
                       fchown(file->descriptor, (uid_t)-1, file->old.st_gid) == 0;
    return fchmod(file->descriptor, file->old.st_mode & (owned ? 07777 : 0777)) == 0;
}

/* Closes the draft, whatever happens. */
static fp_io_error write_draft(const draft *file, const fp_replacement *replacement) {
    FILE *out = keep_permissions(file) ? fdopen(file->descriptor, "wb") : NULL;
    if (out == NULL) {
        const fp_io_error error = errno;
        close(file->descriptor);
        return error;
    }
    errno = 0;
    fp_io_error error = replacement->fill(replacement->context, out) ? FP_IO_OK : FP_IO_ABANDONED;
    if (error == FP_IO_OK && (fflush(out) != 0 || ferror(out) || fsync(file->descriptor) != 0)) {
        error = errno == 0 ? EIO : errno;
    }
    return fclose(out) != 0 && error == FP_IO_OK ? errno : error;
}

/* Makes the rename outlast a power cut. The file is whole either way, so failure is no error. */
static void sync_folder(const char *path) {
    const int folder = open(fp_filepath_folder(path).text, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static fp_io_error commit_draft(const draft *file, const fp_replacement *replacement) {
    if (replacement->confirm != NULL && !replacement->confirm(replacement->context)) {
        return FP_IO_ABANDONED;
    }
    if (rename(file->path.text, file->target.text) != 0) {
        return errno;
    }
    sync_folder(file->target.text);
    return FP_IO_OK;
}

fp_io_error fp_file_replace(const char *path, const fp_replacement *replacement) {
    draft file = {.descriptor = -1};
    fp_io_error error = find_target(&file, path);
    if (error == FP_IO_OK) {
        error = create_draft(&file);
    }
    if (error != FP_IO_OK) {
        return error;
    }
    error = write_draft(&file, replacement);
    if (error == FP_IO_OK) {
        error = commit_draft(&file, replacement);
    }
    if (error != FP_IO_OK) {
        unlink(file.path.text);
    }
    return error;
}

static int64_t nanoseconds(struct timespec time) {
    /* Unsigned, so that a date past 2262 wraps and does not overflow. */
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

fp_io_error fp_file_inspect(const char *path, fp_file_stamp *stamp) {
    struct stat status;
    if (stat(path, &status) != 0) {
        *stamp = (fp_file_stamp){0};
        return errno;
    }
    *stamp = (fp_file_stamp){.kind = S_ISREG(status.st_mode)   ? FP_FILE_REGULAR
                                     : S_ISDIR(status.st_mode) ? FP_FILE_FOLDER
                                                               : FP_FILE_OTHER,
                             .size = (uint64_t)status.st_size,
                             .modified_ns = nanoseconds(status.st_mtim),
                             .changed_ns = nanoseconds(status.st_ctim),
                             .device = status.st_dev,
                             .identity = status.st_ino};
    return FP_IO_OK;
}

fp_io_error fp_file_real_path(const char *path, fp_filepath *real) {
    char *resolved = realpath(path, NULL);
    if (resolved == NULL) {
        return errno;
    }
    const bool fits = fp_filepath_join(real, "", resolved);
    free(resolved);
    return fits ? FP_IO_OK : FP_IO_LONG_PATH;
}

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
    fp_filepath path;
    if (!fp_filepath_join(&path, folder, "")) {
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

fp_io_error fp_folder_make_unique(const char *parent, fp_filepath *made) {
    fp_filepath path;
    if (!fp_filepath_join(&path, parent, "XXXXXX")) {
        return FP_IO_LONG_PATH;
    }
    if (mkdtemp(path.text) == NULL) {
        return errno;
    }
    *made = path;
    return FP_IO_OK;
}

static bool remove_entry(void *context, const char *name) {
    const fp_filepath *folder = context;
    fp_filepath path;
    if (fp_filepath_join(&path, folder->text, name)) {
        unlink(path.text);
    }
    return true;
}

fp_io_error fp_folder_remove(const char *folder) {
    fp_filepath path = fp_filepath_of(folder);
    const fp_io_error error = fp_folder_list(folder, remove_entry, &path);
    return error != FP_IO_OK || rmdir(folder) == 0 ? error : errno;
}

/* By the XDG rules, a variable that is empty or relative counts as unset. */
static const char *folder_variable(const char *name) {
    const char *value = getenv(name);
    return value != NULL && fp_filepath_is_absolute(value) ? value : NULL;
}

/* Preferences and recovery copies share the data folder. */
fp_io_error fp_folder_of_user(fp_user_folder which, fp_filepath *folder) {
    const char *data = which == FP_USER_HOME ? NULL : folder_variable("XDG_DATA_HOME");
    const char *home = folder_variable("HOME");
    if (data == NULL && home == NULL) {
        return FP_IO_NO_HOME;
    }
    const bool fits = data != NULL ? fp_filepath_join(folder, data, "footpath")
                      : which == FP_USER_HOME
                          ? fp_filepath_join(folder, "", home)
                          : fp_filepath_join(folder, home, ".local/share/footpath");
    return fits ? FP_IO_OK : FP_IO_LONG_PATH;
}

struct fp_folder_lock {
    int descriptor;
};

/* An flock on the folder itself. In a page it always succeeds, since no other tab sees the folder.
 */
fp_io_error fp_folder_lock_acquire(const char *folder, fp_folder_lock **lock) {
    fp_folder_lock *made = malloc(sizeof *made);
    if (made == NULL) {
        return FP_IO_MEMORY;
    }
    made->descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (made->descriptor < 0 || flock(made->descriptor, LOCK_EX | LOCK_NB) != 0) {
        const int error = errno;
        fp_folder_lock_release(made);
        return error == EWOULDBLOCK ? FP_IO_LOCKED : error;
    }
    *lock = made;
    return FP_IO_OK;
}

void fp_folder_lock_release(fp_folder_lock *lock) {
    if (lock != NULL && lock->descriptor >= 0) {
        close(lock->descriptor);
    }
    free(lock);
}
