/* Between Footpath's UTF-8 and errors and those of Windows. */
#ifndef PLATFORM_WINDOWS_WIDE_H
#define PLATFORM_WINDOWS_WIDE_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <platform/files.h>

enum { FP_SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

typedef struct fp_wide_path {
    wchar_t text[sizeof(fp_filepath) + 16];
} fp_wide_path;

/* The absolute path in UTF-16, in a form that may be longer than MAX_PATH. */
fp_io_error fp_widen(const char *path, fp_wide_path *wide);

/* The usual form of a path or a name, in UTF-8 and with forward slashes. */
fp_io_error fp_narrow(const wchar_t *wide, fp_filepath *path);

/* Opens a file or a folder that exists, without keeping any other program from it. */
fp_io_error fp_open_shared(const char *path, DWORD access, HANDLE *handle);

/* For what GetLastError says. Never FP_IO_OK. */
fp_io_error fp_last_error(void);

#endif
