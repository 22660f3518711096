#include "level_file/parts/links.h"

#include <formats/json_string.h>

/* `units` has room for FP_MAX_UNITS. */
static bool read_units(const fp_level_reader *reader, const fp_fields *fields, size_t *units,
                       fp_link *link) {
    json_t *names = NULL;
    if (!fp_field_list(fields, "units", FP_MAX_UNITS, &names)) {
        return false;
    }
    link->units = names == NULL ? NULL : units;
    link->unit_count = json_array_size(names);
    for (size_t i = 0; i < link->unit_count; i++) {
        char place[32];
        snprintf(place, sizeof place, "units[%zu]", i);
        if (!fp_read_unit_name(reader, fields, place, json_array_get(names, i), &units[i])) {
            return false;
        }
    }
    return true;
}

bool fp_read_link(const fp_level_reader *reader, const json_t *list, size_t index) {
    static const char *const keys[] = {"from", "to", "cost", "two_way", "units", NULL};
    fp_level *level = reader->level;
    fp_fields fields;
    fp_link link = {.units = NULL};
    size_t units[FP_MAX_UNITS];
    return fp_open_object(reader, "link", list, index, &fields) &&
           fp_read_cell(&fields, "from", fp_field(&fields, "from"), level, &link.from) &&
           fp_read_cell(&fields, "to", fp_field(&fields, "to"), level, &link.to) &&
           (fp_field(&fields, "cost") != NULL ||
            fp_field_refuse(&fields, "cost", NULL, "a number from 0 to 1000000")) &&
           fp_field_number(&fields, "cost", 0, FP_MAX_LENGTH, &link.cost) &&
           fp_field_boolean(&fields, "two_way", &link.two_way) &&
           read_units(reader, &fields, units, &link) &&
           (fp_level_add_link(level, &link) || fp_reader_no_memory(reader)) &&
           fp_fields_keep_unknown(&fields, keys, &level->link_extras[index]);
}

bool fp_put_link(const fp_level_writer *writer, size_t index) {
    const fp_level *level = writer->level;
    const fp_link *link = &level->links[index];
    FILE *out = writer->out;
    fp_put_cell(out, "{", "from", link->from);
    fp_put_cell(out, FP_SAME_LINE, "to", link->to);
    fp_put_number(out, FP_SAME_LINE, "cost", link->cost);
    fputs(link->two_way ? ", \"two_way\": true" : "", out);
    if (link->units != NULL) {
        fputs(", \"units\": [", out);
        for (size_t i = 0; i < link->unit_count; i++) {
            fputs(i == 0 ? "" : FP_SAME_LINE, out);
            fp_json_put_string(out, level->units[link->units[i]].name);
        }
        fputc(']', out);
    }
    return fp_close_object(writer, level->link_extras[index]);
}
