#include "tiled/objects/objects.h"

#include "tiled/parse/cells.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Only this many vertices place a marker, since a template's are read again for each use. */
enum { MARKER_VERTICES = 64 };

static fp_tiled_node defaults_of(const fp_tiled_object *object) {
    return fp_tiled_child(object->template, json_object_get(object->template.json, "object"),
                          "object");
}

fp_tiled_field fp_tiled_inherited(const fp_tiled_object *object, const char *key) {
    const fp_tiled_field own = fp_tiled_member(object->node, key);
    return own.value ? own : fp_tiled_member(defaults_of(object), key);
}

fp_tiled_object fp_tiled_read_object(fp_tiled_node layer, json_t *json) {
    fp_tiled_object object = {.node = fp_tiled_child(layer, json, "object")};
    object.template = fp_tiled_follow(object.node, "template", "template");
    object.node.name = fp_tiled_string(fp_tiled_inherited(&object, "name"), NULL);
    object.node.defaults = defaults_of(&object).json;
    return object;
}

bool fp_tiled_is_marker(const fp_tiled_object *object) {
    return fp_tiled_is_named(object->node, "start") || fp_tiled_is_named(object->node, "goal");
}

/* A template numbers its tile by a tileset link of its own. */
static void find_tile(const fp_tiled_object *object, const fp_tiled_tilesets *tilesets,
                      fp_tiled_outline *outline) {
    const uint32_t id = outline->id & FP_TILED_ID_MASK;
    if (fp_tiled_member(object->node, "gid").value) {
        outline->tile = fp_tiled_find_tile(tilesets, id);
        return;
    }
    const fp_tiled_node link = fp_tiled_child(
        object->template, json_object_get(object->template.json, "tileset"), "tileset");
    const fp_tiled_node set = fp_tiled_follow(link, "source", "tileset");
    const uint32_t first =
        (uint32_t)fp_tiled_integer(fp_tiled_member(link, "firstgid"), 1, FP_TILED_ID_MASK, 1);
    const uint32_t on_map = id >= first ? fp_tiled_first_id(tilesets, set) : 0;
    const uint32_t own = on_map > 0 ? (on_map + id - first) & FP_TILED_ID_MASK : 0;
    outline->id = (outline->id - id) | own;
    outline->tile =
        own > 0 ? fp_tiled_find_tile(tilesets, own) : fp_tiled_plain_tile(set, id - first);
}

static double extent(double own, double of_tile, int64_t of_map) {
    return own > 0 ? own : of_tile > 0 ? of_tile : (double)of_map;
}

/* Sizes a tile object, and gives its top left corner as seen from its position. */
static fp_tiled_point tile_corner(const fp_tiled_layout *layout, fp_tiled_outline *outline) {
    static const char *const ALIGNMENTS[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    enum { BOTTOM_LEFT = 7, BOTTOM = 8 };
    const fp_tiled_tile *tile = &outline->tile;
    size_t alignment = fp_tiled_choice(fp_tiled_member(tile->set, "objectalignment"), ALIGNMENTS);
    if (alignment == 0) {
        alignment = layout->orientation == FP_TILED_ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    }
    const size_t halves_right = (alignment - 1) % 3;
    const size_t halves_down = (alignment - 1) / 3;
    const fp_tiled_point size = {extent(outline->size.x, tile->size.x, layout->tile_width),
                                 extent(outline->size.y, tile->size.y, layout->tile_height)};
    outline->size = size;
    /* The tileset's offset is stretched with the picture. */
    return (fp_tiled_point){tile->offset.x * (tile->size.x > 0 ? size.x / tile->size.x : 1) -
                                size.x * (double)halves_right / 2,
                            tile->offset.y * (tile->size.y > 0 ? size.y / tile->size.y : 1) -
                                size.y * (double)halves_down / 2};
}

/* Whether the node says which shape it has. In XML a member is an element, and in JSON a list or
 * true. */
static bool read_shape(fp_tiled_node node, fp_tiled_outline *outline, bool *is_text) {
    static const char *const KEYS[] = {"point", "ellipse", "polygon", "polyline", "text"};
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        const fp_tiled_field field = fp_tiled_member(node, KEYS[i]);
        if (field.value && !json_is_false(field.value)) {
            *is_text = i > FP_TILED_POLYLINE;
            outline->shape = *is_text ? FP_TILED_BOX : (fp_tiled_shape)i;
            outline->vertices = field;
            return true;
        }
    }
    return false;
}

static fp_tiled_point turned(fp_tiled_point point, double degrees) {
    const double angle = degrees * acos(-1) / 180;
    return (fp_tiled_point){point.x * cos(angle) - point.y * sin(angle),
                            point.x * sin(angle) + point.y * cos(angle)};
}

