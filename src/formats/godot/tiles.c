/* Godot 4 keeps a tile's properties in its atlas, under "x:y/alternative/". Godot 3 keeps them in
 * the tile set, under "id/", and the parts of an autotile share them. */
#include "godot/tiles.h"

#include <level/message.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_FLAGS = 256, MAX_POINTS = 100000, ROUND_POINTS = 16, KEY_SIZE = 48 };

/* What giving a tile a name counts as. */
enum { NAME_WORK = 1024 };

/* Godot's numbers for the types of custom data. */
enum { TYPE_BOOL = 1, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME = 21 };

/* Memory counts four times, which keeps it within a quarter of the limit on work. */
static void *allocate(fp_godot_project *project, size_t size) {
    return fp_godot_spend(project, 4 * size) ? fp_builder_allocate(project->builder, size) : NULL;
}

static fp_godot_outline *add_outline(const fp_godot_outline **list, fp_godot_project *project,
                                     size_t count) {
    fp_godot_outline *outline =
        count >= 3 ? allocate(project, sizeof *outline + count * sizeof *outline->points) : NULL;
    if (outline != NULL) {
        outline->next = *list;
        outline->count = count;
        *list = outline;
    }
    return outline;
}

bool fp_godot_encloses(const fp_godot_outline *outline, fp_art_point point) {
    bool inside = false;
    for (size_t i = 0; i < outline->count; i++) {
        const fp_art_point a = outline->points[i];
        const fp_art_point b = outline->points[(i + 1) % outline->count];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)) {
            inside = !inside;
        }
    }
    return inside;
}

void fp_godot_add_polygon(const fp_godot_outline **list, fp_godot_value points,
                          fp_transform place) {
    const char *start = points.text ? strchr(points.text, '(') : NULL;
    fp_art_point point;
    size_t count = 0;
    for (const char *at = start; at != NULL && fp_godot_next_number(&at, &point.x);) {
        count++;
    }
    if (count / 2 > MAX_POINTS) {
        fp_godot_fail(points, "past the limit of %d points", MAX_POINTS);
        return;
    }
    fp_godot_outline *outline = start ? add_outline(list, points.file->project, count / 2) : NULL;
    for (size_t i = 0; outline != NULL && i < outline->count; i++) {
        fp_godot_next_number(&start, &point.x);
        fp_godot_next_number(&start, &point.y);
        outline->points[i] = fp_transformed(&place, point);
    }
}

void fp_godot_add_shape(const fp_godot_outline **list, const fp_godot_section *shape,
                        fp_transform place) {
    if (shape == NULL) {
        return;
    }
    const fp_godot_section *header = shape == shape->file->resource ? shape->file->sections : shape;
    const char *type = fp_godot_text(fp_godot_attribute(header, "type"), "");
    const bool is_box = strcmp(type, "RectangleShape2D") == 0;
    const bool is_capsule = strcmp(type, "CapsuleShape2D") == 0;
    if (!is_box && !is_capsule && strcmp(type, "CircleShape2D") != 0) {
        fp_godot_add_polygon(list, fp_godot_property(shape, "points"), place);
        fp_godot_add_polygon(list, fp_godot_property(shape, "segments"), place);
        return;
    }
    /* Each is a box with rounded corners. Godot 3 leaves a capsule's ends out of its height. */
    const bool is_old = shape->file->format == 2;
    const double radius = is_box ? 0 : fp_godot_number(fp_godot_property(shape, "radius"), 10);
    fp_art_point half = {0, 0};
    if (is_capsule) {
        half.y = fp_godot_number(fp_godot_property(shape, "height"), is_old ? 20 : 30) / 2;
        half.y -= is_old ? 0 : radius;
    } else if (is_box) {
        half = fp_godot_point(fp_godot_property(shape, "size"), (fp_art_point){20, 20});
        half = fp_godot_point(fp_godot_property(shape, "extents"),
                              (fp_art_point){half.x / 2, half.y / 2});
    }
    fp_godot_outline *outline = add_outline(list, shape->file->project, is_box ? 4 : ROUND_POINTS);
    for (size_t i = 0; outline != NULL && i < outline->count; i++) {
        const double angle = ((double)i + 0.5) * 2 * acos(-1) / (double)outline->count;
        outline->points[i] = fp_transformed(
            &place, (fp_art_point){copysign(half.x, cos(angle)) + radius * cos(angle),
                                   copysign(half.y, sin(angle)) + radius * sin(angle)});
    }
}

