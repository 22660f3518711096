/* Turns properties into traits. Those that are true or false are left for the legend to judge.
 * Three conventions say more, and become verdicts and shut sides here:
 *
 * - grid-engine's `ge_collide_up` and the like forbid entering from that side, in any layer.
 * - Tuxemon's `enter_from` and `exit_from` list the sides that are open. The uppermost decides.
 *   Where none does, a `surfable` or `climbable` of 0, which is a speed, stops a walker.
 * - `walkable` or `passable` says whether the cell is open. The uppermost decides. */
#include "tiled/traits.h"

#include "builder.h"

#include <level/message.h>
#include <platform/strings.h>
#include <stdio.h>
#include <string.h>

/* Limited, since the legend searches them again for each object that inherits them. */
enum { MAX_FLAGS = 256 };

enum { SIDE_COUNT = 4, ALL_SIDES = 0x0F };

/* In the order of a square's sides. */
static const char *const SIDES[SIDE_COUNT] = {"right", "down", "left", "up"};

typedef enum known_key {
    GE_RIGHT,
    GE_DOWN,
    GE_LEFT,
    GE_UP,
    GE_COLLIDE,
    COLLIDES,
    SOLID,
    BLOCKED,
    WALKABLE,
    PASSABLE,
    COST,
    GE_COST,
    ENTER_FROM,
    EXIT_FROM,
    ENDURE,
    KEY,
    SURFABLE,
    CLIMBABLE,
    KEY_COUNT
} known_key;

static const char *const KEYS[KEY_COUNT] = {"ge_collide_right",
                                            "ge_collide_down",
                                            "ge_collide_left",
                                            "ge_collide_up",
                                            "ge_collide",
                                            "collides",
                                            "solid",
                                            "blocked",
                                            "walkable",
                                            "passable",
                                            "cost",
                                            "ge_cost",
                                            "enter_from",
                                            "exit_from",
                                            "endure",
                                            "key",
                                            "surfable",
                                            "climbable"};

/* The first value of each known property, and all that are true or false. */
typedef struct property_set {
    fp_tiled_field known[KEY_COUNT];
    fp_flag flags[MAX_FLAGS];
    size_t flag_count;
} property_set;

const char *fp_tiled_class(fp_tiled_node node) {
    const char *type = json_string_value(json_object_get(node.json, "type"));
    const char *name = json_string_value(json_object_get(node.json, "class"));
    return type && type[0] ? type : name ? name : "";
}

uint8_t fp_tiled_symbol(fp_tiled_node tile) {
    const char *symbol = fp_tiled_string(fp_tiled_property(tile, FP_TILED_SYMBOL), "");
    const bool usable = symbol[0] >= ' ' && symbol[0] <= '~' && !symbol[1] &&
                        symbol[0] != FP_FLOOR && symbol[0] != FP_WALL;
    return usable ? (uint8_t)symbol[0] : 0;
}

json_t *fp_tiled_shapes(fp_tiled_node tile) {
    return json_object_get(json_object_get(tile.json, "objectgroup"), "objects");
}

static known_key key_of(const char *name) {
    known_key key = 0;
    while (key < KEY_COUNT && fp_compare_caseless(name, KEYS[key]) != 0) {
        key++;
    }
    return key;
}

static void note_known(void *context, fp_tiled_field field) {
    property_set *set = context;
    const known_key key = key_of(field.key);
    if (key < KEY_COUNT && set->known[key].value == NULL) {
        set->known[key] = field;
    }
}

static void note_property(void *context, fp_tiled_field field) {
    property_set *set = context;
    note_known(set, field);
    if (strncmp(field.key, "ge_cost_", strlen("ge_cost_")) == 0) {
        fp_builder_doubt(field.owner.reader->builder, FP_DOUBT_UNREAD,
                         "a cost for one side, as in \"%.20s\", is not read", field.key);
    }
    if (!fp_tiled_is_flag(field.value)) {
        return;
    }
    if (set->flag_count == MAX_FLAGS) {
        fp_tiled_fail(field.owner, "past the limit of %d properties that are true or false",
                      MAX_FLAGS);
        return;
    }
    set->flags[set->flag_count++] =
        (fp_flag){fp_builder_text(field.owner.reader->builder, field.key), fp_tiled_is_true(field)};
}

/* Adds the node's properties to those known, and makes its flags the traits'. */
static void read_properties(fp_tiled_node node, property_set *set, fp_traits *traits) {
    set->flag_count = 0;
    fp_tiled_visit_properties(node, note_property, set);
    const size_t size = set->flag_count * sizeof(fp_flag);
    fp_flag *kept = size > 0 ? fp_builder_allocate(node.reader->builder, size) : NULL;
    if (kept) {
        traits->flags = memcpy(kept, set->flags, size);
        traits->flag_count = set->flag_count;
    }
}

