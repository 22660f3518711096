/* A property of ours that is misspelt, or is on the wrong object, would be ignored, and another
 * question than the author's would be answered. So every property of the map is checked. */
#include "tiled/routes.h"

#include "tiled/tilesets.h"

#include <platform/strings.h>
#include <string.h>

#define PREFIX "footpath."

/* What a property may be on. An object can be several of these. */
enum {
    ON_MAP = 1,
    ON_TILE = 2,
    ON_START = 4,
    ON_GOAL = 8,
    ON_OBJECT = 16,
    ON_LINK = 32,
    ON_EXTRA = 64
};

static const struct known_property {
    const char *name;
    unsigned owner;
} KNOWN[] = {{FP_TILED_LEVEL, ON_MAP},          {FP_TILED_SYMBOL, ON_TILE},
             {FP_TILED_ROUTE, ON_START},        {FP_TILED_UNIT, ON_START},
             {FP_TILED_HEADING, ON_START},      {FP_TILED_ALGORITHM, ON_START},
             {FP_TILED_HEURISTIC, ON_START},    {FP_TILED_WEIGHT, ON_START},
             {FP_TILED_TIES, ON_START},         {FP_TILED_ARRIVE, ON_GOAL},
             {FP_TILED_EXPECT, ON_GOAL},        {FP_TILED_MAX_COST, ON_GOAL},
             {FP_TILED_MIN_COST, ON_GOAL},      {FP_TILED_RANGE, ON_GOAL},
             {FP_TILED_GOAL_HEADING, ON_GOAL},  {FP_TILED_GOAL_OF, ON_OBJECT},
             {FP_TILED_BLOCKED_FOR, ON_OBJECT}, {FP_TILED_LINK_TO, ON_OBJECT},
             {FP_TILED_LINK_COST, ON_LINK},     {FP_TILED_TWO_WAY, ON_LINK},
             {FP_TILED_LINK_UNITS, ON_LINK},    {FP_TILED_EDGE, ON_TILE},
             {FP_TILED_SIDE, ON_TILE},          {FP_TILED_ONE_WAY, ON_TILE},
             {FP_TILED_HEIGHT, ON_TILE},        {FP_TILED_GROUP, ON_START},
             {FP_TILED_SIGHT, ON_GOAL},         {FP_TILED_HALT_FOR, ON_OBJECT},
             {FP_TILED_PASS_FOR, ON_OBJECT},    {FP_TILED_EXTRA_FOR, ON_OBJECT},
             {FP_TILED_EXTRA, ON_EXTRA}};

enum { KNOWN_COUNT = sizeof KNOWN / sizeof *KNOWN, PREFIX_LENGTH = sizeof PREFIX - 1 };

static const char *owner_text(unsigned owner) {
    return owner == ON_MAP     ? "the map"
           : owner == ON_TILE  ? "a tile of a tileset"
           : owner == ON_START ? "an object named \"start\""
           : owner == ON_GOAL  ? "an object named \"goal\""
           : owner == ON_LINK  ? "an object that has \"" FP_TILED_LINK_TO "\""
           : owner == ON_EXTRA ? "an object that has \"" FP_TILED_EXTRA_FOR "\""
                               : "an object";
}

/* Of the properties for these owners, the one that `word` is most like; or NULL. */
static const struct known_property *suggest(const char *word, unsigned owners) {
    const char *words[KNOWN_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < KNOWN_COUNT; i++) {
        if (KNOWN[i].owner & owners) {
            words[count++] = KNOWN[i].name + PREFIX_LENGTH;
        }
    }
    const char *meant = fp_suggest_key(word, words, count);
    for (size_t i = 0; meant != NULL && i < KNOWN_COUNT; i++) {
        if (strcmp(KNOWN[i].name + PREFIX_LENGTH, meant) == 0) {
            return &KNOWN[i];
        }
    }
    return NULL;
}

static bool is_common_word(const struct known_property *property) {
    return property->owner == ON_LINK || property->owner == ON_EXTRA ||
           strcmp(property->name, FP_TILED_SIGHT) == 0 ||
           (property->owner == ON_TILE && strcmp(property->name, FP_TILED_SYMBOL) != 0);
}

/* What follows the prefix, if the name is meant as one of ours; or NULL. A game may have a
 * "footpath_width" of its own, so with any but the exact prefix the rest must be a word of ours. */
static const char *after_prefix(const char *name) {
    name += strspn(name, " ");
    if (fp_compare_caseless_n(name, PREFIX, PREFIX_LENGTH) == 0) {
        return name + PREFIX_LENGTH;
    }
    char first[2 * PREFIX_LENGTH] = "";
    const size_t length = strcspn(name, "._-: ");
    if (name[length] == '\0' || length >= sizeof first || length + 2 < PREFIX_LENGTH) {
        return NULL;
    }
    memcpy(first, name, length);
    const char *rest = name + length + strspn(name + length, "._-: ");
    const struct known_property *meant =
        fp_key_likeness(first, "footpath") != FP_UNLIKE ? suggest(rest, ~0U) : NULL;
    const bool is_ours = meant != NULL && (name[length] == '.' || !is_common_word(meant)) &&
                         fp_key_likeness(rest, meant->name + PREFIX_LENGTH) == FP_LIKE_RESPELT;
    return is_ours ? rest : NULL;
}

