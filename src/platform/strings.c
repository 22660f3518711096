#include <platform/strings.h>

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

char *fp_string_copy(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy == NULL ? NULL : memcpy(copy, text, size);
}

size_t fp_string_length(const char *text, size_t most) {
    const char *end = memchr(text, '\0', most);
    return end == NULL ? most : (size_t)(end - text);
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

int fp_compare_caseless_n(const char *first, const char *second, size_t most) {
    for (size_t i = 0; i < most; i++) {
        const int difference = lower(first[i]) - lower(second[i]);
        if (difference != 0 || first[i] == '\0') {
            return difference;
        }
    }
    return 0;
}

int fp_compare_caseless(const char *first, const char *second) {
    return fp_compare_caseless_n(first, second, SIZE_MAX);
}