static void describe_property(void *text, fp_tiled_field field) {
    if (!fp_tiled_is_flag(field.value) && key_of(field.key) == KEY_COUNT) {
        return;
    }
    const fp_number_text number = fp_number_format(json_number_value(field.value), 17);
    const char *value = json_is_string(field.value)   ? json_string_value(field.value)
                        : json_is_number(field.value) ? number.text
                        : json_is_boolean(field.value)
                            ? json_is_true(field.value) ? "true" : "false"
                            : "?";
    fp_tiled_append(field.owner, text, field.key, strlen(field.key) + 1);
    fp_tiled_append(field.owner, text, value, strlen(value) + 1);
}

void fp_tiled_describe_properties(fp_tiled_node node, fp_tiled_buffer *text) {
    fp_tiled_visit_properties(node, describe_property, text);
}

/* 0 if there is none, or if it is no good; then `error` says why. */
static double cost_in(const property_set *set, fp_message *error) {
    fp_tiled_field field = set->known[set->known[COST].value ? COST : GE_COST];
    fp_builder aside = {.message = error};
    field.owner.reader = &(fp_tiled_reader){.builder = &aside};
    return fp_tiled_number(field, FP_MIN_COST, FP_MAX_COST, 0);
}

/* The bits of the sides that a list such as "up, left" names; -1 if it is no such list. */
static int sides_in(fp_tiled_field field) {
    const char *at = field.value ? json_string_value(field.value) : "";
    int sides = 0;
    while (at != NULL && *(at += strspn(at, ", ")) != '\0') {
        const size_t length = strcspn(at, ", ");
        int side = 0;
        while (side < SIDE_COUNT && (strlen(SIDES[side]) != length ||
                                     fp_compare_caseless_n(at, SIDES[side], length) != 0)) {
            side++;
        }
        sides |= 1 << side;
        at += length;
    }
    if (at == NULL || sides > ALL_SIDES) {
        fp_builder_doubt(
            field.owner.reader->builder, FP_DOUBT_UNREAD,
            "a property \"%.20s\" is no list of up, down, left and right, and is not read",
            field.key);
        return -1;
    }
    return sides;
}

static void decide(fp_traits *traits, bool is_open, const char *why) {
    traits->verdict = is_open ? FP_VERDICT_OPEN : FP_VERDICT_WALL;
    traits->why = why;
    traits->decides = true;
    traits->no_entry = traits->no_exit = 0;
}

/* Tuxemon's rule. False if the properties say nothing by it. */
static bool read_ways(const property_set *set, fp_traits *traits) {
    const fp_tiled_field *known = set->known;
    const char *key = json_string_value(known[KEY].value);
    const bool has_lists = known[ENTER_FROM].value || known[EXIT_FROM].value || known[ENDURE].value;
    if (key != NULL && strcmp(key, "slide") == 0) {
        decide(traits, true, "its property \"key\" is \"slide\"");
        return true;
    }
    int entries = sides_in(known[ENTER_FROM]);
    int exits = sides_in(known[EXIT_FROM]);
    const int onward = sides_in(known[ENDURE]);
    if (!has_lists || entries < 0 || exits < 0 || onward < 0) {
        return false;
    }
    entries = entries == 0 && exits != 0 ? ALL_SIDES & ~exits : entries;
    exits = onward != 0 && (onward & (onward - 1)) == 0 ? onward : exits;
    decide(traits, entries != 0,
           entries != 0 ? "\"enter_from\" and \"exit_from\" say which sides are open"
                        : "\"enter_from\" leaves no side open");
    if (entries != 0) {
        traits->no_entry = (uint8_t)(ALL_SIDES & ~entries);
        traits->no_exit = (uint8_t)(exits != 0 ? ALL_SIDES & ~exits : 0);
    }
    return true;
}

static bool is_zero(const json_t *value) {
    double number = json_number_value(value);
    const bool is_number = json_is_string(value)
                               ? fp_number_parse(json_string_value(value), &number)
                               : json_is_number(value);
    return is_number && number == 0;
}

static void read_walkable(const property_set *set, fp_traits *traits) {
    static const char *const CLAUSES[][2] = {
        {"its property \"walkable\" is false", "its property \"walkable\" is true"},
        {"its property \"passable\" is false", "its property \"passable\" is true"}};
    for (known_key key = WALKABLE; key <= PASSABLE; key++) {
        const fp_tiled_field field = set->known[key];
        if (traits->verdict != FP_VERDICT_WALL &&
            (fp_tiled_is_flag(field.value) || is_zero(field.value))) {
            decide(traits, fp_tiled_is_true(field),
                   CLAUSES[key - WALKABLE][fp_tiled_is_true(field)]);
        }
    }
}

