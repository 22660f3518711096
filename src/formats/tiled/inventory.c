/* Counts the elements of the XML itself, since the reader's tree leaves out images, animations and
 * all else that does not make a wall. */
#include "tiled/inventory.h"

#include "tiled/properties.h"

#include <expat.h>
#include <string.h>

typedef struct tally {
    size_t layers, objects, tilesets;
    size_t our_markers;
    bool in_tileset, is_map, is_export, has_additions;
} tally;

/* What an export has, and what Tiled adds to one by merely saving it. */
static const char *const EXPORT_ELEMENTS[] = {
    "map",    "properties",  "property", "tileset", "tile", "image",          "data",
    "layer",  "objectgroup", "object",   "point",   "grid", "editorsettings", "chunksize",
    "export", NULL};
static const char *const EXPORT_PROPERTIES[] = {FP_TILED_LEVEL,
                                                FP_TILED_SYMBOL,
                                                FP_TILED_UNIT,
                                                FP_TILED_HEADING,
                                                FP_TILED_ALGORITHM,
                                                FP_TILED_HEURISTIC,
                                                FP_TILED_WEIGHT,
                                                FP_TILED_TIES,
                                                FP_TILED_EXPECT,
                                                FP_TILED_MAX_COST,
                                                FP_TILED_MIN_COST,
                                                FP_TILED_RANGE,
                                                FP_TILED_GOAL_HEADING,
                                                FP_TILED_LINK_COST,
                                                FP_TILED_TWO_WAY,
                                                FP_TILED_LINK_UNITS,
                                                NULL};
/* Each object of an export has one of these, or is the end of a link. */
static const char *const MARKER_PROPERTIES[] = {FP_TILED_ROUTE,   FP_TILED_ARRIVE,
                                                FP_TILED_GOAL_OF, FP_TILED_BLOCKED_FOR,
                                                FP_TILED_LINK_TO, NULL};
static const char *const EXPORT_TILE_PROPERTIES[] = {FP_TILED_SYMBOL, "blocked", "cost", NULL};
static const char *const LAYER_ELEMENTS[] = {"layer", "objectgroup", "imagelayer", NULL};

static bool is_among(const char *word, const char *const *words) {
    while (*words != NULL && strcmp(*words, word) != 0) {
        words++;
    }
    return *words != NULL;
}

/* Empty if it is absent. */
static const char *attribute(const XML_Char **attributes, const char *name) {
    while (*attributes != NULL && strcmp(*attributes, name) != 0) {
        attributes += 2;
    }
    return *attributes != NULL ? attributes[1] : "";
}

static void count_property(tally *seen, const char *name) {
    seen->is_export |= strcmp(name, FP_TILED_LEVEL) == 0;
    const bool marks = !seen->in_tileset && is_among(name, MARKER_PROPERTIES);
    seen->our_markers += (size_t)marks + (strcmp(name, FP_TILED_LINK_TO) == 0);
    seen->has_additions |=
        !marks && !is_among(name, seen->in_tileset ? EXPORT_TILE_PROPERTIES : EXPORT_PROPERTIES);
}

static void XMLCALL on_start(void *context, const XML_Char *name, const XML_Char **attributes) {
    tally *seen = context;
    seen->has_additions |=
        !is_among(name, EXPORT_ELEMENTS) || attribute(attributes, "source")[0] != '\0';
    if (strcmp(name, "map") == 0) {
        seen->is_map = true;
    } else if (strcmp(name, "tileset") == 0) {
        seen->tilesets++;
        seen->in_tileset = true;
    } else if (strcmp(name, "property") == 0) {
        count_property(seen, attribute(attributes, "name"));
    } else if (seen->in_tileset) {
        seen->has_additions |= strcmp(name, "object") == 0;
    } else {
        seen->layers += is_among(name, LAYER_ELEMENTS);
        seen->objects += strcmp(name, "object") == 0;
    }
}

static void XMLCALL on_end(void *context, const XML_Char *name) {
    tally *seen = context;
    seen->in_tileset &= strcmp(name, "tileset") != 0;
}

static bool count_elements(const fp_source *old, tally *seen) {
    XML_Parser parser = XML_ParserCreate(NULL);
    if (parser == NULL) {
        return false;
    }
    XML_SetUserData(parser, seen);
    XML_SetElementHandler(parser, on_start, on_end);
    const size_t blanks = strspn(old->bytes, " \t\r\n");
    const bool parsed =
        XML_Parse(parser, old->bytes + blanks, (int)(old->size - blanks), true) == XML_STATUS_OK;
    XML_ParserFree(parser);
    return parsed;
}

bool fp_inventory_tmx(const fp_source *old, const fp_level *level, fp_inventory *lost) {
    (void)level;
    tally seen = {0};
    if (!count_elements(old, &seen) || !seen.is_map) {
        return false;
    }
    const bool has_no_more = seen.layers <= 2 && seen.tilesets <= 1 &&
                             seen.objects == seen.our_markers && !seen.has_additions;
    if (seen.is_export && has_no_more) {
        return true;
    }
    fp_inventory_count(lost, seen.layers, "layer");
    fp_inventory_count(lost, seen.objects, "object");
    fp_inventory_count(lost, seen.tilesets, "tileset");
    if (seen.is_export) {
        fp_inventory_add(lost, "all that was added since its export");
    }
    return true;
}