fp_message fp_godot_scene_name(const char *path) {
    const char *name = fp_filepath_name(path);
    const ptrdiff_t length = fp_filepath_extension(name) - name;
    fp_message text = {""};
    fp_message_add(&text, "%.*s", length < FP_MAX_LABEL_LENGTH ? (int)length : FP_MAX_LABEL_LENGTH,
                   name);
    return text;
}

static fp_builder *builder_of(const fp_godot_tile_set *set) {
    return set->scene->project.builder;
}

static fp_transform moved_by(fp_art_point offset) {
    return (fp_transform){{1, 0}, {0, 1}, offset};
}

static void add_flag(const fp_godot_tile_set *set, fp_godot_tile *tile, fp_flag *flags,
                     const char *name) {
    for (size_t i = 0; i < tile->traits.flag_count; i++) {
        if (flags[i].name != NULL && strcmp(flags[i].name, name) == 0) {
            return;
        }
    }
    if (tile->traits.flag_count < MAX_FLAGS && fp_godot_spend(&set->scene->project, NAME_WORK)) {
        flags[tile->traits.flag_count++] = (fp_flag){fp_builder_text(builder_of(set), name), true};
        fp_builder_alias(builder_of(set), &tile->label, name);
    }
}

static void give_verdict(const fp_godot_tile_set *set, fp_godot_tile *tile,
                         fp_label_verdict verdict, const char *name, const char *value) {
    fp_message why = {""};
    fp_message_add(&why, "its custom data \"%.40s\" is %s", name, value);
    tile->traits.verdict = verdict;
    tile->traits.why = fp_builder_text(builder_of(set), why.text);
}

static bool is_cost_name(const char *name) {
    static const char *const COSTS[] = {"cost", NULL};
    static const char *const MOVES[] = {"move", "movement", "walk",        "travel", "path",
                                        "tile", "terrain",  "pathfinding", NULL};
    return fp_word_among(name, COSTS) != NULL &&
           (strlen(name) == strlen("cost") || fp_word_among(name, MOVES) != NULL);
}

/* What is true goes by its own name, a text by its value, and a number by both, as "height/2". */
static void read_custom_data(const fp_godot_tile_set *set, fp_godot_tile *tile, fp_flag *flags,
                             int layer, fp_godot_value value) {
    static const char *const BLOCKS[] = {"blocked", "impassable", "unwalkable", "collide", NULL};
    const fp_godot_section *section = set->section;
    const char *name =
        fp_godot_text(fp_godot_property(section, "custom_data_layer_%d/name", layer), "");
    const double type =
        fp_godot_number(fp_godot_property(section, "custom_data_layer_%d/type", layer), 0);
    if (value.text == NULL || value.text[0] == '\0' ||
        !fp_godot_spend(value.file->project, NAME_WORK)) {
        return;
    }
    if (type == TYPE_STRING || type == TYPE_STRING_NAME) {
        if (tile->traits.name == NULL) {
            tile->traits.name = fp_builder_label_text(builder_of(set), value.text);
        } else {
            fp_builder_alias(builder_of(set), &tile->label, value.text);
        }
    } else if (type == TYPE_INT || type == TYPE_FLOAT) {
        const double number = fp_godot_number(value, 0);
        fp_message both = {""};
        fp_message_add(&both, "%.60s/%.30s", name, value.text);
        if (number != 0 && fp_wall_word(name) == NULL) {
            fp_builder_alias(builder_of(set), &tile->label, both.text);
        }
        if (number != 0 && is_cost_name(name)) {
            const bool fits = number >= FP_MIN_COST && number <= FP_MAX_COST;
            tile->traits.cost = fits ? number : 0;
            tile->traits.cost_error = fits ? NULL : "its cost must be from 0.01 to 1000000";
        }
    } else if (fp_godot_boolean(value, false)) {
        add_flag(set, tile, flags, name);
        if (fp_word_among(name, BLOCKS) != NULL || fp_wall_word(name) != NULL) {
            give_verdict(set, tile, FP_VERDICT_WALL, name, "true");
        }
    }
}

