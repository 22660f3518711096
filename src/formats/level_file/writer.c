#include "level_file/writer.h"

#include "json/text.h"

#include <formats/json_string.h>
#include <level/message.h>
#include <stdlib.h>
#include <string.h>

void fp_put_key(FILE *out, const char *joint, const char *key) {
    fputs(joint, out);
    fp_json_put_string(out, key);
    fputs(": ", out);
}

void fp_put_text(FILE *out, const char *joint, const char *key, const char *text) {
    fp_put_key(out, joint, key);
    fp_json_put_string(out, text);
}

/* A value that has no word is written so that the save refuses it. */
void fp_put_word(FILE *out, const char *joint, const char *key, fp_vocabulary words, int value) {
    const char *word = fp_word(words, value);
    fp_put_text(out, joint, key, word == NULL ? "" : word);
}

void fp_put_number(FILE *out, const char *joint, const char *key, double number) {
    fp_put_key(out, joint, key);
    fputs(fp_number_format(number, 17).text, out);
}

void fp_put_cost(FILE *out, const char *joint, const char *key, double cost) {
    fp_put_key(out, joint, key);
    fputs(cost == FP_IMPASSABLE ? "null" : fp_number_format(cost, 17).text, out);
}

void fp_put_cell(FILE *out, const char *joint, const char *key, fp_cell cell) {
    fp_put_key(out, joint, key);
    fprintf(out, "[%d, %d]", cell.x, cell.y);
}

static bool put_member(FILE *out, const char *joint, const char *key, const json_t *value) {
    char *line = fp_json_line(value);
    if (line == NULL) {
        return false;
    }
    fp_put_key(out, joint, key);
    fputs(line, out);
    free(line);
    return true;
}

bool fp_put_members(FILE *out, const char *joint, json_t *object) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        if (!put_member(out, joint, json_object_iter_key(at), json_object_iter_value(at))) {
            return false;
        }
    }
    return true;
}

static bool parse_extra(const fp_level_writer *writer, const char *extra, json_t **object) {
    *object = NULL;
    if (extra == NULL) {
        return true;
    }
    const fp_source source = {.path = writer->path, .bytes = extra, .size = strlen(extra)};
    *object = fp_json_parse(&source, writer->message);
    return *object != NULL;
}

bool fp_parse_users_keys(const fp_level_writer *writer, fp_key_owner owner, const char *extra,
                         json_t **object) {
    return parse_extra(writer, extra, object) &&
           (fp_rename_users_keys(*object, owner, writer->version) ||
            fp_fail_memory(writer->message, writer->path));
}

/* Takes over `keys`, which is NULL or an object. */
static bool close_with(const fp_level_writer *writer, json_t *keys) {
    const bool written = fp_put_members(writer->out, FP_SAME_LINE, keys);
    json_decref(keys);
    fputc('}', writer->out);
    return written || fp_fail_memory(writer->message, writer->path);
}

bool fp_close_object(const fp_level_writer *writer, const char *extra) {
    json_t *keys = NULL;
    return parse_extra(writer, extra, &keys) && close_with(writer, keys);
}

bool fp_close_item(const fp_level_writer *writer, fp_key_owner owner, const char *extra) {
    json_t *keys = NULL;
    const bool parsed = fp_parse_users_keys(writer, owner, extra, &keys);
    return close_with(writer, keys) && parsed;
}
