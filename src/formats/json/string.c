#include <formats/json_string.h>
#include <level/words.h>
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

void fp_json_put_key(FILE *out, const char *joint, const char *key) {
    fputs(joint, out);
    fp_json_put_string(out, key);
    fputs(": ", out);
}

void fp_json_put_text(FILE *out, const char *joint, const char *key, const char *text) {
    fp_json_put_key(out, joint, key);
    fp_json_put_string(out, text);
}

void fp_json_put_number(FILE *out, const char *joint, const char *key, double number) {
    fp_json_put_key(out, joint, key);
    fputs(fp_number_format(number, 17).text, out);
}

void fp_json_put_cell(FILE *out, const char *joint, const char *key, fp_cell cell) {
    fp_json_put_key(out, joint, key);
    fprintf(out, "[%d, %d]", cell.x, cell.y);
}
