#include "level_file/reader.h"

#include <level/message.h>
#include <stdio.h>
#include <string.h>

bool fp_reader_no_memory(const fp_level_reader *reader) {
    return fp_fail_memory(reader->top.message, reader->top.path);
}

bool fp_open_object(const fp_level_reader *reader, const char *noun, const json_t *list,
                    size_t index, fp_fields *fields) {
    *fields = reader->top;
    fields->object = json_array_get(list, index);
    snprintf(fields->place, sizeof fields->place, "%ss[%zu]", noun, index);
    return json_is_object(fields->object) ||
           fp_field_refuse(fields, "", fields->object, "an object");
}

bool fp_open_item(const fp_level_reader *reader, const char *noun, const json_t *list, size_t index,
                  json_t *names, fp_list_item *item) {
    const fp_fields *fields = &item->fields;
    snprintf(item->default_name, sizeof item->default_name, "%s %zu", noun, index + 1);
    item->name = index == 0 ? noun : item->default_name;
    if (!fp_open_object(reader, noun, list, index, &item->fields) ||
        !fp_field_string(fields, "name", &item->name)) {
        return false;
    }
    const json_t *earlier = json_object_get(names, item->name);
    if (earlier != NULL) {
        return fp_field_fail(fields, "name", "duplicate: %ss[%d] is also named \"%.60s\"", noun,
                             (int)json_integer_value(earlier), item->name);
    }
    return json_object_set_new(names, item->name, json_integer((json_int_t)index)) == 0 ||
           fp_reader_no_memory(reader);
}

bool fp_is_declared(const fp_level *level, char kind) {
    return kind == FP_FLOOR || kind == FP_WALL || fp_level_terrain(level, (uint8_t)kind) != NULL;
}

bool fp_read_cost(const fp_fields *fields, const char *key, const json_t *value, double *cost) {
    *cost = json_is_null(value) ? FP_IMPASSABLE : json_number_value(value);
    return json_is_null(value) || (*cost >= FP_MIN_COST && *cost <= FP_MAX_COST) ||
           fp_field_refuse(fields, key, value, "from 0.01 to 1000, or null for impassable");
}

bool fp_read_cell(const fp_fields *fields, const char *key, const json_t *value,
                  const fp_level *level, fp_cell *cell) {
    if (!fp_json_pair(value, &cell->x, &cell->y)) {
        return fp_field_refuse(fields, key, value, "a cell, [x, y]");
    }
    /* A linked level's cells are held against its source once that has been read. */
    if (level->source != NULL) {
        return (cell->x >= 0 && cell->y >= 0 && cell->x < FP_MAX_SIDE && cell->y < FP_MAX_SIDE) ||
               fp_field_fail(fields, key, "[%d, %d] is off the map", cell->x, cell->y);
    }
    const fp_map *map = level->map;
    return fp_map_contains(map, *cell) ||
           fp_field_fail(fields, key, "[%d, %d] is off the map, which is %dx%d", cell->x, cell->y,
                         fp_map_width(map), fp_map_height(map));
}

bool fp_read_unit_name(const fp_level_reader *reader, const fp_fields *fields, const char *key,
                       const json_t *value, size_t *unit) {
    const char *name = json_string_value(value);
    if (name == NULL) {
        return fp_field_refuse(fields, key, value, "text in quotes");
    }
    /* A level that lists no units has one all the same. */
    const json_t *index = json_object_get(reader->unit_names, name);
    *unit = (size_t)json_integer_value(index);
    return index != NULL || strcmp(name, reader->level->units[0].name) == 0 ||
           fp_field_fail(fields, key, "unknown unit \"%.60s\"", name);
}

bool fp_keep_stray_keys(const fp_fields *fields, const char *const *known, const char *choices,
                        char **extra) {
    if (!fp_fields_keep_unknown(fields, known, extra)) {
        return false;
    }
    if (*extra != NULL) {
        fp_field_warn(fields, json_object_iter_key(json_object_iter(fields->object)),
                      "this key is kept but has no effect; the keys here are %s", choices);
    }
    return true;
}