static void read_polygon(const fp_godot_tile_set *set, fp_godot_tile *tile, fp_flag *flags,
                         int layer, const fp_godot_section *atlas, const fp_godot_entry *entry) {
    const char *end = strrchr(entry->key, '/');
    const double bits = fp_godot_number(
        fp_godot_property(set->section, "physics_layer_%d/collision_layer", layer), 1);
    if (strcmp(end, "/points") != 0 || bits == 0 || !set->collides) {
        return;
    }
    const bool is_one_way = fp_godot_boolean(
        fp_godot_property(atlas, "%.*s/one_way", (int)(end - entry->key), entry->key), false);
    const fp_godot_outline *platform = NULL;
    const fp_godot_outline *before = tile->outlines;
    fp_godot_add_polygon(is_one_way ? &platform : &tile->outlines, fp_godot_value_of(atlas, entry),
                         FP_IDENTITY);
    tile->is_platform |= platform != NULL;
    if (tile->outlines != before) {
        char name[KEY_SIZE];
        snprintf(name, sizeof name, "physics_layer_%d", layer);
        tile->collision_layers |= (uint32_t)fabs(bits);
        add_flag(set, tile, flags, name);
    }
}

int fp_godot_key_number(const char *key, const char *word) {
    const size_t length = strlen(word);
    const long number = strncmp(key, word, length) == 0 ? strtol(key + length, NULL, 10) : -1;
    return number >= 0 && number <= INT16_MAX ? (int)number : -1;
}

static int32_t whole(double number) {
    return (int32_t)fmax(-(1 << 28), fmin(number, 1 << 28));
}

static void picture_from_atlas(fp_godot_tile *tile, const fp_godot_section *atlas,
                               const char *key) {
    const fp_art_point none = {0, 0};
    const fp_art_point size =
        fp_godot_point(fp_godot_property(atlas, "texture_region_size"), (fp_art_point){16, 16});
    const fp_art_point margin = fp_godot_point(fp_godot_property(atlas, "margins"), none);
    const fp_art_point gap = fp_godot_point(fp_godot_property(atlas, "separation"), none);
    const fp_art_point span = fp_godot_point(
        fp_godot_property(atlas, "%d:%d/size_in_atlas", tile->x, tile->y), (fp_art_point){1, 1});
    const fp_art_point origin =
        fp_godot_point(fp_godot_property(atlas, "%stexture_origin", key), none);
    tile->label.picture = (fp_art_source){fp_godot_image(fp_godot_property(atlas, "texture")),
                                          whole(margin.x + tile->x * (size.x + gap.x)),
                                          whole(margin.y + tile->y * (size.y + gap.y)),
                                          whole(fmax(1, span.x * (size.x + gap.x) - gap.x)),
                                          whole(fmax(1, span.y * (size.y + gap.y) - gap.y))};
    tile->middle = (fp_art_point){-origin.x, -origin.y};
    tile->flips =
        (uint8_t)(fp_godot_boolean(fp_godot_property(atlas, "%sflip_h", key), false) * FP_FLIP_X |
                  fp_godot_boolean(fp_godot_property(atlas, "%sflip_v", key), false) * FP_FLIP_Y |
                  fp_godot_boolean(fp_godot_property(atlas, "%stranspose", key), false) *
                      FP_FLIP_DIAGONAL);
}

