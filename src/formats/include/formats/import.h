/* Somebody else's map as its reader found it: layers of labelled cells, with no word on which are
 * walls. That is for legend.h to say. Once read, an import never changes, so threads may share it.
 */
#ifndef FORMATS_IMPORT_H
#define FORMATS_IMPORT_H

#include <footpath/level.h>
#include <formats/art.h>

typedef enum fp_import_format {
    FP_IMPORT_TILED,
    FP_IMPORT_TILED_CSV,
    FP_IMPORT_DIGITS,
    FP_IMPORT_NUMBERS,
    FP_IMPORT_ASCII,
    FP_IMPORT_LDTK,
    FP_IMPORT_ROS,
    FP_IMPORT_WESNOTH,
    FP_IMPORT_MOVINGAI,
    FP_IMPORT_PICTURE,
    FP_IMPORT_LEVEL
} fp_import_format;

typedef struct fp_flag {
    const char *name;
    bool value;
} fp_flag;

/* What the file says of a layer, a tile or an object. */
typedef struct fp_traits {
    const char *name;     /* a layer's name, or the class of a tile or object; may be empty */
    const fp_flag *flags; /* its properties that are true or false */
    size_t flag_count;
    double cost;                    /* 0 if it has none */
    const char *cost_error;         /* for a cost that is no good, should it be needed; or NULL */
    bool is_impassable;             /* a terrain that the format itself lets no unit enter */
    bool has_shape;                 /* a tile with a collision shape, */
    bool has_small_shape;           /* which covers less than half of it */
    uint8_t symbol;                 /* the character that it asks for as terrain, or 0 */
    const struct fp_traits *parent; /* a layer's group; an object's template or tile; or NULL */
} fp_traits;

typedef struct fp_label {
    const char *text;    /* as the legend's options name it: "212", "#", "Gg^Fp" */
    const char *tileset; /* of a Tiled tile, which options can also name as "tileset#id"; or NULL */
    uint32_t tile_id;
    const fp_traits *traits;
    size_t count;  /* of cells; one that two objects cover counts twice */
    fp_cell first; /* the first of them, in the file's own columns and rows */
    bool is_blank; /* it stands for nothing, so it is no wall for being in a wall layer */
    size_t objects, idle_objects, lines; /* all; those that cover no cell; the polylines of those */
    fp_art_source picture;               /* only if art was asked for */
    bool has_color;
    uint32_t color;
} fp_label;

typedef enum fp_layer_kind {
    FP_LAYER_CELLS,
    FP_LAYER_OBJECTS,
    FP_LAYER_TILES, /* pictures, in a format whose cells are in other layers */
    FP_LAYER_GAPS   /* not the file's own: the cells that no layer has a tile in */
} fp_layer_kind;

typedef struct fp_layer {
    const fp_traits *traits; /* with its name */
    fp_layer_kind kind;
    bool is_displaced; /* it is drawn half a cell or more from where its cells count */
    fp_label *labels;  /* in the order of their first cells */
    size_t label_count;
    struct fp_layer_cells *cells;
} fp_layer;

/* A Tiled tileset. Its tiles' global ids go up to the next one's first. */
typedef struct fp_tileset {
    const char *name; /* that no other of the map has */
    uint32_t first_id;
} fp_tileset;

enum { FP_MAX_ORIGIN = 500000000 };

typedef struct fp_import {
    fp_import_format format;
    const char *path;
    fp_grid grid; /* the file's own */
    int32_t width, height;
    fp_layer *layers; /* from the bottom up */
    size_t layer_count;
    const char **level_names; /* of a project that has several */
    size_t level_count, level_index;
    fp_art art; /* empty unless it was asked for */

    /* What a linked level records, to stay matched with the map. */
    bool has_origin;
    fp_cell origin;        /* the file's own coordinates of cell 0,0, within FP_MAX_ORIGIN */
    int32_t cell_size;     /* in pixels, where an edit can change it; or 0 */
    const char *level_key; /* how the options can always find this level of a project; or NULL */
    fp_tileset *tilesets;  /* in the order of their ids */
    size_t tileset_count;

    /* The rest is for the legend. */
    fp_level *settings; /* the rules, units and routes that the file gives; its map is a stand-in */
    fp_layer palette;   /* tiles that are terrain of the level even if no cell has them */
    fp_message warning; /* the reader's */
    fp_message route_warning; /* about the file's own routes, which a linked level does not use */
    bool is_export;           /* Footpath wrote it, so its walls are not in doubt */
    const char **flag_names;  /* of every property that is true or false, on a cell or not */
    size_t flag_name_count;
    const char *incomplete; /* the error, if walls are to be told by traits that were not found */
    int32_t columns, rows;  /* of the layers: the width and height, unless `turned` is set */
    uint32_t *turned;       /* for each cell of the layers, its index in the level */
    const uint32_t *lines;  /* for each row, the line of the file on which it begins; or NULL */
    struct fp_import_block *blocks;
} fp_import;

void fp_import_destroy(fp_import *import);

/* "tiled", "ldtk" and so on. */
const char *fp_import_format_name(fp_import_format format);

/* The uppermost label that the layer has at this cell of the level, or NULL. */
const fp_label *fp_import_label_at(const fp_import *import, const fp_layer *layer, fp_cell cell);

/* The first name that the traits or their parents have; empty if none has one. */
const char *fp_traits_name(const fp_traits *traits);

#endif
