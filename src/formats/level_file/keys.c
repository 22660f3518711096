#include "level_file/keys.h"

#include "json_input.h"

#include <level/message.h>
#include <string.h>

/* From this format on, an unknown key is an error. */
enum { FIRST_STRICT_FORMAT = 3 };

typedef struct known_key {
    const char *name;
    fp_key_owner owner;
    int since; /* the first format that has it */
} known_key;

/* Every object may also have "user". */
static const known_key KEYS[] = {
    {"footpath", FP_KEY_OF_LEVEL, 1},
    {"name", FP_KEY_OF_LEVEL, 1},
    {"description", FP_KEY_OF_LEVEL, 1},
    {"grid", FP_KEY_OF_LEVEL, 1},
    {"moves", FP_KEY_OF_LEVEL, 1},
    {"corners", FP_KEY_OF_LEVEL, 1},
    {"straight", FP_KEY_OF_LEVEL, 1},
    {"diagonal", FP_KEY_OF_LEVEL, 1},
    {"terrain", FP_KEY_OF_LEVEL, 1},
    {"edge_terrain", FP_KEY_OF_LEVEL, 3},
    {"map", FP_KEY_OF_LEVEL, 1},
    {"edges", FP_KEY_OF_LEVEL, 3},
    {"heights", FP_KEY_OF_LEVEL, 3},
    {"source", FP_KEY_OF_LEVEL, 2},
    {"units", FP_KEY_OF_LEVEL, 1},
    {"links", FP_KEY_OF_LEVEL, 2},
    {"routes", FP_KEY_OF_LEVEL, 1},

    {"name", FP_KEY_OF_UNIT, 1},
    {"shape", FP_KEY_OF_UNIT, 1},
    {"turn_cost", FP_KEY_OF_UNIT, 1},
    {"costs", FP_KEY_OF_UNIT, 1},
    {"facing", FP_KEY_OF_UNIT, 2},
    {"turn_run", FP_KEY_OF_UNIT, 2},
    {"rotate_shape", FP_KEY_OF_UNIT, 2},
    {"edge_costs", FP_KEY_OF_UNIT, 3},
    {"climb", FP_KEY_OF_UNIT, 3},
    {"drop", FP_KEY_OF_UNIT, 3},
    {"climb_cost", FP_KEY_OF_UNIT, 3},
    {"points", FP_KEY_OF_UNIT, 3},
    {"overspend", FP_KEY_OF_UNIT, 3},

    {"name", FP_KEY_OF_ROUTE, 1},
    {"unit", FP_KEY_OF_ROUTE, 1},
    {"group", FP_KEY_OF_ROUTE, 3},
    {"start", FP_KEY_OF_ROUTE, 1},
    {"heading", FP_KEY_OF_ROUTE, 1},
    {"goal", FP_KEY_OF_ROUTE, 1},
    {"goals", FP_KEY_OF_ROUTE, 2},
    {"range", FP_KEY_OF_ROUTE, 2},
    {"goal_heading", FP_KEY_OF_ROUTE, 2},
    {"arrive", FP_KEY_OF_ROUTE, 1},
    {"blocked", FP_KEY_OF_ROUTE, 2},
    {"halt", FP_KEY_OF_ROUTE, 3},
    {"pass", FP_KEY_OF_ROUTE, 3},
    {"extra", FP_KEY_OF_ROUTE, 3},
    {"sight", FP_KEY_OF_ROUTE, 3},
    {"each", FP_KEY_OF_ROUTE, 3},
    {"expect", FP_KEY_OF_ROUTE, 1},
    {"min_cost", FP_KEY_OF_ROUTE, 2},
    {"max_cost", FP_KEY_OF_ROUTE, 1},
    {"search", FP_KEY_OF_ROUTE, 2},

    {"name", FP_KEY_OF_TERRAIN, 1},
    {"labels", FP_KEY_OF_TERRAIN, 3},
    {"cost", FP_KEY_OF_TERRAIN, 1},
    {"color", FP_KEY_OF_TERRAIN, 1},
    {"opaque", FP_KEY_OF_TERRAIN, 3},

    {"name", FP_KEY_OF_EDGE_TERRAIN, 3},
    {"cost", FP_KEY_OF_EDGE_TERRAIN, 3},
    {"color", FP_KEY_OF_EDGE_TERRAIN, 3},
    {"ramp", FP_KEY_OF_EDGE_TERRAIN, 3},
    {"opaque", FP_KEY_OF_EDGE_TERRAIN, 3},

    {"side", FP_KEY_OF_EDGES, 3},
    {"one_way", FP_KEY_OF_EDGES, 3},
    {"rows", FP_KEY_OF_EDGES, 3},

    {"from", FP_KEY_OF_LINK, 2},
    {"to", FP_KEY_OF_LINK, 2},
    {"cost", FP_KEY_OF_LINK, 2},
    {"two_way", FP_KEY_OF_LINK, 2},
    {"units", FP_KEY_OF_LINK, 2},

    {"file", FP_KEY_OF_SOURCE, 2},
    {"level", FP_KEY_OF_SOURCE, 2},
    {"wall_layers", FP_KEY_OF_SOURCE, 2},
    {"wall_tiles", FP_KEY_OF_SOURCE, 2},
    {"wall_property", FP_KEY_OF_SOURCE, 2},
    {"floor_tiles", FP_KEY_OF_SOURCE, 2},
    {"ignore_layers", FP_KEY_OF_SOURCE, 2},
    {"tile_costs", FP_KEY_OF_SOURCE, 2},
    {"accept", FP_KEY_OF_SOURCE, 3},
    {"origin", FP_KEY_OF_SOURCE, 3},
    {"world_box", FP_KEY_OF_SOURCE, 3},
    {"cell_size", FP_KEY_OF_SOURCE, 3},

    {"veer", FP_KEY_OF_FACING, 2},
    {"sideways", FP_KEY_OF_FACING, 2},
    {"reverse", FP_KEY_OF_FACING, 2},

    {"algorithm", FP_KEY_OF_SEARCH, 2},
    {"heuristic", FP_KEY_OF_SEARCH, 2},
    {"weight", FP_KEY_OF_SEARCH, 2},
    {"ties", FP_KEY_OF_SEARCH, 2},
};

