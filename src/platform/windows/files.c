/* Files and their paths on Windows. */
#include <platform/files.h>

#include "system.h"
#include "windows/wide.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>

bool fp_is_separator(char character) {
    return character == '/' || character == '\\';
}

size_t fp_root_length(const char *path) {
    const char letter = (char)(path[0] | ('a' ^ 'A'));
    const size_t drive = letter >= 'a' && letter <= 'z' && path[1] == ':' ? 2 : 0;
    return fp_is_separator(path[drive]) ? drive + 1 : drive;
}

/* A name that ends in a dot may be "..", and one that does not exist may hold a wildcard. */
fp_filepath fp_listed_name(const char *path) {
    fp_filepath name = fp_filepath_of(fp_filepath_name(path));
    fp_wide_path wide;
    WIN32_FIND_DATAW entry;
    if (name.text[0] != '\0' && !fp_filepath_has_extension(path, ".") && fp_file_exists(path) &&
        fp_widen(path, &wide) == FP_IO_OK) {
        HANDLE listing = FindFirstFileW(wide.text, &entry);
        if (listing != INVALID_HANDLE_VALUE) {
            fp_narrow(entry.cFileName, &name);
            FindClose(listing);
        }
    }
    return name;
}

fp_filepath fp_file_listed_path(const char *path) {
    fp_wide_path wide;
    fp_filepath whole;
    if (fp_widen(path, &wide) != FP_IO_OK || fp_narrow(wide.text, &whole) != FP_IO_OK) {
        return fp_filepath_of(path);
    }
    /* "C:/", or the "//" before a server's name. */
    char *rest = whole.text + strcspn(whole.text, "/");
    rest += strspn(rest, "/");
    fp_filepath listed = {""};
    memcpy(listed.text, whole.text, (size_t)(rest - whole.text));
    listed.text[0] = (char)toupper((unsigned char)listed.text[0]);
    while (*rest != '\0') {
        char *end = rest + strcspn(rest, "/");
        rest = end + strspn(end, "/");
        const char after = *end;
        *end = '\0';
        if (!fp_filepath_join(&listed, listed.text, fp_listed_name(whole.text).text)) {
            return fp_filepath_of(path);
        }
        *end = after;
    }
    return listed;
}

enum { MOST_DRAFT_NAMES = 1000, MOST_RENAMES = 10, RENAME_PAUSE_MS = 25 };

/* The stream takes the handle over, even if this fails. */
static fp_io_error stream_of(HANDLE handle, const char *mode, FILE **stream) {
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
    *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (*stream != NULL) {
        return FP_IO_OK;
    }
    if (descriptor < 0) {
        CloseHandle(handle);
    } else {
        _close(descriptor);
    }
    return EMFILE;
}

static fp_file_kind kind_of(HANDLE handle, BY_HANDLE_FILE_INFORMATION *about) {
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, about)) {
        *about = (BY_HANDLE_FILE_INFORMATION){0};
        return FP_FILE_OTHER;
    }
    return about->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FP_FILE_FOLDER : FP_FILE_REGULAR;
}

fp_io_error fp_file_open(const char *path, FILE **in) {
    *in = NULL;
    HANDLE handle = NULL;
    const fp_io_error error = fp_open_shared(path, GENERIC_READ, &handle);
    if (error != FP_IO_OK) {
        return error;
    }
    BY_HANDLE_FILE_INFORMATION about;
    if (kind_of(handle, &about) == FP_FILE_FOLDER) {
        CloseHandle(handle);
        return EISDIR;
    }
    return stream_of(handle, "rb", in);
}

uint64_t fp_stream_size(FILE *in) {
    struct _stat64 status;
    return _fstat64(_fileno(in), &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size
                                                                          : 0;
}

/* The new bytes go to a draft beside the target, and are renamed over it once they are on disk.
 * Not ReplaceFile, which has a moment at which neither file has the name. */
typedef struct draft {
    fp_filepath target;
    fp_wide_path wide_target, path;
    bool target_exists;
    HANDLE handle;
} draft;

static fp_io_error find_target(draft *file, const char *path) {
    fp_file_stamp old;
    fp_io_error error = fp_file_inspect(path, &old);
    file->target_exists = error == FP_IO_OK;
    if (file->target_exists) {
        error =
            old.kind == FP_FILE_REGULAR ? fp_file_real_path(path, &file->target) : FP_IO_NOT_A_FILE;
    } else if (error == ENOENT) {
        error = fp_filepath_join(&file->target, "", path) ? FP_IO_OK : FP_IO_LONG_PATH;
    }
    return error == FP_IO_OK ? fp_widen(file->target.text, &file->wide_target) : error;
}

/* A rename gives one error for a file that is read-only and for one that is in use. This tells them
 * apart. */
static bool is_read_only(const draft *file) {
    HANDLE handle = NULL;
    const fp_io_error error = fp_open_shared(file->target.text, GENERIC_WRITE, &handle);
    if (error == FP_IO_OK) {
        CloseHandle(handle);
    }
    return error == EACCES || GetFileAttributesW(file->wide_target.text) & FILE_ATTRIBUTE_READONLY;
}

static fp_io_error create_draft(draft *file) {
    DWORD attributes = FILE_ATTRIBUTE_NORMAL;
    DWORD rights[1024];
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    if (file->target_exists) {
        DWORD size = 0;
        attributes = GetFileAttributesW(file->wide_target.text) &
                     (FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_ENCRYPTED);
        /* Some file systems have no rights to keep. */
        if (GetFileSecurityW(file->wide_target.text, DACL_SECURITY_INFORMATION, rights,
                             sizeof rights, &size)) {
            security.lpSecurityDescriptor = rights;
        }
    }
    fp_io_error error = EEXIST;
    for (int attempt = 0; error == EEXIST && attempt < MOST_DRAFT_NAMES; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".footpath-%lu-%d.tmp", GetCurrentProcessId(), attempt);
        fp_filepath path;
        error = fp_filepath_beside(file->target.text, name, &path)
                    ? fp_widen(path.text, &file->path)
                    : FP_IO_LONG_PATH;
        if (error == FP_IO_OK) {
            file->handle = CreateFileW(file->path.text, GENERIC_WRITE, FILE_SHARE_READ, &security,
                                       CREATE_NEW, attributes, NULL);
            error = file->handle == INVALID_HANDLE_VALUE ? fp_last_error() : FP_IO_OK;
        }
    }
    return error;
}