/* False if the tile set does not have the tile. */
static bool describe_4(const fp_godot_tile_set *set, fp_godot_tile *tile) {
    const fp_godot_section *atlas =
        fp_godot_resource(fp_godot_property(set->section, "sources/%u", tile->source));
    const char *scene =
        fp_godot_named_path(fp_godot_property(atlas, "scenes/%d/scene", tile->alternative));
    if (scene != NULL) {
        /* A scene may hold bodies that collide, so it is left to the user to say. */
        tile->traits.name = fp_builder_label_text(builder_of(set), fp_godot_scene_name(scene).text);
        tile->traits.verdict =
            fp_wall_word(tile->traits.name) ? FP_VERDICT_NONE : FP_VERDICT_UNKNOWN;
        tile->traits.why = "a tile that is a scene may collide";
        return true;
    }
    char key[KEY_SIZE];
    const size_t length =
        (size_t)snprintf(key, sizeof key, "%d:%d/%d/", tile->x, tile->y, tile->alternative);
    const fp_godot_entries entries = fp_godot_properties_from(atlas, key);
    if (entries.count == 0 && !fp_godot_property(atlas, "%.*s", (int)length - 1, key).text) {
        return false;
    }
    fp_flag flags[MAX_FLAGS] = {0};
    for (const fp_godot_entry *entry = entries.items;
         entry && entry < entries.items + entries.count; entry++) {
        const char *rest = entry->key + length;
        const int physics = fp_godot_key_number(rest, "physics_layer_");
        const int custom = fp_godot_key_number(rest, "custom_data_");
        if (physics >= 0) {
            read_polygon(set, tile, flags, physics, atlas, entry);
        } else if (custom >= 0) {
            read_custom_data(set, tile, flags, custom, fp_godot_value_of(atlas, entry));
        } else if (fp_godot_key_number(rest, "navigation_layer_") >= 0) {
            tile->has_navigation |= strcmp(entry->value, "null") != 0;
        }
    }
    if (set->walkable >= 0 && tile->outlines == NULL && tile->traits.verdict == FP_VERDICT_NONE) {
        /* Godot leaves out a value that is false. */
        const bool is_open = fp_godot_boolean(
            fp_godot_property(atlas, "%scustom_data_%d", key, set->walkable), false);
        give_verdict(set, tile, is_open ? FP_VERDICT_OPEN : FP_VERDICT_WALL, set->walkable_name,
                     is_open ? "true" : "false");
        tile->traits.decides = true;
    }
    const size_t size = tile->traits.flag_count * sizeof *flags;
    fp_flag *kept = size > 0 ? allocate(&set->scene->project, size) : NULL;
    tile->traits.flags = kept ? memcpy(kept, flags, size) : NULL;
    tile->traits.flag_count = kept ? tile->traits.flag_count : 0;
    picture_from_atlas(tile, atlas, key);
    return true;
}

/* What follows `name` before `end`, in a list of dictionaries. */
static fp_godot_value member(fp_godot_value list, const char *at, const char *end,
                             const char *name) {
    const size_t length = strlen(name);
    for (; at < end; at++) {
        if (*at == '"' && strncmp(at, name, length) == 0) {
            list.text = at + length + strspn(at + length, ": ");
            return list;
        }
    }
    return (fp_godot_value){0};
}

/* `corner` is that of the tile's picture. */
static void read_shapes_3(fp_godot_tile *tile, fp_godot_value list, bool has_parts,
                          fp_art_point corner) {
    for (const char *at = list.text; at != NULL && *at != '\0';) {
        const char *end = at + strcspn(at, "}");
        double part[2] = {0, 0};
        fp_godot_numbers(member(list, at, end, "\"autotile_coord\""), part, 2);
        const fp_godot_value shape = member(list, at, end, "\"shape\"");
        if (shape.text != NULL && shape.text[0] != 'n' &&
            (!has_parts || (part[0] == tile->x && part[1] == tile->y))) {
            const bool is_one_way =
                fp_godot_text(member(list, at, end, "\"one_way\""), "")[0] == 't';
            const fp_transform place =
                fp_godot_transform(member(list, at, end, "\"shape_transform\""), FP_IDENTITY);
            tile->is_platform |= is_one_way;
            fp_godot_add_shape(&tile->outlines, is_one_way ? NULL : fp_godot_resource(shape),
                               fp_transform_product(moved_by(corner), place));
        }
        at = end + (*end != '\0');
    }
}

/* Where a Godot 3 tile map puts the top left of a picture of this size. */
static fp_art_point corner_3(const fp_godot_tile_set *set, fp_art_point size) {
    const fp_godot_scene *scene = set->scene;
    const fp_godot_node *node = set->node;
    const fp_godot_layout *layout = &set->layout;
    const fp_art_point cell = layout->tile_size;
    const fp_art_point centre =
        fp_transformed(&layout->to_pixels, fp_godot_centre(layout, (fp_cell){0, 0}));
    const bool is_isometric = fp_godot_number(fp_godot_node_property(scene, node, "mode"), 0) == 1;
    fp_art_point corner = {-centre.x - (is_isometric ? cell.x / 2 : 0), -centre.y};
    if (fp_godot_boolean(fp_godot_node_property(scene, node, "centered_textures"), false)) {
        corner.x += (cell.x - size.x) / 2;
        corner.y += (cell.y - size.y) / 2;
    } else if (fp_godot_boolean(fp_godot_node_property(scene, node, "compatibility_mode"), false)) {
        const int32_t origin =
            fp_godot_choice(fp_godot_node_property(scene, node, "cell_tile_origin"), 2, 0);
        corner.x += origin == 1 ? cell.x / 2 : 0;
        corner.y += origin * cell.y / 2;
    }
    return corner;
}

