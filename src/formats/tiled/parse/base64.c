#include "tiled/parse/base64.h"

#include <stdio.h>
#include <string.h>

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool fp_base64_decode(const char *text, size_t text_size, uint8_t *bytes, size_t *size) {
    uint32_t bits = 0;
    int bit_count = 0;
    bool padded = false;
    *size = 0;
    for (size_t i = 0; i < text_size; i++) {
        const char *digit = memchr(ALPHABET, text[i], sizeof ALPHABET - 1);
        if (digit && !padded) {
            bits = bits << 6 | (uint32_t)(digit - ALPHABET);
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                bytes[(*size)++] = (uint8_t)(bits >> bit_count);
            }
        } else if (text[i] == '=') {
            padded = true;
        } else if (!text[i] || !strchr(" \t\r\n", text[i])) {
            return false;
        }
    }
    return true;
}

void fp_base64_write(const uint8_t *bytes, size_t size, FILE *out) {
    for (size_t i = 0; i < size; i += 3) {
        uint32_t bits = 0;
        for (size_t j = i; j < i + 3; j++) {
            bits = bits << 8 | (j < size ? bytes[j] : 0U);
        }
        for (size_t j = 0; j < 4; j++) {
            fputc(i + j <= size ? ALPHABET[bits >> (18 - 6 * j) & 63] : '=', out);
        }
    }
}