/* A terrain and not a wall, so that a unit that swims can be given a cost for it. */
static void read_surface(const property_set *set, fp_traits *traits) {
    const bool is_water = is_zero(set->known[SURFABLE].value);
    if (traits->verdict == FP_VERDICT_NONE && (is_water || is_zero(set->known[CLIMBABLE].value))) {
        traits->is_impassable = traits->yields = true;
        traits->why =
            is_water ? "its property \"surfable\" is 0" : "its property \"climbable\" is 0";
        traits->name = traits->name[0] ? traits->name : is_water ? "water" : "cliff";
    }
}

static void read_verdict(const property_set *set, bool reads_ways, fp_traits *traits) {
    for (known_key key = GE_COLLIDE; key <= BLOCKED; key++) {
        if (fp_tiled_is_true(set->known[key])) {
            return;
        }
    }
    if (!reads_ways || !read_ways(set, traits)) {
        read_walkable(set, traits);
    }
    int sides = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        sides |= fp_tiled_is_true(set->known[GE_RIGHT + side]) << side;
    }
    if (sides != 0 && traits->verdict != FP_VERDICT_WALL) {
        traits->verdict = sides == ALL_SIDES ? FP_VERDICT_WALL : FP_VERDICT_OPEN;
        traits->why = sides == ALL_SIDES ? "\"ge_collide_up\" and the like shut all its sides"
                                         : "\"ge_collide_up\" or the like shuts some of its sides";
        traits->no_entry |= (uint8_t)(sides == ALL_SIDES ? 0 : sides);
    }
}

const fp_traits *fp_tiled_layer_traits(fp_tiled_node layer, bool may_cost, const fp_traits *group) {
    property_set set = {0};
    fp_traits traits = {.name = layer.name, .parent = group};
    read_properties(layer, &set, &traits);
    read_walkable(&set, &traits);
    const char *class = json_string_value(json_object_get(layer.json, "class"));
    if (traits.verdict == FP_VERDICT_WALL) {
        traits.why = "the layer's \"walkable\" or \"passable\" is false";
    } else if (class != NULL && fp_wall_word(class) != NULL) {
        decide(&traits, false, "the layer's class is a wall's name");
    }
    fp_message error = {""};
    traits.cost = may_cost ? cost_in(&set, &error) : 0;
    if (error.text[0] != '\0') {
        fp_tiled_fail_with(layer.reader, &error);
    }
    return fp_builder_traits(layer.reader->builder, traits);
}

static bool is_collision(const char *class) {
    return fp_compare_caseless_n(class, "collision", strlen("collision")) == 0;
}

/* Whether a polyline ends where it begins, as people draw a polygon with that tool. */
static bool is_loop(const json_t *polyline) {
    const char *points = json_string_value(json_object_get(polyline, "points"));
    if (points == NULL) {
        const size_t count = json_array_size(polyline);
        return count > 3 &&
               json_equal(json_array_get(polyline, 0), json_array_get(polyline, count - 1));
    }
    const char *first_end = strchr(points, ' ');
    const char *last = strrchr(points, ' ');
    return first_end != last && strlen(last + 1) == (size_t)(first_end - points) &&
           memcmp(points, last + 1, (size_t)(first_end - points)) == 0;
}

/* A closed shape makes the tile a wall, unless its own properties open it. A polyline is a fence,
 * and a point only an anchor. A shape that has no width and height is taken to be large. */
static void read_shapes(fp_tiled_node tile, double area, bool reads_ways, fp_traits *traits) {
    const json_t *shapes = fp_tiled_shapes(tile);
    double covered = 0;
    for (size_t i = 0; i < json_array_size(shapes); i++) {
        fp_tiled_node shape = tile;
        shape.json = json_array_get(shapes, i);
        const json_t *polyline = fp_tiled_member(shape, "polyline").value;
        const json_t *point = fp_tiled_member(shape, "point").value;
        const bool is_line = polyline != NULL && !is_loop(polyline);
        traits->has_edges |= is_line;
        if (is_line || (point != NULL && !json_is_false(point))) {
            continue;
        }
        const double box =
            fp_tiled_art_number(shape, "width", 0) * fp_tiled_art_number(shape, "height", 0);
        covered += box > 0 ? box : area;
        traits->has_shape = true;
        property_set set = {0};
        fp_tiled_visit_properties(shape, note_known, &set);
        if (reads_ways && !read_ways(&set, traits) && is_collision(fp_tiled_class(shape))) {
            decide(traits, false, "its tile has a collision shape");
        }
    }
    traits->has_small_shape = covered < area / 2;
}

