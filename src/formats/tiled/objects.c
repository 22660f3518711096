/* Works out where an object lies on the screen, and reads a layer of objects into labels and art.
 */
#include "tiled/objects.h"

#include "tiled/syntax.h"
#include "tiled/tilesets.h"

#include <math.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A marker is placed by at most this many vertices, since a template's are read again for each use.
 */
enum { MARKER_VERTICES = 64 };

/* What looking at one shape of a tile counts for against the limit on work. */
enum { SHAPE_STEPS = 8 };

static fp_tiled_node defaults_of(const fp_tiled_object *object) {
    return fp_tiled_child(object->template, json_object_get(object->template.json, "object"),
                          "object");
}

/* The object's own member, or else its template's. */
static fp_tiled_field inherited(const fp_tiled_object *object, const char *key) {
    const fp_tiled_field own = fp_tiled_member(object->node, key);
    return own.value ? own : fp_tiled_member(defaults_of(object), key);
}

fp_tiled_object fp_tiled_read_object(fp_tiled_node layer, json_t *json) {
    fp_tiled_object object = {.node = fp_tiled_child(layer, json, "object")};
    object.template = fp_tiled_open_reference(object.node, "template", "template");
    object.node.name = fp_tiled_string(inherited(&object, "name"), NULL);
    object.node.defaults = defaults_of(&object).json;
    return object;
}

/* Whether it is a start or a goal. */
static bool is_marker(const fp_tiled_object *object) {
    return fp_tiled_is_named(object->node, "start") || fp_tiled_is_named(object->node, "goal");
}

/* A template has its own reference to a tileset, with its own first id, so its tile is renumbered
 * for the map. */
static void find_tile(const fp_tiled_object *object, const fp_tiled_tilesets *tilesets,
                      fp_tiled_outline *outline) {
    const uint32_t id = outline->id & FP_TILED_ID_MASK;
    if (fp_tiled_member(object->node, "gid").value) {
        outline->tile = fp_tiled_find_tile(tilesets, id);
        return;
    }
    const fp_tiled_node reference = fp_tiled_child(
        object->template, json_object_get(object->template.json, "tileset"), "tileset");
    const fp_tiled_node set = fp_tiled_open_reference(reference, "source", "tileset");
    const uint32_t first =
        (uint32_t)fp_tiled_integer(fp_tiled_member(reference, "firstgid"), 1, FP_TILED_ID_MASK, 1);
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
    static const char *const KEYS[] = {"point",    "ellipse", "polygon",
                                       "polyline", "capsule", "text"};
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        const fp_tiled_field field = fp_tiled_member(node, KEYS[i]);
        if (field.value && !json_is_false(field.value)) {
            *is_text = i > FP_TILED_CAPSULE;
            outline->shape = *is_text ? FP_TILED_BOX : (fp_tiled_shape)i;
            outline->vertices = field;
            return true;
        }
    }
    return false;
}

/* Where a point in the outline's coordinates is on the screen. */
static fp_tiled_point on_screen(const fp_tiled_outline *outline, fp_tiled_point point) {
    return (fp_tiled_point){
        outline->origin.x + point.x * outline->x_axis.x + point.y * outline->y_axis.x,
        outline->origin.y + point.x * outline->x_axis.y + point.y * outline->y_axis.y};
}

static fp_tiled_point turned(fp_tiled_point point, double degrees) {
    const double angle = degrees * acos(-1) / 180;
    return (fp_tiled_point){point.x * cos(angle) - point.y * sin(angle),
                            point.x * sin(angle) + point.y * cos(angle)};
}

static fp_tiled_outline outline_of(const fp_tiled_object *object, const fp_tiled_layout *layout,
                                   const fp_tiled_tilesets *tilesets) {
    fp_tiled_outline outline = {
        .size = {fp_tiled_pixels(inherited(object, "width")),
                 fp_tiled_pixels(inherited(object, "height"))},
        .vertices = {.owner = object->node},
        .origin = fp_tiled_to_screen(
            layout, (fp_tiled_point){fp_tiled_pixels(fp_tiled_member(object->node, "x")),
                                     fp_tiled_pixels(fp_tiled_member(object->node, "y"))}),
        .x_axis = {1, 0},
        .y_axis = {0, 1},
        .degrees = fp_tiled_pixels(inherited(object, "rotation")),
        .id = (uint32_t)fp_tiled_integer(inherited(object, "gid"), 0, UINT32_MAX, 0)};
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
    outline.origin = on_screen(&outline, corner);
    return outline;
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
    const fp_tiled_point point = on_screen(outline, (fp_tiled_point){x, y});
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
    const fp_tiled_outline outline = outline_of(object, layout, tilesets);
    const fp_tiled_point size = outline.size;
    if (outline.is_tile) {
        const double foot = size.y - fmin(size.y, (double)layout->tile_height) / 2;
        return on_screen(&outline, (fp_tiled_point){size.x / 2, foot});
    }
    if (outline.shape == FP_TILED_POLYGON || outline.shape == FP_TILED_POLYLINE) {
        return mean_vertex(&outline);
    }
    /* Just short of the middle: a box of 2 x 2 cells marks its top left one, the anchor. */
    const double half = 0.499999;
    return on_screen(&outline, (fp_tiled_point){size.x * half, size.y * half});
}

