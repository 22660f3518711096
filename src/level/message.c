/* Messages are always one line of valid UTF-8, since they quote files that may hold anything. */
#include <level/message.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

size_t fp_utf8_length(const char *character) {
    const unsigned char *text = (const unsigned char *)character;
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80) {
        return 1;
    }
    if (text[0] < 0xC0 || text[0] > 0xF4) {
        return 0;
    }
    const size_t length = text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    uint32_t code = text[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

static bool is_control(const unsigned char *text) {
    return text[0] < ' ' || text[0] == 0x7F || (text[0] == 0xC2 && text[1] < 0xA0);
}

/* Formats into a buffer of its own first, so an argument may be the message's own text. */
FP_PRINTF(3, 0)
static void write_at(fp_message *message, size_t used, const char *format, va_list arguments) {
    char raw[FP_MESSAGE_SIZE + 4] = "";
    vsnprintf(raw, sizeof raw, format, arguments);
    const unsigned char *next = (const unsigned char *)raw;
    while (*next != '\0') {
        const size_t length = fp_utf8_length((const char *)next);
        const bool replaced = length == 0 || is_control(next);
        if (used + (replaced ? 1 : length) >= FP_MESSAGE_SIZE) {
            break;
        }
        if (replaced) {
            message->text[used++] = length == 0 ? '?' : ' ';
        } else {
            memcpy(message->text + used, next, length);
            used += length;
        }
        next += length == 0 ? 1 : length;
    }
    message->text[used] = '\0';
}

bool fp_fail(fp_message *message, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_at(message, 0, format, arguments);
    va_end(arguments);
    return false;
}

void fp_message_add(fp_message *message, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fp_message_add_list(message, format, arguments);
    va_end(arguments);
}

void fp_message_add_list(fp_message *message, const char *format, va_list arguments) {
    write_at(message, strlen(message->text), format, arguments);
}

bool fp_succeeded(fp_error error, const char *path, fp_message *message) {
    return error == FP_OK || fp_fail(message, "%s: %s", path, fp_error_text(error));
}

bool fp_fail_memory(fp_message *message, const char *path) {
    return fp_succeeded(FP_ERROR_MEMORY, path, message);
}

fp_character_text fp_character_name(char character) {
    fp_character_text name;
    const bool printable = character >= ' ' && character <= '~';
    snprintf(name.text, sizeof name.text, printable ? "'%c'" : "the byte 0x%02X",
             (unsigned char)character);
    return name;
}
