/* What the readers of a level's parts share. */
#ifndef FORMATS_LEVEL_FILE_READER_H
#define FORMATS_LEVEL_FILE_READER_H

#include "common/source.h"
#include "json/fields.h"

typedef struct fp_level_reader {
    const fp_source *source;
    fp_fields top;
    int version;
    fp_level *level;
    json_t *unit_names, *route_names; /* each name's index, so that a look-up is not a scan */
} fp_level_reader;

/* A unit or a route, as far as they are alike. */
typedef struct fp_list_item {
    fp_fields fields;
    const char *name;
    char default_name[32];
} fp_list_item;

bool fp_reader_no_memory(const fp_level_reader *reader);

/* The fields of an object in a list, whose place is like routes[2]. */
bool fp_open_object(const fp_level_reader *reader, const char *noun, const json_t *list,
                    size_t index, fp_fields *fields);

/* The same with a name, which is added to `names` and must be new there. */
bool fp_open_item(const fp_level_reader *reader, const char *noun, const json_t *list, size_t index,
                  json_t *names, fp_list_item *item);

bool fp_is_declared(const fp_level *level, char kind);

/* In these, `key` is for the message. */
bool fp_read_cost(const fp_fields *fields, const char *key, const json_t *value, double *cost);
bool fp_read_cell(const fp_fields *fields, const char *key, const json_t *value,
                  const fp_level *level, fp_cell *cell);
bool fp_read_unit_name(const fp_level_reader *reader, const fp_fields *fields, const char *key,
                       const json_t *value, size_t *unit);

/* fp_fields_keep_unknown with a warning, where an unknown key is likelier a slip than a note. */
bool fp_keep_stray_keys(const fp_fields *fields, const char *const *known, const char *choices,
                        char **extra);

#endif
