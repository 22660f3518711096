/* A positive error is an errno value or, from FIRST_OF_WINDOWS on, a code that has none. */
#include <platform/error.h>

#include "windows/wide.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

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
