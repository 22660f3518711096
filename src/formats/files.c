#include "files.h"

#include "message.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_PIPE_BUFFER = 1 << 16, MOST_LINKS = 40, MOST_DRAFT_NAMES = 1000 };

const char *fp_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash == NULL ? path : slash + 1;
}

bool fp_file_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path);
    const size_t tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

bool fp_file_beside(const char *path, const char *name, fp_path *beside) {
    const int folder = name[0] == '/' ? 0 : (int)(fp_file_name(path) - path);
    fp_path joined;
    const int length = snprintf(joined.text, sizeof joined.text, "%.*s%s", folder, path, name);
    if (length < 0 || (size_t)length >= sizeof joined.text) {
        errno = ENAMETOOLONG;
        return false;
    }
    *beside = joined;
    return true;
}

/* Returns 0 or an errno. A pipe has no size to trust, so the limit is checked while reading too. */
static int read_whole(FILE *in, char **bytes, size_t *size) {
    struct stat status;
    if (fstat(fileno(in), &status) != 0) {
        return errno;
    }
    if (status.st_size > (off_t)FP_MAX_FILE_SIZE) {
        return EFBIG;
    }
    size_t capacity = status.st_size > 0 ? (size_t)status.st_size + 1 : FIRST_PIPE_BUFFER;
    for (;;) {
        char *grown = realloc(*bytes, capacity);
        if (grown == NULL) {
            return ENOMEM;
        }
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, in);
        if (*size < capacity) {
            grown[*size] = '\0';
            return ferror(in) ? errno : 0;
        }
        if (*size > FP_MAX_FILE_SIZE) {
            return EFBIG;
        }
        capacity = capacity < FP_MAX_FILE_SIZE / 2 ? capacity * 2 : FP_MAX_FILE_SIZE + 1;
    }
}

bool fp_file_read(const char *path, char **bytes, size_t *size, fp_message *message) {
    FILE *in = fopen(path, "rbe");
    if (in == NULL) {
        return fp_fail(message, "%s: cannot open: %s", path, strerror(errno));
    }
    char *read = NULL;
    size_t count = 0;
    const int error = read_whole(in, &read, &count);
    fclose(in);
    if (error == 0) {
        *bytes = read;
        *size = count;
        return true;
    }
    free(read);
    if (error == EFBIG) {
        return fp_fail(message, "%s: the file is larger than the limit of %zu MiB", path,
                       FP_MAX_FILE_SIZE >> 20);
    }
    return error == ENOMEM ? fp_fail_memory(message, path)
                           : fp_fail(message, "%s: cannot read: %s", path, strerror(error));
}

/* A save writes a draft beside the target and renames it over the target once it is on disk. */
typedef struct Save {
    const char *path;
    fp_path target, draft;
    bool exists;
    struct stat old;
    fp_message *message;
} Save;

static bool fail_save(const Save *save, int error) {
    return fp_fail(save->message, "%s: cannot save: %s", save->path, strerror(error));
}

/* Not realpath, which gives up on a link whose target is yet to be made. */
static bool find_target(Save *save) {
    if (!fp_file_beside("", save->path, &save->target)) {
        return false;
    }
    for (int links = 0; links < MOST_LINKS; links++) {
        save->exists = lstat(save->target.text, &save->old) == 0;
        if (!save->exists || !S_ISLNK(save->old.st_mode)) {
            return save->exists || errno == ENOENT;
        }
        fp_path link = {""};
        if (readlink(save->target.text, link.text, sizeof link.text - 1) < 0 ||
            !fp_file_beside(save->target.text, link.text, &save->target)) {
            return false;
        }
    }
    errno = ELOOP;
    return false;
}

/* Not mkstemp, which would hide a new file from those whom the umask lets read it. */
static int create_draft(Save *save) {
    for (int attempt = 0; attempt < MOST_DRAFT_NAMES; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".footpath-%ld-%d.tmp", (long)getpid(), attempt);
        if (!fp_file_beside(save->target.text, name, &save->draft)) {
            return -1;
        }
        const int file = open(save->draft.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                              save->exists ? 0600 : 0666);
        if (file >= 0 || errno != EEXIST) {
            return file;
        }
    }
    return -1;
}

static bool keep_permissions(const Save *save, int file) {
    if (!save->exists) {
        return true;
    }
    /* Only root may give a file away, and only a member may give it to a group. */
    const bool owned = fchown(file, save->old.st_uid, save->old.st_gid) == 0 ||
                       fchown(file, (uid_t)-1, save->old.st_gid) == 0;
    return fchmod(file, save->old.st_mode & (owned ? 07777 : 0777)) == 0;
}

/* Closes the file, whatever happens. */
static bool write_draft(const Save *save, int file, fp_fill_fn *fill, void *context) {
    FILE *out = keep_permissions(save, file) ? fdopen(file, "wb") : NULL;
    if (out == NULL) {
        fail_save(save, errno);
        close(file);
        return false;
    }
    errno = 0;
    bool written = fill(context, out, save->message);
    if (written && (fflush(out) != 0 || ferror(out) || fsync(file) != 0)) {
        written = fail_save(save, errno == 0 ? EIO : errno);
    }
    if (fclose(out) != 0 && written) {
        written = fail_save(save, errno);
    }
    return written;
}

/* Makes the rename outlast a power cut. The file is whole either way, so failure is no error. */
static void sync_folder(const char *path) {
    fp_path folder;
    const int file =
        fp_file_beside(path, ".", &folder) ? open(folder.text, O_RDONLY | O_CLOEXEC) : -1;
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

bool fp_file_replace(const char *path, fp_fill_fn *fill, void *context, fp_message *message) {
    Save save = {.path = path, .message = message};
    message->text[0] = '\0';
    if (!find_target(&save)) {
        return fail_save(&save, errno);
    }
    if (save.exists && !S_ISREG(save.old.st_mode)) {
        return fp_fail(message, "%s: cannot save: it is not a regular file", path);
    }
    /* A rename would replace a read-only file without complaint. */
    if (save.exists && faccessat(AT_FDCWD, save.target.text, W_OK, AT_EACCESS) != 0) {
        return fail_save(&save, errno);
    }
    const int file = create_draft(&save);
    if (file < 0) {
        return fail_save(&save, errno);
    }
    const bool saved = write_draft(&save, file, fill, context) &&
                       (rename(save.draft.text, save.target.text) == 0 || fail_save(&save, errno));
    if (saved) {
        sync_folder(save.target.text);
    } else {
        unlink(save.draft.text);
    }
    return saved;
}
