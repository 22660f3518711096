#include "posix.h"
#include "glob.h"

#define WIN32_LEAN_AND_MEAN
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { MOST_MATCHES = 1024, LONGEST_PATH = 1024 };

#undef fclose

static struct {
    fp_memory_stream stream;
    char **bytes;
    size_t *size;
} memory; /* NOLINT(*-non-const-global-variables): fclose is given only the stream. */

FILE *open_memstream(char **bytes, size_t *size) {
    memory.bytes = bytes;
    memory.size = size;
    return fp_memory_stream_open(&memory.stream) ? memory.stream.out : NULL;
}

int close_stream(FILE *stream) {
    if (stream != memory.stream.out) {
        return fclose(stream);
    }
    const bool whole = fp_memory_stream_close(&memory.stream);
    *memory.bytes = memory.stream.bytes;
    *memory.size = memory.stream.size;
    return whole ? 0 : EOF;
}

/* Not _mktemp, which has 26 names for each process id, and Wine's ids repeat. */
char *mkdtemp(char *pattern) {
    char *digits = pattern + strlen(pattern) - 6;
    for (unsigned number = GetTickCount();; number++) {
        snprintf(digits, 7, "%06x", number & 0xFFFFFF);
        if (CreateDirectoryA(pattern, NULL)) {
            return pattern;
        }
        if (GetLastError() != ERROR_ALREADY_EXISTS) {
            return NULL;
        }
    }
}

int setenv(const char *name, const char *value, int overwrite) {
    return overwrite || getenv(name) == NULL ? _putenv_s(name, value) : 0;
}

int unsetenv(const char *name) {
    return _putenv_s(name, "");
}

int link(const char *target, const char *path) {
    return CreateHardLinkA(path, target, NULL) ? 0 : -1;
}

int glob(const char *pattern, int flags, const void *on_error, glob_t *found) {
    (void)flags;
    (void)on_error;
    *found = (glob_t){0, calloc(MOST_MATCHES + 1, sizeof(char *))};
    const char *slash = strrchr(pattern, '/');
    const int folder = slash == NULL ? 0 : (int)(slash + 1 - pattern);
    WIN32_FIND_DATAA entry;
    HANDLE listing = FindFirstFileA(pattern, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        return GLOB_NOMATCH;
    }
    do {
        char path[LONGEST_PATH];
        snprintf(path, sizeof path, "%.*s%s", folder, pattern, entry.cFileName);
        if (entry.cFileName[0] != '.' || pattern[folder] == '.') {
            found->gl_pathv[found->gl_pathc++] = _strdup(path);
        }
    } while (found->gl_pathc < MOST_MATCHES && FindNextFileA(listing, &entry));
    FindClose(listing);
    return found->gl_pathc > 0 ? 0 : GLOB_NOMATCH;
}

void globfree(glob_t *found) {
    while (found->gl_pathc > 0) {
        free(found->gl_pathv[--found->gl_pathc]);
    }
    free(found->gl_pathv);
}
