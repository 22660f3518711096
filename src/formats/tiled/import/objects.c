#include "tiled/import/objects.h"

#include "tiled/parse/cells.h"
#include "tiled/parse/fields.h"

#include <math.h>
#include <string.h>

/* Only this many vertices count, since a template's outline is measured again for each use. */
enum { MAX_VERTICES = 64 };

static fp_tiled_field inherited(const fp_tiled_object *object, const char *key) {
    const fp_tiled_field own = fp_tiled_member(object->node, key);
    json_t *defaults = json_object_get(object->template.json, "object");
    return own.value ? own
                     : fp_tiled_member(fp_tiled_child(object->template, defaults, "object"), key);
}

fp_tiled_object fp_tiled_read_object(fp_tiled_node layer, json_t *json) {
    fp_tiled_object object = {.node = fp_tiled_child(layer, json, "object")};
    object.template = fp_tiled_follow(object.node, "template", "template", false);
    object.node.name = fp_tiled_string(inherited(&object, "name"), NULL);
    return object;
}

static fp_tiled_node tileset_of(const fp_tiled_object *object, fp_tiled_index tilesets) {
    const fp_tiled_field gid = fp_tiled_member(object->node, "gid");
    if (!gid.value) {
        json_t *link = json_object_get(object->template.json, "tileset");
        return fp_tiled_follow(fp_tiled_child(object->template, link, "tileset"), "source",
                               "tileset", false);
    }
    const uint32_t id = (uint32_t)fp_tiled_integer(gid, 0, UINT32_MAX, 0) & FP_TILED_ID_MASK;
    const fp_tiled_entry *entry = fp_tiled_entry_up_to(tilesets, id);
    return entry ? entry->node : fp_tiled_child(object->node, NULL, "tileset");
}

static double tile_extent(fp_tiled_field own, fp_tiled_field of_tileset, int64_t of_map) {
    const double extent =
        fp_tiled_pixels(own) > 0 ? fp_tiled_pixels(own) : fp_tiled_pixels(of_tileset);
    return extent > 0 ? extent : (double)of_map;
}

/* A tile object marks the cell at the bottom of its picture, as a tall sprite stands on it. */
static fp_tiled_point tile_foot(const fp_tiled_object *object, const fp_tiled_layout *layout,
                                fp_tiled_node tileset) {
    static const char *const ALIGNMENTS[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    enum { BOTTOM_LEFT = 7, BOTTOM = 8 };
    size_t alignment = fp_tiled_choice(fp_tiled_member(tileset, "objectalignment"), ALIGNMENTS);
    if (alignment == 0) {
        alignment = layout->orientation == FP_TILED_ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    }
    const size_t halves_right = (alignment - 1) % 3;
    const size_t halves_down = (alignment - 1) / 3;
    const double width = tile_extent(inherited(object, "width"),
                                     fp_tiled_member(tileset, "tilewidth"), layout->tile_width);
    const double height = tile_extent(inherited(object, "height"),
                                      fp_tiled_member(tileset, "tileheight"), layout->tile_height);
    return (fp_tiled_point){width * (1 - (double)halves_right) / 2,
                            height * (2 - (double)halves_down) / 2 -
                                fmin(height, (double)layout->tile_height) / 2};
}

/* Reads one number of "x,y x,y". */
static double next_coordinate(fp_tiled_field points, const char **at) {
    const size_t length = strcspn(*at, ", ");
    json_t *number = json_stringn_nocheck(*at, length);
    if (!number) {
        fp_tiled_out_of_memory(points.owner);
    }
    points.value = number;
    const double coordinate = fp_tiled_pixels(points);
    json_decref(number);
    *at += length + strspn(*at + length, ", ");
    return coordinate;
}

static size_t read_vertices(const fp_tiled_object *object, fp_tiled_point *vertices) {
    size_t count = 0;
    const fp_tiled_field points = inherited(object, "points");
    for (const char *at = fp_tiled_string(points, ""); *at && count < MAX_VERTICES; count++) {
        vertices[count].x = next_coordinate(points, &at);
        vertices[count].y = next_coordinate(points, &at);
    }
    const fp_tiled_field polygon = inherited(object, "polygon");
    const fp_tiled_field list = polygon.value ? polygon : inherited(object, "polyline");
    for (; count < json_array_size(list.value) && count < MAX_VERTICES; count++) {
        const fp_tiled_node vertex =
            fp_tiled_child(list.owner, json_array_get(list.value, count), "point");
        vertices[count] = (fp_tiled_point){fp_tiled_pixels(fp_tiled_member(vertex, "x")),
                                           fp_tiled_pixels(fp_tiled_member(vertex, "y"))};
    }
    return count;
}

static fp_tiled_point shape_middle(const fp_tiled_object *object) {
    fp_tiled_point vertices[MAX_VERTICES];
    const size_t count = read_vertices(object, vertices);
    if (count == 0) {
        /* Just short of the middle: a box of 2 x 2 cells marks its top left one, the anchor. */
        const double half = 0.499999;
        return (fp_tiled_point){fp_tiled_pixels(inherited(object, "width")) * half,
                                fp_tiled_pixels(inherited(object, "height")) * half};
    }
    fp_tiled_point mean = {0, 0};
    for (size_t i = 0; i < count; i++) {
        mean.x += vertices[i].x / (double)count;
        mean.y += vertices[i].y / (double)count;
    }
    return mean;
}

fp_tiled_point fp_tiled_object_point(const fp_tiled_object *object, const fp_tiled_layout *layout,
                                     fp_tiled_index tilesets) {
    const fp_tiled_point origin = fp_tiled_to_screen(
        layout, (fp_tiled_point){fp_tiled_pixels(fp_tiled_member(object->node, "x")),
                                 fp_tiled_pixels(fp_tiled_member(object->node, "y"))});
    const fp_tiled_point arm = fp_tiled_integer(inherited(object, "gid"), 0, UINT32_MAX, 0) != 0
                                   ? tile_foot(object, layout, tileset_of(object, tilesets))
                                   : fp_tiled_to_screen(layout, shape_middle(object));
    const double angle = fp_tiled_pixels(inherited(object, "rotation")) * acos(-1) / 180;
    return (fp_tiled_point){origin.x + arm.x * cos(angle) - arm.y * sin(angle),
                            origin.y + arm.x * sin(angle) + arm.y * cos(angle)};
}