static bool describe_3(const fp_godot_tile_set *set, fp_godot_tile *tile) {
    const fp_godot_section *section = set->section;
    const unsigned id = tile->source;
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%u/", id);
    if (fp_godot_properties_from(section, key).count == 0) {
        return false;
    }
    const bool has_parts =
        fp_godot_number(fp_godot_property(section, "%u/tile_mode", id), 0) != 0 ||
        fp_godot_boolean(fp_godot_property(section, "%u/is_autotile", id), false);
    /* A sheet that is named after its image, "floor_and_walls.png 0", says nothing of its parts. */
    const char *name = fp_godot_text(fp_godot_property(section, "%u/name", id), "");
    if (name[0] != '\0' && !(has_parts && strchr(name, '.') != NULL)) {
        tile->traits.name = fp_builder_label_text(builder_of(set), name);
    }
    double box[4] = {0, 0, 0, 0};
    fp_godot_numbers(fp_godot_property(section, "%u/region", id), box, 4);
    fp_art_point size = {fmax(0, box[2]), fmax(0, box[3])};
    if (has_parts) {
        const double gap =
            fp_godot_number(fp_godot_property(section, "%u/autotile/spacing", id), 0);
        size = fp_godot_point(fp_godot_property(section, "%u/autotile/tile_size", id),
                              (fp_art_point){64, 64});
        box[0] += tile->x * (size.x + gap);
        box[1] += tile->y * (size.y + gap);
    }
    const bool is_cut = size.x >= 1 && size.y >= 1;
    tile->label.picture =
        (fp_art_source){fp_godot_image(fp_godot_property(section, "%u/texture", id)), whole(box[0]),
                        whole(box[1]), is_cut ? whole(size.x) : 0, is_cut ? whole(size.y) : 0};
    size = is_cut ? size : set->layout.tile_size;
    const fp_art_point corner = corner_3(set, size);
    const fp_art_point offset =
        fp_godot_point(fp_godot_property(section, "%u/tex_offset", id), (fp_art_point){0, 0});
    tile->pivot = (fp_art_point){corner.x + size.x / 2, corner.y + size.y / 2};
    tile->middle = (fp_art_point){tile->pivot.x + offset.x, tile->pivot.y + offset.y};
    if (set->collides) {
        read_shapes_3(tile, fp_godot_property(section, "%u/shapes", id), has_parts, corner);
    }
    snprintf(key, sizeof key, "Vector2( %d, %d )", tile->x, tile->y);
    tile->has_navigation =
        has_parts
            ? strstr(fp_godot_text(fp_godot_property(section, "%u/autotile/navpoly_map", id), ""),
                     key) != NULL
            : strchr(fp_godot_text(fp_godot_property(section, "%u/navigation", id), ""), '(') !=
                  NULL;
    return true;
}

/* A tile's outlines reach out if they pass the centre of another cell, or miss its own. */
static void measure(const fp_godot_tile_set *set, fp_godot_tile *tile) {
    const fp_godot_layout *layout = &set->layout;
    bool covers_centre = false;
    const fp_art_point size = layout->tile_size;
    fp_art_point low = {INFINITY, INFINITY};
    fp_art_point high = {-INFINITY, -INFINITY};
    double area = 0;
    for (const fp_godot_outline *outline = tile->outlines; outline; outline = outline->next) {
        double twice = 0;
        for (size_t i = 0; i < outline->count; i++) {
            const fp_art_point a = outline->points[i];
            const fp_art_point b = outline->points[(i + 1) % outline->count];
            twice += a.x * b.y - a.y * b.x;
            low = (fp_art_point){fmin(low.x, a.x / size.x), fmin(low.y, a.y / size.y)};
            high = (fp_art_point){fmax(high.x, a.x / size.x), fmax(high.y, a.y / size.y)};
        }
        area += fabs(twice) / 2;
        covers_centre |= fp_godot_encloses(outline, (fp_art_point){0, 0});
    }
    tile->traits.has_shape = true;
    tile->traits.has_small_shape = area < fabs(fp_transform_area(&layout->to_pixels)) / 2;
    tile->reaches_out = fmin(low.x, low.y) < -1 || fmax(high.x, high.y) > 1 ||
                        fmax(low.x, low.y) >= 0.5 || fmin(high.x, high.y) <= -0.5;
    tile->is_partial = !covers_centre && !tile->reaches_out;
    if (tile->is_partial) {
        fp_builder_alias(builder_of(set), &tile->label, "partial");
    }
}