enum { KEY_COUNT = sizeof KEYS / sizeof *KEYS };

static const char *const OWNERS[] = {[FP_KEY_OF_LEVEL] = "the level",
                                     [FP_KEY_OF_UNIT] = "a unit",
                                     [FP_KEY_OF_ROUTE] = "a route",
                                     [FP_KEY_OF_TERRAIN] = "a terrain",
                                     [FP_KEY_OF_EDGE_TERRAIN] = "an edge terrain",
                                     [FP_KEY_OF_EDGES] = "an entry of \"edges\"",
                                     [FP_KEY_OF_LINK] = "a link",
                                     [FP_KEY_OF_SOURCE] = "\"source\"",
                                     [FP_KEY_OF_FACING] = "a unit's \"facing\"",
                                     [FP_KEY_OF_SEARCH] = "a route's \"search\""};

static bool is_known(const char *name, fp_key_owner owner, int version) {
    for (const known_key *key = KEYS; key < KEYS + KEY_COUNT; key++) {
        if (key->owner == owner && strcmp(key->name, name) == 0) {
            return key->since <= version;
        }
    }
    return strcmp(name, "user") == 0;
}

/* The key that was most probably meant, or NULL. One of this object wins over another object's,
 * unless it is only a near miss and the other's is the very word. Another object's key counts only
 * if it is at least as alike as `least_elsewhere`. */
static const known_key *find_meant(const char *name, fp_key_owner owner,
                                   fp_likeness least_elsewhere) {
    const known_key *meant = NULL;
    int best = 0;
    for (const known_key *key = KEYS; key < KEYS + KEY_COUNT; key++) {
        const bool is_here = key->owner == owner;
        const fp_likeness likeness = fp_key_likeness(name, key->name);
        const int score =
            2 * (int)likeness + (is_here ? 3 : 0) + (is_here && strcmp(name, key->name) == 0);
        if (likeness >= (is_here ? FP_LIKE_MISTYPED : least_elsewhere) && score > best) {
            best = score;
            meant = key;
        }
    }
    return meant;
}

static void add_suggestion(fp_message *message, const char *name, fp_key_owner owner,
                           const known_key *meant) {
    const bool is_exact = strcmp(name, meant->name) == 0;
    if (meant->owner == owner && is_exact) {
        fp_message_add(message, "it needs \"footpath\": %d or later", meant->since);
    } else if (is_exact) {
        fp_message_add(message, "it belongs in %s", OWNERS[meant->owner]);
    } else if (meant->owner != owner) {
        fp_message_add(message, "did you mean \"%s\", in %s?", meant->name, OWNERS[meant->owner]);
    } else {
        const bool is_cost = (owner == FP_KEY_OF_TERRAIN || owner == FP_KEY_OF_EDGE_TERRAIN) &&
                             strcmp(meant->name, "cost") == 0;
        fp_message_add(message, "did you mean \"%s\"%s?", meant->name,
                       is_cost ? ", which is null for impassable" : "");
    }
}

