/* A link's first object names its second by id. One pass notes the ids that are named, a second
 * finds their cells, and a third makes the links. */
#include "tiled/objects/links.h"

#include "tiled/parse/fields.h"
#include "tiled/properties.h"

#include <inttypes.h>
#include <level/edit.h>
#include <stdio.h>

typedef struct object_id {
    char text[24];
} object_id;

static object_id id_in(fp_tiled_field field) {
    object_id id;
    snprintf(id.text, sizeof id.text, "%" PRId64, fp_tiled_integer(field, 0, UINT32_MAX, 0));
    return id;
}

/* `ends` has a cell, or null until it is found, for each id that a link names. */
static void note_end(void *ends, const fp_tiled_marker *marker) {
    const fp_tiled_field to = fp_tiled_property(marker->object.node, FP_TILED_LINK_TO);
    if (to.value != NULL && json_object_set_new(ends, id_in(to).text, json_null()) != 0) {
        fp_tiled_out_of_memory(marker->all->map);
    }
}

static void find_end(void *ends, const fp_tiled_marker *marker) {
    const fp_tiled_field own = fp_tiled_member(marker->object.node, "id");
    const object_id id = id_in(own);
    if (own.value != NULL && json_object_get(ends, id.text) != NULL) {
        const fp_cell cell = fp_tiled_marker_cell(marker);
        if (json_object_set_new(ends, id.text, json_pack("[ii]", cell.x, cell.y)) != 0) {
            fp_tiled_out_of_memory(marker->all->map);
        }
    }
}

/* `units` has room for FP_MAX_UNITS. */
static void read_units(const fp_level *level, fp_tiled_node node, size_t *units, fp_link *link) {
    const char *text = fp_tiled_string(fp_tiled_property(node, FP_TILED_LINK_UNITS), "");
    if (text[0] == '\0') {
        return;
    }
    json_t *names = json_loads(text, 0, NULL);
    bool listed = json_is_array(names) && json_array_size(names) <= FP_MAX_UNITS;
    link->units = units;
    for (size_t i = 0; listed && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        units[link->unit_count] =
            name == NULL ? level->unit_count : fp_level_find_unit(level, name);
        listed = units[link->unit_count++] < level->unit_count;
    }
    if (!listed) {
        fp_tiled_fail(node,
                      "\"" FP_TILED_LINK_UNITS "\" must list units of the level, like "
                      "[\"%.60s\"], not %.60s",
                      level->units[0].name, text);
    }
    json_decref(names);
}

static void add_link(void *ends, const fp_tiled_marker *marker) {
    const fp_tiled_node node = marker->object.node;
    const fp_tiled_field to = fp_tiled_property(node, FP_TILED_LINK_TO);
    if (to.value == NULL) {
        return;
    }
    fp_level *level = marker->all->level;
    size_t units[FP_MAX_UNITS];
    fp_link link = {
        .from = fp_tiled_marker_cell(marker),
        .cost = fp_tiled_number(fp_tiled_property(node, FP_TILED_LINK_COST), 0, FP_MAX_LENGTH, 1),
        .two_way = fp_tiled_is_true(fp_tiled_property(node, FP_TILED_TWO_WAY))};
    read_units(level, node, units, &link);
    const object_id id = id_in(to);
    if (json_unpack(json_object_get(ends, id.text), "[ii]", &link.to.x, &link.to.y) != 0) {
        fp_tiled_fail(node, "it links to object %s, which the map does not have", id.text);
    } else if (level->link_count == FP_MAX_LINKS) {
        fp_tiled_fail(node, "past the limit of %d links", FP_MAX_LINKS);
    } else if (!fp_level_add_link(level, &link)) {
        fp_tiled_out_of_memory(node);
    }
}

void fp_tiled_read_links(const fp_tiled_markers *all) {
    json_t *ends = json_object();
    fp_tiled_visit_markers(all, note_end, ends);
    if (json_object_size(ends) > 0) {
        fp_tiled_visit_markers(all, find_end, ends);
        fp_tiled_visit_markers(all, add_link, ends);
    }
    json_decref(ends);
}
