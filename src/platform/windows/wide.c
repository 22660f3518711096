#include "windows/wide.h"

#include <errno.h>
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
                             sizeof(fp_path))) {
        return fp_last_error();
    }
    /* Alone, "D:" would mean whichever folder was last used on that drive. */
    if (wcslen(given.text) == 2 && given.text[1] == L':') {
        given.text[2] = L'\\';
    }
    const DWORD length = GetFullPathNameW(given.text, sizeof(fp_path), wide->text, NULL);
    if (length == 0 || length >= sizeof(fp_path)) {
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

fp_io_error fp_narrow(const wchar_t *wide, fp_path *path) {
    const bool is_share = starts_with(wide, long_share);
    wide += is_share ? wcslen(long_share) : starts_with(wide, long_drive) ? wcslen(long_drive) : 0;
    fp_path made = {"//"};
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
