/* Decimal numbers and streams into memory on Windows. */
#include <platform/strings.h>

#include "windows/wide.h"

#include <locale.h>
#include <platform/files.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The C library that MinGW links has no locale for one thread, so the locale's decimal sign is
 * exchanged for a point in the text. */

enum { LONGEST_NUMBER = 1024 };

static char decimal_sign(void) {
    return localeconv()->decimal_point[0];
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

void fp_decimal_print(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    const char sign = decimal_sign();
    for (size_t i = 1; i < size && text[i - 1] != '\0'; i++) {
        if (text[i] == sign && is_digit(text[i - 1]) && is_digit(text[i + 1])) {
            text[i] = '.';
        }
    }
}

double fp_decimal_read(const char *text, char **end) {
    const char sign = decimal_sign();
    if (sign == '.') {
        return strtod(text, end);
    }
    char local[LONGEST_NUMBER] = "";
    for (size_t i = 0; i + 1 < sizeof local && text[i] != '\0' && text[i] != sign; i++) {
        local[i] = (char)(text[i] == '.' ? sign : text[i]);
    }
    char *local_end = NULL;
    const double number = strtod(local, &local_end);
    if (end != NULL) {
        /* strchr drops the const, as strtod does. */
        *end = strchr(text, text[0]) + (local_end - local);
    }
    return number;
}

/* Windows has no stream into memory. A file marked as temporary stays in the system's cache. */

bool fp_memory_stream_open(fp_memory_stream *stream) {
    *stream = (fp_memory_stream){0};
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH];
    if (GetTempPathW(ARRAYSIZE(folder), folder) != 0 && GetTempFileNameW(folder, L"fp", 0, path)) {
        /* T is for temporary, and D deletes it when it is closed. */
        stream->out = _wfopen(path, L"w+bTD");
        if (stream->out == NULL) {
            DeleteFileW(path);
        }
    }
    return stream->out != NULL;
}

bool fp_memory_stream_close(fp_memory_stream *stream) {
    FILE *file = stream->out;
    *stream = (fp_memory_stream){0};
    const bool whole =
        fflush(file) == 0 && !ferror(file) && fseek(file, 0, SEEK_SET) == 0 &&
        fp_stream_read(file, SIZE_MAX - 1, &stream->bytes, &stream->size) == FP_IO_OK;
    fclose(file);
    return whole;
}
