/* Decimal numbers and streams into memory on POSIX. */
#include <platform/strings.h>

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Only this thread's locale changes, so the program that links us is not disturbed. */
static locale_t enter_c_locale(void) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain == (locale_t)0 ? plain : uselocale(plain);
}

static void leave_c_locale(locale_t previous) {
    if (previous != (locale_t)0) {
        freelocale(uselocale(previous));
    }
}

void fp_decimal_print(char *text, size_t size, const char *format, ...) {
    const locale_t previous = enter_c_locale();
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    leave_c_locale(previous);
}

double fp_decimal_read(const char *text, char **end) {
    const locale_t previous = enter_c_locale();
    const double number = strtod(text, end);
    leave_c_locale(previous);
    return number;
}

bool fp_memory_stream_open(fp_memory_stream *stream) {
    *stream = (fp_memory_stream){0};
    stream->out = open_memstream(&stream->bytes, &stream->size);
    return stream->out != NULL;
}

bool fp_memory_stream_close(fp_memory_stream *stream) {
    const bool damaged = ferror(stream->out) != 0;
    const bool whole = fclose(stream->out) == 0 && !damaged && stream->bytes != NULL;
    stream->out = NULL;
    if (!whole) {
        free(stream->bytes);
        *stream = (fp_memory_stream){0};
    }
    return whole;
}