static bool refuse_key(const fp_fields *fields, const char *name, fp_key_owner owner) {
    const known_key *meant = find_meant(name, owner, FP_LIKE_MISTYPED);
    fp_message *message = fields->message;
    fp_field_fail(fields, name, "unknown key; ");
    if (meant != NULL) {
        add_suggestion(message, name, owner, meant);
        fp_message_add(message, " (data of your own goes under \"user\")");
        return false;
    }
    fp_message_add(message, "the keys of %s are ", OWNERS[owner]);
    for (const known_key *key = KEYS; key < KEYS + KEY_COUNT; key++) {
        if (key->owner == owner) {
            fp_message_add(message, "%s, ", key->name);
        }
    }
    fp_message_add(message, "and \"user\" for data of your own");
    return false;
}

/* The level itself is where a game's own keys usually were, so one there gets a warning only if it
 * is like one of ours. */
static void list_moved_key(fp_key_checker *checker, const fp_fields *fields, const char *name,
                           fp_key_owner owner) {
    enum { MOST_LISTED_BYTES = 400 };
    const bool is_top = owner == FP_KEY_OF_LEVEL;
    const bool is_full = strlen(checker->listed.text) > MOST_LISTED_BYTES;
    const known_key *meant =
        is_full && !is_top ? NULL
                           : find_meant(name, owner, is_top ? FP_LIKE_RESPELT : FP_LIKE_SYNONYM);
    if (is_top && meant == NULL) {
        return;
    }
    if (is_full) {
        checker->unlisted++;
        return;
    }
    fp_message *listed = &checker->listed;
    fp_message_add(listed, ", %s", fp_field_place(fields, name).text);
    if (meant != NULL) {
        fp_message_add(listed, " (");
        add_suggestion(listed, name, owner, meant);
        fp_message_add(listed, ")");
    }
}

/* Adds the value of an older file's own "user" to the keys that were moved. An object's members
 * join them if no name is in both. Anything else stays whole, as the member "user". */
static bool join_user(json_t *moved, json_t *own) {
    bool is_separate = !json_is_object(own);
    for (void *at = json_object_iter(own); at != NULL; at = json_object_iter_next(own, at)) {
        is_separate |= json_object_get(moved, json_object_iter_key(at)) != NULL;
    }
    return (is_separate ? json_object_set(moved, "user", own) : json_object_update(moved, own)) ==
           0;
}

/* Takes an older file's unknown keys out of the object. `moved` stays NULL if there are none. False
 * when out of memory. */
static bool move_unknown_keys(fp_key_checker *checker, const fp_fields *fields, fp_key_owner owner,
                              json_t **moved) {
    json_t *object = fields->object;
    for (void *at = json_object_iter(object), *next = NULL; at != NULL; at = next) {
        next = json_object_iter_next(object, at);
        const char *name = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        const bool known = is_known(name, owner, checker->version);
        /* Those formats let a description be any value. */
        if (known && (strcmp(name, "description") != 0 || json_is_string(value))) {
            continue;
        }
        if (!known) {
            list_moved_key(checker, fields, name, owner);
        }
        *moved = *moved != NULL ? *moved : json_object();
        if (json_object_set(*moved, name, value) != 0) {
            return false;
        }
        json_object_del(object, name);
    }
    json_t *own = json_object_get(object, "user");
    return *moved == NULL || own == NULL || join_user(*moved, own);
}

bool fp_check_keys(fp_key_checker *checker, const fp_fields *fields, fp_key_owner owner,
                   char **user) {
    json_t *object = fields->object;
    const bool is_strict = checker->version >= FIRST_STRICT_FORMAT;
    checker->latest = strlen(checker->listed.text);
    for (void *at = json_object_iter(object); is_strict && at;
         at = json_object_iter_next(object, at)) {
        if (!is_known(json_object_iter_key(at), owner, checker->version)) {
            return refuse_key(fields, json_object_iter_key(at), owner);
        }
    }
    json_t *moved = NULL;
    bool kept = is_strict || move_unknown_keys(checker, fields, owner, &moved);
    const json_t *data = moved != NULL ? moved : json_object_get(object, "user");
    if (kept && data != NULL) {
        *user = fp_json_line(data);
        kept = *user != NULL;
    }
    json_decref(moved);
    return kept || fp_fail_memory(fields->message, fields->path);
}

void fp_report_moved_keys(const fp_key_checker *checker, const fp_fields *top, bool failed) {
    const char *listed = checker->listed.text + (failed ? checker->latest : 0);
    fp_message *message = top->message;
    if (listed[0] == '\0') {
        return;
    }
    listed += strlen(", ");
    if (failed) {
        fp_message_add(message, "; these keys have no effect: %s", listed);
        return;
    }
    fp_message_add(message, "%s%s: unknown keys have no effect, and are saved under \"user\": %s",
                   message->text[0] == '\0' ? "" : "; ", top->path, listed);
    if (checker->unlisted > 0) {
        fp_message_add(message, " and %zu more", checker->unlisted);
    }
}