void fp_godot_describe(const fp_godot_tile_set *set, fp_godot_tile *tile) {
    char text[KEY_SIZE];
    const int length = snprintf(text, sizeof text, "%u/%d/%d", tile->source, tile->x, tile->y);
    if (tile->alternative != 0) {
        snprintf(text + length, sizeof text - (size_t)length, "/%d", tile->alternative);
    }
    tile->label.text = fp_builder_text(builder_of(set), text);
    if (!(set->section->file->format == 2 ? describe_3 : describe_4)(set, tile)) {
        tile->traits.verdict = FP_VERDICT_UNKNOWN;
        tile->traits.why = "the tile set lacks such a tile";
    }
    if (tile->outlines != NULL) {
        measure(set, tile);
    }
    tile->is_wall = tile->outlines != NULL || tile->traits.verdict == FP_VERDICT_WALL ||
                    (tile->traits.name != NULL && fp_wall_word(tile->traits.name) != NULL);
    tile->is_platform &= !tile->is_wall;
}

static fp_godot_layout read_layout(const fp_godot_tile_set *set) {
    const fp_godot_scene *scene = set->scene;
    const fp_godot_node *node = set->node;
    const fp_godot_section *section = set->section;
    const bool is_old = section->file->format == 2;
    const fp_godot_value stated = is_old ? fp_godot_node_property(scene, node, "cell_size")
                                         : fp_godot_property(section, "tile_size");
    const fp_art_point size =
        fp_godot_point(stated, is_old ? (fp_art_point){64, 64} : (fp_art_point){16, 16});
    if (size.x < 1 || size.y < 1) {
        fp_godot_fail(stated, "a cell must be at least 1 pixel each way");
    }
    if (!is_old) {
        const int32_t shape = fp_godot_choice(fp_godot_property(section, "tile_shape"), 3, 0);
        const int32_t numbering = fp_godot_choice(fp_godot_property(section, "tile_layout"), 5, 0);
        return fp_godot_4_layout(
            shape, numbering, fp_godot_choice(fp_godot_property(section, "tile_offset_axis"), 1, 0),
            size);
    }
    const fp_transform modes[] = {
        {{size.x, 0}, {0, size.y}, {0, 0}},
        {{size.x / 2, size.y / 2}, {-size.x / 2, size.y / 2}, {0, 0}},
        fp_godot_transform(fp_godot_node_property(scene, node, "cell_custom_transform"),
                           (fp_transform){{64, 0}, {0, 64}, {0, 0}})};
    const int32_t mode = fp_godot_choice(fp_godot_node_property(scene, node, "mode"), 2, 0);
    return fp_godot_3_layout(
        fp_godot_choice(fp_godot_node_property(scene, node, "cell_half_offset"), 4, 2), size,
        modes[mode]);
}

fp_godot_tile_set fp_godot_open_tile_set(fp_godot_scene *scene, const fp_godot_node *node,
                                         const fp_godot_section *section) {
    static const char *const WALKABLE[] = {"walkable", "passable", "traversable", NULL};
    fp_godot_tile_set set = {.scene = scene, .node = node, .section = section, .walkable = -1};
    set.layout = read_layout(&set);
    set.collides =
        fp_godot_boolean(fp_godot_node_property(scene, node, "collision_enabled"), true) &&
        (fp_godot_number(fp_godot_node_property(scene, node, "collision_layer"), 1) != 0 ||
         fp_godot_number(fp_godot_node_property(scene, node, "collision_mask"), 1) != 0);
    const fp_godot_entries entries = fp_godot_properties_from(section, "custom_data_layer_");
    for (size_t i = 0; i < entries.count && set.walkable < 0; i++) {
        const int layer = fp_godot_key_number(entries.items[i].key, "custom_data_layer_");
        set.walkable_name =
            fp_godot_text(fp_godot_property(section, "custom_data_layer_%d/name", layer), "");
        if (fp_word_among(set.walkable_name, WALKABLE) != NULL &&
            fp_godot_number(fp_godot_property(section, "custom_data_layer_%d/type", layer), 0) ==
                TYPE_BOOL) {
            set.walkable = layer;
        }
    }
    return set;
}
