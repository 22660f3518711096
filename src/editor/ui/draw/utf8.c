#include "utf8.h"

#include <stdbool.h>

static bool continues_a_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

uint32_t utf8_decode(const char *text, size_t length, size_t *at) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t first = (uint8_t)text[(*at)++];
    if (first < 0x80) {
        return first;
    }
    const int following = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
    uint32_t code = first & 0x3FU >> following;
    for (int i = 0; i < following; i++) {
        if (first < 0xC0 || first > 0xF4 || *at == length || !continues_a_character(text[*at])) {
            return NOT_UTF8;
        }
        code = code << 6 | ((uint8_t)text[(*at)++] & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least[following] || code > NOT_UTF8 || surrogate ? NOT_UTF8 : code;
}

size_t next_character(const char *text, size_t at) {
    at += text[at] != '\0';
    while (continues_a_character(text[at])) {
        at++;
    }
    return at;
}

size_t previous_character(const char *text, size_t at) {
    while (at > 0 && continues_a_character(text[--at])) {
    }
    return at;
}