/* An offset within a tile's picture as it is on the screen. */
static fp_tiled_point as_placed(const fp_art_tile *placed, fp_tiled_point size,
                                fp_tiled_point offset) {
    fp_tiled_point share = {offset.x / size.x, offset.y / size.y};
    share = placed->flips & FP_FLIP_DIAGONAL ? (fp_tiled_point){share.y, share.x} : share;
    return turned((fp_tiled_point){share.x * placed->width * (placed->flips & FP_FLIP_X ? -1 : 1),
                                   share.y * placed->height * (placed->flips & FP_FLIP_Y ? -1 : 1)},
                  placed->degrees);
}

void fp_tiled_cut_fences(fp_tiled_cover *cover, const fp_tiled_tile *tile,
                         const fp_art_tile *placed, uint32_t label) {
    static const fp_tiled_layout UPRIGHT = {.tile_width = 1, .tile_height = 1};
    const fp_tiled_node owner = tile->entry->node;
    const fp_tiled_point size = {tile->size.x > 0 ? tile->size.x : placed->width,
                                 tile->size.y > 0 ? tile->size.y : placed->height};
    const fp_tiled_point middle = {placed->x + placed->width / 2.0,
                                   placed->y + placed->height / 2.0};
    const json_t *shapes = fp_tiled_shapes(owner);
    for (size_t i = 0; i < json_array_size(shapes) && !fp_tiled_failed(owner); i++) {
        const fp_tiled_object shape = {fp_tiled_child(owner, json_array_get(shapes, i), "shape"),
                                       {.reader = owner.reader}};
        cover->steps += SHAPE_STEPS;
        if (fp_tiled_member(shape.node, "polyline").value == NULL ||
            fp_tiled_member(shape.node, "gid").value != NULL) {
            continue;
        }
        fp_tiled_outline outline = outline_of(&shape, &UPRIGHT, NULL);
        outline.origin = as_placed(
            placed, size,
            (fp_tiled_point){outline.origin.x - size.x / 2, outline.origin.y - size.y / 2});
        outline.x_axis = as_placed(placed, size, outline.x_axis);
        outline.y_axis = as_placed(placed, size, outline.y_axis);
        fp_tiled_cover_object(cover, &outline, middle, FP_TILED_EDGES, label);
    }
}

/* Objects share a label if they are the same in everything that the legend can test. */
static void make_key(const fp_tiled_object *object, const char *text, fp_tiled_buffer *key) {
    const fp_tiled_node node = object->node;
    const char *const parts[] = {text, fp_tiled_class(node), node.name ? node.name : "",
                                 object->template.json ? object->template.file : ""};
    key->size = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        fp_tiled_append(node, key, parts[i], fp_string_length(parts[i], FP_MESSAGE_SIZE - 1));
        fp_tiled_append(node, key, "", 1);
    }
    fp_tiled_describe_properties(node, key);
}