static void read_edge_and_height(fp_tiled_node tile, fp_traits *traits) {
    const fp_import *import = tile.reader->builder->import;
    const fp_tiled_field side = fp_tiled_property(tile, FP_TILED_SIDE);
    const fp_tiled_field one_way = fp_tiled_property(tile, FP_TILED_ONE_WAY);
    const fp_tiled_field height = fp_tiled_property(tile, FP_TILED_HEIGHT);
    const char *kind = fp_tiled_string(fp_tiled_property(tile, FP_TILED_EDGE), NULL);
    traits->height = (uint8_t)fp_tiled_integer(height, 0, FP_MAX_HEIGHT, 0);
    if (kind == NULL && side.value == NULL && one_way.value == NULL) {
        traits->why = traits->why || !height.value ? traits->why : "it has \"" FP_TILED_HEIGHT "\"";
        return;
    }
    if (kind == NULL || side.value == NULL) {
        fp_tiled_fail(tile, "an edge needs both \"" FP_TILED_EDGE "\" and \"" FP_TILED_SIDE "\"");
        return;
    }
    if (strlen(kind) != 1 ||
        (kind[0] != FP_WALL && fp_level_edge_terrain(import->settings, (uint8_t)kind[0]) == NULL)) {
        fp_tiled_fail(tile,
                      "\"" FP_TILED_EDGE "\" is \"%.20s\"; it must be # or a character of the "
                      "\"edge_terrain\" in the map's \"footpath.level\"",
                      kind);
    }
    traits->edge_kind = (uint8_t)kind[0];
    traits->edge_side = (uint8_t)fp_tiled_integer(side, 0, fp_grid_headings(import->grid) - 1, 0);
    traits->edge_is_one_way = fp_tiled_is_true(one_way);
    traits->verdict = FP_VERDICT_OPEN;
    traits->why = "it has \"" FP_TILED_EDGE "\"";
}

const fp_traits *fp_tiled_tile_traits(fp_tiled_node tile, uint32_t id, double area,
                                      bool is_hidden) {
    char label[48];
    snprintf(label, sizeof label, "the tile with global id %u", (unsigned)id);
    tile.kind = label;
    tile.name = NULL;
    fp_builder *builder = tile.reader->builder;
    fp_traits traits = {.name = fp_tiled_class(tile), .symbol = fp_tiled_symbol(tile)};
    property_set set = {0};
    read_properties(tile, &set, &traits);
    read_verdict(&set, !is_hidden, &traits);
    read_shapes(tile, area, !is_hidden, &traits);
    if (!is_hidden) {
        read_surface(&set, &traits);
    }
    read_edge_and_height(tile, &traits);
    /* A wall's cost is never used, so a bad one is kept as an error for the legend to raise if it
     * needs the cost. */
    fp_message error = {""};
    traits.cost = cost_in(&set, &error);
    traits.cost_error = error.text[0] ? fp_builder_text(builder, error.text) : NULL;
    return fp_builder_traits(builder, traits);
}

const fp_traits *fp_tiled_object_traits(fp_tiled_node object, const fp_traits *of_tile) {
    fp_builder *builder = object.reader->builder;
    fp_traits traits = {.name = fp_tiled_class(object), .parent = of_tile};
    property_set set = {0};
    read_properties(object, &set, &traits);
    if (object.defaults) {
        fp_tiled_node defaults = object;
        defaults.json = object.defaults;
        fp_tiled_count_values(object,
                              json_array_size(json_object_get(defaults.json, "properties")));
        fp_traits of_template = {.name = fp_tiled_class(defaults), .parent = of_tile};
        read_properties(defaults, &set, &of_template);
        traits.parent = fp_builder_traits(builder, of_template);
    }
    read_verdict(&set, true, &traits);
    bool is_silent = traits.verdict == FP_VERDICT_NONE;
    for (known_key key = GE_COLLIDE; key <= BLOCKED; key++) {
        is_silent &= set.known[key].value == NULL;
    }
    if (is_silent && of_tile != NULL) {
        traits.verdict = of_tile->verdict;
        traits.why = of_tile->why;
        traits.decides = of_tile->decides;
        traits.no_entry = of_tile->no_entry;
        traits.no_exit = of_tile->no_exit;
    }
    traits.has_edges = of_tile != NULL && of_tile->has_edges;
    traits.decides |= is_collision(fp_traits_name(&traits));
    /* An object's `cost` may well be a price, so one that cannot be a terrain's is only a doubt. */
    fp_message error = {""};
    traits.cost = cost_in(&set, &error);
    traits.cost = traits.cost == 0 && of_tile != NULL ? of_tile->cost : traits.cost;
    if (error.text[0] != '\0') {
        fp_builder_doubt(
            builder, FP_DOUBT_UNREAD,
            "the cost of the object \"%.60s\" is no number from 0.01 to 1000000, and is not read",
            object.name ? object.name : fp_traits_name(&traits));
    }
    return fp_builder_traits(builder, traits);
}
