#include "level_file/parts/units.h"

#include <formats/json_string.h>
#include <level/edit.h>
#include <string.h>

static bool read_overrides(const fp_level *level, const fp_fields *fields, fp_level_unit *unit) {
    json_t *costs = fp_field(fields, "costs");
    if (costs != NULL && !json_is_object(costs)) {
        return fp_field_refuse(fields, "costs", costs, "an object keyed by character");
    }
    for (void *at = json_object_iter(costs); at; at = json_object_iter_next(costs, at)) {
        const char *kind = json_object_iter_key(at);
        char key[32];
        snprintf(key, sizeof key, "costs[\"%.16s\"]", kind);
        /* A linked level's source may bring more terrain. */
        const bool may_come = level->source != NULL && kind[0] >= ' ' && kind[0] <= '~';
        if (strlen(kind) != 1 || !(may_come || fp_is_declared(level, kind[0]))) {
            return fp_field_fail(fields, key, "\"terrain\" does not declare this character");
        }
        double cost = 0;
        if (!fp_read_cost(fields, key, json_object_iter_value(at), &cost)) {
            return false;
        }
        fp_level_unit_set_override(unit, (uint8_t)kind[0], cost);
    }
    return true;
}

/* A step that is null or left out is forbidden, which the engine calls 0. */
static bool read_factor(const fp_fields *fields, const char *key, double *factor) {
    return fp_field_number(fields, key, 1, FP_MAX_FACTOR, factor) ||
           fp_field_refuse(fields, key, fp_field(fields, key),
                           "from 1 to 1000, or null to forbid it");
}

static bool read_facing(const fp_fields *of_unit, fp_level_unit *unit) {
    static const char *const keys[] = {"veer", "sideways", "reverse", NULL};
    fp_fields fields;
    if (!fp_field_object(of_unit, "facing", "an object like {\"reverse\": 2}", &fields)) {
        return false;
    }
    fp_facing *facing = &unit->facing;
    facing->enabled = fields.object != NULL;
    return !facing->enabled ||
           (read_factor(&fields, "veer", &facing->veer) &&
            read_factor(&fields, "sideways", &facing->sideways) &&
            read_factor(&fields, "reverse", &facing->reverse) &&
            fp_keep_stray_keys(&fields, keys, "veer, sideways and reverse", &unit->facing_extra));
}

static bool read_format_2(const fp_fields *fields, fp_level_unit *unit) {
    bool rotates = true;
    const bool read = read_facing(fields, unit) &&
                      fp_field_integer(fields, "turn_run", 0, FP_MAX_TURN_RUN, &unit->turn_run) &&
                      fp_field_boolean(fields, "rotate_shape", &rotates);
    unit->fixed_shape = !rotates;
    return read;
}

bool fp_read_unit(const fp_level_reader *reader, const json_t *list, size_t index) {
    static const char *const keys[] = {"name", "shape", "turn_cost", "costs", NULL};
    fp_level *level = reader->level;
    fp_list_item item;
    if (!fp_open_item(reader, "unit", list, index, reader->unit_names, &item)) {
        return false;
    }
    /* The first takes the place of the unit that every level begins with. */
    if (index == 0 ? !fp_level_rename(&level->units[0].name, item.name)
                   : fp_level_add_unit(level, item.name) == NULL) {
        return fp_reader_no_memory(reader);
    }
    const fp_fields *fields = &item.fields;
    const json_t *shape = fp_field(fields, "shape");
    fp_level_unit *unit = &level->units[index];
    unit->turns = fp_field(fields, "turn_cost") != NULL;
    return (shape == NULL ||
            fp_field_shape(fields, "shape", shape, fp_map_grid(level->map), unit)) &&
           fp_field_number(fields, "turn_cost", 0, FP_MAX_LENGTH, &unit->turn_cost) &&
           read_overrides(level, fields, unit) &&
           (reader->version < 2 || read_format_2(fields, unit)) &&
           fp_keep_users_keys(fields, FP_KEY_OF_UNIT, reader->version, keys, &unit->extra);
}

static void put_shape(FILE *out, const fp_level_unit *unit) {
    fp_put_key(out, FP_SAME_LINE, "shape");
    if (unit->shape_name[0] != '\0') {
        fp_json_put_string(out, unit->shape_name);
        return;
    }
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_shape_offsets(&unit->shape, offsets, FP_MAX_SHAPE_CELLS);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%s[%d, %d]", i == 0 ? "[" : FP_SAME_LINE, offsets[i].a, offsets[i].b);
    }
    fputc(']', out);
}

static bool put_facing(const fp_level_writer *writer, const fp_level_unit *unit) {
    if (!unit->facing.enabled) {
        return true;
    }
    fp_put_key(writer->out, FP_SAME_LINE, "facing");
    fp_put_cost(writer->out, "{", "veer", unit->facing.veer);
    fp_put_cost(writer->out, FP_SAME_LINE, "sideways", unit->facing.sideways);
    fp_put_cost(writer->out, FP_SAME_LINE, "reverse", unit->facing.reverse);
    return fp_close_object(writer, unit->facing_extra);
}

bool fp_put_unit(const fp_level_writer *writer, size_t index) {
    const fp_level_unit *unit = &writer->level->units[index];
    FILE *out = writer->out;
    fp_put_text(out, "{", "name", unit->name);
    put_shape(out, unit);
    if (unit->turns) {
        fp_put_number(out, FP_SAME_LINE, "turn_cost", unit->turn_cost);
    }
    for (size_t i = 0; i < unit->override_count; i++) {
        const char kind[] = {(char)unit->overrides[i].kind, '\0'};
        fp_put_cost(out, i == 0 ? ", \"costs\": {" : FP_SAME_LINE, kind, unit->overrides[i].cost);
    }
    fputs(unit->override_count > 0 ? "}" : "", out);
    if (!put_facing(writer, unit)) {
        return false;
    }
    if (unit->turn_run != 0) {
        fp_put_number(out, FP_SAME_LINE, "turn_run", unit->turn_run);
    }
    fputs(unit->fixed_shape ? ", \"rotate_shape\": false" : "", out);
    return fp_close_item(writer, FP_KEY_OF_UNIT, unit->extra);
}
