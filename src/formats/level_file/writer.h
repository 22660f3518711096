/* What the writers of a level's parts share. */
#ifndef FORMATS_LEVEL_FILE_WRITER_H
#define FORMATS_LEVEL_FILE_WRITER_H

#include "level_file/version.h"

#include <formats/saving.h>

#define FP_NEXT_LINE ",\n  "
#define FP_SAME_LINE ", "

typedef struct fp_level_writer {
    FILE *out;
    const fp_level *level;
    int version;
    const char *path;
    fp_save *save;
    fp_message *message;
} fp_level_writer;

/* Each writes `joint`, which is what comes before the key, and then the member. */
void fp_put_key(FILE *out, const char *joint, const char *key);
void fp_put_text(FILE *out, const char *joint, const char *key, const char *text);
void fp_put_word(FILE *out, const char *joint, const char *key, fp_vocabulary words, int value);
void fp_put_number(FILE *out, const char *joint, const char *key, double number);
void fp_put_cost(FILE *out, const char *joint, const char *key, double cost);
void fp_put_cell(FILE *out, const char *joint, const char *key, fp_cell cell);

/* False when out of memory. `object` may be NULL. */
bool fp_put_members(FILE *out, const char *joint, json_t *object);

/* An `extra` as an object or NULL, with the names that its keys have in the writer's version. The
 * caller releases it, after a failure too. */
bool fp_parse_users_keys(const fp_level_writer *writer, fp_key_owner owner, const char *extra,
                         json_t **object);

/* Ends an object that has a member already, with the keys that this version does not know. */
bool fp_close_object(const fp_level_writer *writer, const char *extra);

/* The same for a unit or a route, whose keys depend on the version. */
bool fp_close_item(const fp_level_writer *writer, fp_key_owner owner, const char *extra);

#endif