fp_tiled_outline fp_tiled_outline_of(const fp_tiled_object *object, const fp_tiled_layout *layout,
                                     const fp_tiled_tilesets *tilesets) {
    fp_tiled_outline outline = {
        .size = {fp_tiled_pixels(fp_tiled_inherited(object, "width")),
                 fp_tiled_pixels(fp_tiled_inherited(object, "height"))},
        .vertices = {.owner = object->node},
        .origin = fp_tiled_to_screen(
            layout, (fp_tiled_point){fp_tiled_pixels(fp_tiled_member(object->node, "x")),
                                     fp_tiled_pixels(fp_tiled_member(object->node, "y"))}),
        .x_axis = {1, 0},
        .y_axis = {0, 1},
        .degrees = fp_tiled_pixels(fp_tiled_inherited(object, "rotation")),
        .id = (uint32_t)fp_tiled_integer(fp_tiled_inherited(object, "gid"), 0, UINT32_MAX, 0)};
    outline.is_tile = outline.id != 0;
    bool is_text = false;
    fp_tiled_point corner = {0, 0};
    if (outline.is_tile) {
        find_tile(object, tilesets, &outline);
        corner = tile_corner(layout, &outline);
    } else if (!read_shape(object->node, &outline, &is_text)) {
        read_shape(defaults_of(object), &outline, &is_text);
    }
    /* Pictures and text stand upright; other shapes lie along the map's axes. */
    if (!outline.is_tile && !is_text) {
        outline.x_axis = fp_tiled_to_screen(layout, outline.x_axis);
        outline.y_axis = fp_tiled_to_screen(layout, outline.y_axis);
    }
    outline.x_axis = turned(outline.x_axis, outline.degrees);
    outline.y_axis = turned(outline.y_axis, outline.degrees);
    outline.origin = fp_tiled_place(&outline, corner);
    return outline;
}

fp_tiled_point fp_tiled_place(const fp_tiled_outline *outline, fp_tiled_point point) {
    return (fp_tiled_point){
        outline->origin.x + point.x * outline->x_axis.x + point.y * outline->y_axis.x,
        outline->origin.y + point.x * outline->x_axis.y + point.y * outline->y_axis.y};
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

static bool add_vertex(const fp_tiled_outline *outline, fp_tiled_buffer *points, double x,
                       double y) {
    const fp_tiled_point point = fp_tiled_place(outline, (fp_tiled_point){x, y});
    return fp_tiled_append(outline->vertices.owner, points, (const char *)&point, sizeof point);
}

void fp_tiled_read_vertices(const fp_tiled_outline *outline, size_t most, fp_tiled_buffer *points) {
    const fp_tiled_field list = outline->vertices;
    if (outline->shape != FP_TILED_POLYGON && outline->shape != FP_TILED_POLYLINE) {
        for (int i = 0; i < 4; i++) {
            add_vertex(outline, points, i == 1 || i == 2 ? outline->size.x : 0,
                       i >= 2 ? outline->size.y : 0);
        }
        return;
    }
    const fp_tiled_field text = {list.owner, "points", json_object_get(list.value, "points")};
    const char *at = fp_tiled_string(text, "");
    for (size_t i = 0; *at && i < most; i++) {
        const double x = next_coordinate(text, &at);
        if (!add_vertex(outline, points, x, next_coordinate(text, &at))) {
            return;
        }
    }
    for (size_t i = 0; i < json_array_size(list.value) && i < most; i++) {
        const fp_tiled_node vertex =
            fp_tiled_child(list.owner, json_array_get(list.value, i), "point");
        add_vertex(outline, points, fp_tiled_pixels(fp_tiled_member(vertex, "x")),
                   fp_tiled_pixels(fp_tiled_member(vertex, "y")));
    }
}

static fp_tiled_point mean_vertex(const fp_tiled_outline *outline) {
    fp_tiled_buffer buffer = {0};
    fp_tiled_read_vertices(outline, MARKER_VERTICES, &buffer);
    const fp_tiled_point *vertices = (const void *)buffer.bytes;
    const size_t count = buffer.size / sizeof *vertices;
    fp_tiled_point mean = outline->origin;
    for (size_t i = 0; i < count; i++) {
        mean.x += (vertices[i].x - outline->origin.x) / (double)count;
        mean.y += (vertices[i].y - outline->origin.y) / (double)count;
    }
    free(buffer.bytes);
    return mean;
}

fp_tiled_point fp_tiled_object_point(const fp_tiled_object *object, const fp_tiled_layout *layout,
                                     const fp_tiled_tilesets *tilesets) {
    const fp_tiled_outline outline = fp_tiled_outline_of(object, layout, tilesets);
    const fp_tiled_point size = outline.size;
    if (outline.is_tile) {
        const double foot = size.y - fmin(size.y, (double)layout->tile_height) / 2;
        return fp_tiled_place(&outline, (fp_tiled_point){size.x / 2, foot});
    }
    if (outline.shape == FP_TILED_POLYGON || outline.shape == FP_TILED_POLYLINE) {
        return mean_vertex(&outline);
    }
    /* Just short of the middle: a box of 2 x 2 cells marks its top left one, the anchor. */
    const double half = 0.499999;
    return fp_tiled_place(&outline, (fp_tiled_point){size.x * half, size.y * half});
}