static uint32_t label_of(const fp_tiled_scene *scene, const fp_tiled_object *object,
                         const fp_tiled_outline *outline, fp_tiled_buffer *key) {
    fp_builder *builder = object->node.reader->builder;
    fp_tiled_node defaults = object->node;
    defaults.json = object->node.defaults;
    const char *const names[] = {fp_tiled_class(object->node), fp_tiled_class(defaults),
                                 object->node.name ? object->node.name : "", "object"};
    size_t chosen = 0;
    while (names[chosen][0] == '\0') {
        chosen++;
    }
    char text[FP_MAX_LABEL_LENGTH + 1];
    snprintf(text, sizeof text, "%.*s", FP_MAX_LABEL_LENGTH, names[chosen]);
    if ((outline->id & FP_TILED_ID_MASK) != 0) {
        snprintf(text, sizeof text, "%u", (unsigned)(outline->id & FP_TILED_ID_MASK));
    }
    make_key(object, text, key);
    fp_label *added = NULL;
    const uint32_t label =
        builder->failed ? 0 : fp_builder_label(builder, key->bytes, key->size, &added);
    if (added) {
        added->text = fp_builder_label_text(builder, text);
        added->traits = fp_tiled_object_traits(
            object->node, outline->is_tile ? fp_tiled_traits_of_tile(&outline->tile, false) : NULL);
        if (object->node.name != NULL && strcmp(object->node.name, text) != 0) {
            fp_builder_alias(builder, added, object->node.name);
        }
        added->picture = outline->tile.picture;
        fp_tiled_name_tile(&scene->tilesets, outline->id & FP_TILED_ID_MASK, added);
    }
    return label;
}

static fp_art_tile place_object(const fp_tiled_layer *layer, const fp_tiled_outline *outline) {
    const fp_tiled_point size = outline->size;
    const fp_tiled_point middle = on_screen(outline, (fp_tiled_point){size.x / 2, size.y / 2});
    return (fp_art_tile){.source = outline->tile.picture,
                         .x = (float)(middle.x - size.x / 2 + layer->offset.x),
                         .y = (float)(middle.y - size.y / 2 + layer->offset.y),
                         .width = (float)size.x,
                         .height = (float)size.y,
                         .degrees = (float)outline->degrees,
                         .opacity = 1,
                         .flips = fp_tiled_flips(outline->id)};
}

/* `label` is 0 for a start or a goal. */
static void add_thing(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                      const fp_tiled_object *object, uint32_t label) {
    fp_builder *builder = scene->map.reader->builder;
    const char *name = object->node.name != NULL ? object->node.name : "";
    const char *kind =
        label > 0 ? fp_traits_name(builder->import->layers[builder->layer].labels[label - 1].traits)
                  : fp_tiled_class(object->node);
    if (name[0] == '\0' && kind[0] == '\0') {
        return;
    }
    const fp_tiled_frame *frame = &scene->frame;
    const fp_tiled_point point = fp_tiled_object_point(object, &frame->layout, &scene->tilesets);
    const fp_tiled_cell cell = fp_tiled_cell_at(
        &frame->layout, (fp_tiled_point){point.x + layer->offset.x, point.y + layer->offset.y});
    fp_builder_thing(
        builder, name, kind,
        fp_tiled_box_contains(frame->source, cell)
            ? (fp_cell){(int32_t)(cell.x - frame->source.x), (int32_t)(cell.y - frame->source.y)}
            : (fp_cell){-1, -1});
}

void fp_tiled_import_objects(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                             fp_tiled_cover *cover) {
    fp_builder *builder = scene->map.reader->builder;
    const json_t *objects = fp_tiled_list(layer->node, "objects");
    const bool is_drawn = fp_tiled_begin_art_layer(scene, layer);
    fp_tiled_buffer key = {0};
    for (size_t i = 0;
         i < json_array_size(objects) && fp_builder_progress(builder, scene->progress); i++) {
        const fp_tiled_object object =
            fp_tiled_read_object(layer->node, json_array_get(objects, i));
        const fp_tiled_outline outline =
            outline_of(&object, &scene->frame.layout, &scene->tilesets);
        const fp_art_tile placed = place_object(layer, &outline);
        if (is_drawn && outline.is_tile && fp_tiled_is_visible(inherited(&object, "visible"))) {
            fp_builder_art_tile(builder, placed);
        }
        const uint32_t number = is_marker(&object) ? 0 : label_of(scene, &object, &outline, &key);
        add_thing(scene, layer, &object, number);
        if (number > 0) {
            fp_label *label = &builder->import->layers[builder->layer].labels[number - 1];
            const bool has_fences = label->traits->has_edges;
            /* The outline of an object that is open, or whose tile has fences, is no fence. */
            const unsigned edges =
                has_fences || label->traits->verdict == FP_VERDICT_OPEN ? 0 : FP_TILED_EDGES;
            if (has_fences && outline.tile.entry != NULL) {
                fp_tiled_cut_fences(cover, &outline.tile, &placed, number);
            }
            label->objects++;
            fp_tiled_cover_object(cover, &outline, layer->offset, FP_TILED_CELLS | edges, number);
        }
    }
    free(key.bytes);
    if (is_drawn) {
        fp_tiled_end_art_layer(scene, layer);
    }
}
