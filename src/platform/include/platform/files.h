/* Files and folders: their paths as UTF-8 text, reading, replacing whole or not at all, listing and
 * locking. The fp_filepath_ functions never look at the disk. */
#ifndef PLATFORM_FILES_H
#define PLATFORM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Why a call failed: one of the values below, or a positive number that is the system's own. */
typedef int fp_io_error;

enum {
    FP_IO_OK = 0,
    FP_IO_MEMORY = -1,
    FP_IO_LONG_PATH = -2,
    FP_IO_NOT_A_FILE = -3,
    FP_IO_TOO_LARGE = -4,
    FP_IO_ABANDONED = -5,
    FP_IO_LOCKED = -6,
    FP_IO_NO_HOME = -7
};

/* The cause, without a full stop. Use it before the next call. */
const char *fp_io_error_text(fp_io_error error);

typedef struct fp_filepath {
    char text[4096];
} fp_filepath;

/* Empty if the text is too long. */
fp_filepath fp_filepath_of(const char *text);

bool fp_filepath_is_absolute(const char *path);

/* The part after the last separator. */
const char *fp_filepath_name(const char *path);

/* The name's last dot and what follows it; the end of the path if there is none. */
const char *fp_filepath_extension(const char *path);

/* `extension` has its dot, and may have two. Letter case does not matter. */
bool fp_filepath_has_extension(const char *path, const char *extension);

/* The folder that holds `path`; "." for a bare name, and for a drive "/", which lists the drives.
 */
fp_filepath fp_filepath_folder(const char *path);

/* `name` within `folder`, which may be empty. False, and an empty result, if it is too long. In
 * both functions the result may be one of the arguments. */
bool fp_filepath_join(fp_filepath *joined, const char *folder, const char *name);

/* What `name`, which may be absolute, means from the folder that holds `path`. False, and no
 * change, if it is too long. */
bool fp_filepath_beside(const char *path, const char *name, fp_filepath *beside);

/* For reading, as bytes. The caller closes the stream. */
fp_io_error fp_file_open(const char *path, FILE **in);

/* Both give the bytes with a NUL after them, which the caller frees, or FP_IO_TOO_LARGE if there
 * are more than `limit`. */
fp_io_error fp_stream_read(FILE *in, size_t limit, char **bytes, size_t *size);
fp_io_error fp_file_read(const char *path, size_t limit, char **bytes, size_t *size);

/* Either function returns false to abandon the new file. */
typedef struct fp_replacement {
    bool (*fill)(void *context, FILE *out); /* may leave errors of the stream unchecked */
    bool (*confirm)(void *context);         /* just before the old file goes; may be NULL */
    void *context;
} fp_replacement;

/* Makes or replaces the file. Follows a symlink and keeps the permissions. After any error, such as
 * FP_IO_ABANDONED, the folder is as it was. */
fp_io_error fp_file_replace(const char *path, const fp_replacement *replacement);

typedef enum fp_file_kind {
    FP_FILE_MISSING,
    FP_FILE_REGULAR,
    FP_FILE_FOLDER,
    FP_FILE_OTHER
} fp_file_kind;

/* What a path leads to at one moment, through any symlinks. All zeros if it leads to nothing. */
typedef struct fp_file_stamp {
    fp_file_kind kind;
    uint64_t size;
    int64_t modified_ns; /* a program can set this, */
    int64_t changed_ns;  /* but not this */
    uint64_t device, identity;
    uint8_t long_id[16]; /* only on Windows, where ReFS gives several files one identity */
} fp_file_stamp;

/* Sets the stamp even if it fails. */
fp_io_error fp_file_inspect(const char *path, fp_file_stamp *stamp);
fp_file_stamp fp_file_stamp_of(const char *path);
bool fp_file_stamps_equal(const fp_file_stamp *first, const fp_file_stamp *second);

/* Whether both are of one file that exists, changed or not. */
bool fp_file_stamps_same_file(const fp_file_stamp *first, const fp_file_stamp *second);

/* Of any kind, a folder too. */
bool fp_file_exists(const char *path);

/* Whether both lead to one file that exists, under whatever names and symlinks. */
bool fp_file_same(const char *first, const char *second);

/* The absolute path of something that exists, with every symlink resolved. */
fp_io_error fp_file_real_path(const char *path, fp_filepath *real);

/* Where a path has many spellings, the one that would also do on other systems: absolute, with
 * forward slashes, and each name in the letter case of the disk. Follows no symlink. On POSIX,
 * `path`.
 */
fp_filepath fp_file_listed_path(const char *path);

/* Resolves only the folder, so the file need not exist and a symlink keeps its own name. Gives the
 * path as it is if the folder cannot be resolved. */
fp_filepath fp_file_absolute_path(const char *path);

bool fp_folder_exists(const char *path);

/* Returns false to end the listing. */
typedef bool fp_entry_fn(void *context, const char *name);

/* Visits each name but "." and "..", in no order. After an error it has visited none. */
fp_io_error fp_folder_list(const char *folder, fp_entry_fn *visit, void *context);

/* Makes the folder and those above it that are missing, for this user alone. */
fp_io_error fp_folder_make(const char *folder);

/* Makes a folder with a name of its own in `parent`, which exists. */
fp_io_error fp_folder_make_unique(const char *parent, fp_filepath *made);

/* Removes the folder and the files in it. Fails if it holds another folder. */
fp_io_error fp_folder_remove(const char *folder);

/* Held until it is released or the process ends, however that happens. */
typedef struct fp_folder_lock fp_folder_lock;

/* Does not wait: gives FP_IO_LOCKED if the folder has a lock, even one of this process. */
fp_io_error fp_folder_lock_acquire(const char *folder, fp_folder_lock **lock);

/* Takes NULL, and the lock of a folder that has been removed. */
void fp_folder_lock_release(fp_folder_lock *lock);

typedef enum fp_user_folder {
    FP_USER_HOME,
    FP_USER_CONFIG, /* Footpath's preferences */
    FP_USER_STATE   /* Footpath's recovery copies, in a folder within it */
} fp_user_folder;

/* Does not make the folder. */
fp_io_error fp_folder_of_user(fp_user_folder which, fp_filepath *folder);

#endif