/* Closes the draft, whatever happens. */
static fp_io_error write_draft(const draft *file, const fp_replacement *replacement) {
    FILE *out = NULL;
    fp_io_error error = stream_of(file->handle, "wb", &out);
    if (error != FP_IO_OK) {
        return error;
    }
    errno = 0;
    if (!replacement->fill(replacement->context, out)) {
        error = FP_IO_ABANDONED;
    } else if (fflush(out) != 0 || ferror(out)) {
        error = errno == 0 ? EIO : errno;
    } else if (!FlushFileBuffers(file->handle)) {
        error = fp_last_error();
    }
    return fclose(out) != 0 && error == FP_IO_OK ? EIO : error;
}

/* A virus scanner or the indexer may have either file open for a moment. */
static fp_io_error commit_draft(const draft *file, const fp_replacement *replacement) {
    if (replacement->confirm != NULL && !replacement->confirm(replacement->context)) {
        return FP_IO_ABANDONED;
    }
    for (int attempt = 0; attempt < MOST_RENAMES; attempt++) {
        if (MoveFileExW(file->path.text, file->wide_target.text,
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
            return FP_IO_OK;
        }
        const fp_io_error error = fp_last_error();
        if (error != FP_IO_LOCKED && error != EACCES) {
            return error;
        }
        Sleep(RENAME_PAUSE_MS);
    }
    return file->target_exists ? FP_IO_LOCKED : EACCES;
}

fp_io_error fp_file_replace(const char *path, const fp_replacement *replacement) {
    draft file = {0};
    fp_io_error error = find_target(&file, path);
    if (error == FP_IO_OK && file.target_exists && is_read_only(&file)) {
        error = EACCES;
    }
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
        DeleteFileW(file.path.text);
    }
    return error;
}

/* From tenths of a microsecond since 1601. Unsigned, so that a date far off wraps. */
static int64_t nanoseconds(LARGE_INTEGER time) {
    return (int64_t)(((uint64_t)time.QuadPart - 116444736000000000U) * 100);
}

fp_io_error fp_file_inspect(const char *path, fp_file_stamp *stamp) {
    *stamp = (fp_file_stamp){0};
    HANDLE handle = NULL;
    const fp_io_error error = fp_open_shared(path, FILE_READ_ATTRIBUTES, &handle);
    if (error != FP_IO_OK) {
        return error;
    }
    BY_HANDLE_FILE_INFORMATION about;
    FILE_BASIC_INFO times;
    stamp->kind = kind_of(handle, &about);
    stamp->size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
    stamp->device = about.dwVolumeSerialNumber;
    stamp->identity = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow;
    /* FAT has no such id. */
    FILE_ID_INFO id;
    if (GetFileInformationByHandleEx(handle, FileIdInfo, &id, sizeof id)) {
        memcpy(stamp->long_id, &id.FileId, sizeof stamp->long_id);
    }
    if (GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
        stamp->modified_ns = nanoseconds(times.LastWriteTime);
        stamp->changed_ns = nanoseconds(times.ChangeTime);
    }
    CloseHandle(handle);
    return FP_IO_OK;
}

fp_io_error fp_file_real_path(const char *path, fp_filepath *real) {
    /* Above each drive is "/", which fp_folder_list shows as the list of drives. */
    if (fp_filepath_is_absolute(path) &&
        (strcmp(path, "/") == 0 || strcmp(path + fp_root_length(path), "..") == 0)) {
        *real = fp_filepath_of("/");
        return FP_IO_OK;
    }
    HANDLE handle = NULL;
    fp_io_error error = fp_open_shared(path, FILE_READ_ATTRIBUTES, &handle);
    if (error != FP_IO_OK) {
        return error;
    }
    fp_wide_path wide;
    const DWORD length = GetFinalPathNameByHandleW(handle, wide.text, ARRAYSIZE(wide.text), 0);
    CloseHandle(handle);
    /* Some drives, such as RAM disks, cannot say; they have no symlinks either. */
    error = length == 0                      ? fp_widen(path, &wide)
            : length >= ARRAYSIZE(wide.text) ? FP_IO_LONG_PATH
                                             : FP_IO_OK;
    return error == FP_IO_OK ? fp_narrow(wide.text, real) : error;
}