static void check_name(fp_tiled_node node, unsigned owners, const char *name) {
    const char *word = after_prefix(name);
    if (word == NULL) {
        return;
    }
    const struct known_property *exact = NULL;
    for (size_t i = 0; i < KNOWN_COUNT; i++) {
        exact = fp_compare_caseless(name, KNOWN[i].name) == 0 ? &KNOWN[i] : exact;
    }
    if (exact != NULL && (exact->owner & owners)) {
        return;
    }
    const struct known_property *here = suggest(word, owners);
    const struct known_property *meant = exact ? exact : suggest(word, ~0U);
    if (exact != NULL) {
        fp_tiled_fail(node, "the property \"%s\" belongs on %s%s%s%s", name,
                      owner_text(exact->owner), here ? "; did you mean \"" : "",
                      here ? here->name : "", here ? "\"?" : "");
    } else if (here != NULL) {
        fp_tiled_fail(node, "unknown property \"%.60s\"; did you mean \"%s\"?", name, here->name);
    } else if (meant != NULL) {
        fp_tiled_fail(node, "unknown property \"%.60s\"; did you mean \"%s\", on %s?", name,
                      meant->name, owner_text(meant->owner));
    } else {
        fp_tiled_fail(node,
                      "unknown property \"%.60s\"; names that begin with \"" PREFIX
                      "\" are Footpath's, "
                      "and units are set in a linked level",
                      name);
    }
}

typedef struct property_check {
    unsigned owners;
    json_t *flags;      /* gathers the names of the properties that are true or false */
    fp_tiled_node node; /* for messages */
} property_check;

static void check_property(void *context, fp_tiled_field field) {
    const property_check *check = context;
    const fp_tiled_node node = check->node;
    const char *name = field.key;
    const json_t *value = field.value;
    check_name(node, check->owners, name);
    if (after_prefix(name) != NULL && fp_tiled_property(field.owner, name).value == NULL) {
        fp_tiled_fail(node, "\"%.60s\" is not read as a member of a class; make it a property",
                      name);
    }
    if (json_is_object(value) && fp_compare_caseless(name, "footpath") == 0) {
        fp_tiled_fail(node,
                      "the members of the property \"%s\" are not read; make each a property of "
                      "its own, such as \"" FP_TILED_MAX_COST "\"",
                      name);
    }
    if (fp_tiled_is_flag(value) &&
        json_object_set_new_nocheck(check->flags, name, json_true()) != 0) {
        fp_tiled_out_of_memory(node);
    }
}

static void check_properties(fp_tiled_node node, json_t *holder, unsigned owners, json_t *flags) {
    fp_tiled_node owner = node;
    owner.json = holder;
    fp_tiled_visit_properties(owner, check_property, &(property_check){owners, flags, node});
}

static void check_object(void *flags, const fp_tiled_marker *marker) {
    const fp_tiled_node node = marker->object.node;
    const unsigned owners = ON_OBJECT | (fp_tiled_is_named(node, "start") ? ON_START : 0U) |
                            (fp_tiled_is_named(node, "goal") ? ON_GOAL : 0U) |
                            (fp_tiled_property(node, FP_TILED_LINK_TO).value ? ON_LINK : 0U) |
                            (fp_tiled_property(node, FP_TILED_EXTRA_FOR).value ? ON_EXTRA : 0U);
    check_properties(node, node.json, owners, flags);
    if (fp_tiled_count_values(node,
                              json_array_size(json_object_get(node.defaults, "properties")) / 8)) {
        check_properties(node, node.defaults, owners, flags);
    }
    for (int list = 0; fp_tiled_property(node, FP_TILED_GOAL_OF).value && list < FP_ROUTE_LISTS;
         list++) {
        const char *name = fp_tiled_list_property((fp_route_list)list);
        if (fp_tiled_property(node, name).value) {
            fp_tiled_fail(node, "it may have \"" FP_TILED_GOAL_OF "\" or \"%s\", not both", name);
        }
    }
}

static void check_tile(fp_tiled_node tile, json_t *flags) {
    check_properties(tile, tile.json, ON_TILE, flags);
    const fp_tiled_field symbol = fp_tiled_property(tile, FP_TILED_SYMBOL);
    if (symbol.value != NULL && fp_tiled_symbol(tile) == 0) {
        fp_tiled_fail(tile, "\"" FP_TILED_SYMBOL
                            "\" must be one printable ASCII character other than . and #");
    }
}

static void keep_flag_names(fp_builder *builder, json_t *flags) {
    fp_import *import = builder->import;
    import->flag_names =
        fp_builder_allocate(builder, (json_object_size(flags) + 1) * sizeof *import->flag_names);
    for (void *at = json_object_iter(flags); at && import->flag_names;
         at = json_object_iter_next(flags, at)) {
        import->flag_names[import->flag_name_count++] =
            fp_builder_text(builder, json_object_iter_key(at));
    }
}

void fp_tiled_check_properties(const fp_tiled_markers *all) {
    json_t *flags = json_object();
    check_properties(all->map, all->map.json, ON_MAP, flags);
    for (size_t i = 0; i < all->layers->count; i++) {
        check_properties(all->layers->items[i].node, all->layers->items[i].node.json, 0, flags);
    }
    for (size_t i = 0; i < all->tilesets->sets.count; i++) {
        const fp_tiled_node set = all->tilesets->sets.entries[i].node;
        if (fp_tiled_count_values(set,
                                  json_array_size(json_object_get(set.json, "properties")) / 8)) {
            check_properties(set, set.json, 0, flags);
        }
    }
    for (size_t i = 0; i < all->tilesets->tiles.count && !fp_tiled_failed(all->map); i++) {
        check_tile(all->tilesets->tiles.entries[i].node, flags);
    }
    fp_tiled_visit_markers(all, check_object, flags);
    keep_flag_names(all->map.reader->builder, flags);
    json_decref(flags);
}
