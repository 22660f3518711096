#include <formats/json_string.h>
#include <stdio.h>
#include <string.h>

void fp_json_put_bytes(FILE *out, const char *bytes, size_t size) {
    fputc('"', out);
    size_t written = 0;
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            fwrite(bytes + written, 1, i - written, out);
            fprintf(out, byte < ' ' ? "\\u%04x" : "\\%c", byte);
            written = i + 1;
        }
    }
    fwrite(bytes + written, 1, size - written, out);
    fputc('"', out);
}

void fp_json_put_string(FILE *out, const char *text) {
    fp_json_put_bytes(out, text, strlen(text));
}
