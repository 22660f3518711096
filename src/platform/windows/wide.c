/* Converts paths to and from UTF-16, and the errors of Windows to ours. */
#include "windows/wide.h"

#include <errno.h>
#include <platform/files.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

/* Windows takes a path of any length only after one of these. */
static const wchar_t long_drive[] = L"\\\\?\\";
static const wchar_t long_share[] = L"\\\\?\\UNC\\";

/* The usual form leaves room in a folder for a name of twelve characters. */
enum { LONGEST_USUAL = MAX_PATH - 13 };

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

fp_io_error fp_widen(const char *path, fp_wide_path *wide) {
    fp_wide_path given = {L""};
    if (path[0] == '\0') {
        return ENOENT;
    }
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text,
                             sizeof(fp_filepath))) {
        return fp_last_error();
    }
    /* Alone, "D:" would mean whichever folder was last used on that drive. */
    if (wcslen(given.text) == 2 && given.text[1] == L':') {
        given.text[2] = L'\\';
    }
    const DWORD length = GetFullPathNameW(given.text, sizeof(fp_filepath), wide->text, NULL);
    if (length == 0 || length >= sizeof(fp_filepath)) {
        return length == 0 ? fp_last_error() : FP_IO_LONG_PATH;
    }
    if (length > LONGEST_USUAL && !starts_with(wide->text, long_drive)) {
        const bool is_share = starts_with(wide->text, L"\\\\");
        const wchar_t *start = is_share ? long_share : long_drive;
        const size_t dropped = is_share ? 2 : 0;
        wmemmove(wide->text + wcslen(start), wide->text + dropped, length + 1 - dropped);
        wmemcpy(wide->text, start, wcslen(start));
    }
    return FP_IO_OK;
}

fp_io_error fp_narrow(const wchar_t *wide, fp_filepath *path) {
    const bool is_share = starts_with(wide, long_share);
    wide += is_share ? wcslen(long_share) : starts_with(wide, long_drive) ? wcslen(long_drive) : 0;
    fp_filepath made = {"//"};
    const int kept = is_share ? 2 : 0;
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, made.text + kept, (int)sizeof made - kept, NULL,
                             NULL)) {
        return FP_IO_LONG_PATH;
    }
    for (char *at = made.text; (at = strchr(at, '\\')) != NULL;) {
        *at = '/';
    }
    *path = made;
    return FP_IO_OK;
}

fp_io_error fp_open_shared(const char *path, DWORD access, HANDLE *handle) {
    fp_wide_path wide;
    const fp_io_error error = fp_widen(path, &wide);
    if (error != FP_IO_OK) {
        return error;
    }
    *handle = CreateFileW(wide.text, access, FP_SHARE_ALL, NULL, OPEN_EXISTING,
                          FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *handle == INVALID_HANDLE_VALUE ? fp_last_error() : FP_IO_OK;
}

/* A positive error is an errno value or, from FIRST_OF_WINDOWS on, a code that has none. */

enum { FIRST_OF_WINDOWS = 1 << 16 };

fp_io_error fp_last_error(void) {
    const DWORD code = GetLastError();
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return FP_IO_LOCKED;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return FP_IO_MEMORY;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return FP_IO_LONG_PATH;
    default:
        return FIRST_OF_WINDOWS + (fp_io_error)(code & 0xFFFF);
    }
}

/* In the user's language. */
static const char *text_of_windows(DWORD code) {
    static _Thread_local char text[768];
    wchar_t wide[256];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, code, 0, wide, ARRAYSIZE(wide), NULL);
    while (length > 0 && (wide[length - 1] == L'.' || wide[length - 1] <= L' ')) {
        wide[--length] = L'\0';
    }
    if (length == 0 || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL)) {
        snprintf(text, sizeof text, "error %lu of Windows", code);
    }
    return text;
}

const char *fp_io_error_text(fp_io_error error) {
    switch (error) {
    case FP_IO_MEMORY:
        return "there is not enough memory";
    case FP_IO_LONG_PATH:
        return "File name too long";
    case FP_IO_NOT_A_FILE:
        return "it is not a regular file";
    case FP_IO_TOO_LARGE:
        return "it is too large";
    case FP_IO_ABANDONED:
        return "it was abandoned";
    case FP_IO_LOCKED:
        return "another program has it open; close it there and try again";
    case FP_IO_NO_HOME:
        return "LOCALAPPDATA or USERPROFILE is not set to an absolute path";
    case FIRST_OF_WINDOWS + ERROR_INVALID_NAME:
        return "on Windows a name cannot hold any of < > : \" | ? *";
    default:
        return error < FIRST_OF_WINDOWS ? strerror(error)
                                        : text_of_windows((DWORD)(error - FIRST_OF_WINDOWS));
    }
}
