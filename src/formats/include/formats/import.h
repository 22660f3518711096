/* Another program's map as its reader found it: layers of labelled cells, and how it is drawn.
 * Which cells are walls is for legend.h to say. Once read, an import never changes, so threads may
 * share it. */
#ifndef FORMATS_IMPORT_H
#define FORMATS_IMPORT_H

#include <footpath/footpath.h>
#include <footpath/level.h>

/* What a map looks like in its own editor, in terms that know no format. No image is opened. */

enum { FP_MAX_ART_TILES = 1 << 22 };

typedef struct fp_art_image {
    const char *path; /* ready to open; the file may be missing or broken */
    bool has_clear_color;
    uint32_t clear_color; /* 0xRRGGBB, to be drawn as transparent */
    /* The map does not say how wide this sheet of tiles is, so it gives their places as if they
     * were all in one row. The rows are broken once the image has been read. */
    bool is_one_row;
    int32_t margin, spacing;
} fp_art_image;

/* A rectangle of an image. It may extend past the image's edge. */
typedef struct fp_art_source {
    uint32_t image;              /* counted from 1; 0 for no picture */
    int32_t x, y, width, height; /* a width of 0 stands for the whole image */
} fp_art_source;

/* The diagonal flip, which swaps x and y, comes first. */
enum { FP_FLIP_X = 1, FP_FLIP_Y = 2, FP_FLIP_DIAGONAL = 4 };

/* The source is flipped, stretched to fill the box, and then turned about the box's middle. */
typedef struct fp_art_tile {
    fp_art_source source;
    float x, y, width, height; /* in map pixels; a width of 0 stands for the source's own size */
    float degrees;             /* clockwise */
    float opacity;             /* times that of the layer */
    uint8_t flips;
} fp_art_tile;

typedef struct fp_art_layer {
    const char *name;
    float opacity;
    fp_art_tile *tiles; /* in the order of drawing */
    size_t tile_count;
} fp_art_layer;

typedef struct fp_art_point {
    double x, y;
} fp_art_point;

typedef struct fp_art {
    fp_art_image *images;
    size_t image_count;
    fp_art_layer *layers; /* the visible ones, from the bottom up */
    size_t layer_count;
    size_t tile_count;
    /* The middle of cell x,y is at origin + (x,y) * step, in map pixels. A shifted row of this grid
     * lies half a step further right, and a shifted column half a step further down. Where the
     * squares are drawn as diamonds, (y,x) * skew is added. */
    fp_grid grid;
    fp_art_point origin, step, skew;
    const char *note; /* a sentence on art that the map has and this lacks; or NULL */
} fp_art;

/* Decodes an image of a map's art: a PNG or a PGM. */

typedef struct fp_image {
    int32_t width, height;
    uint8_t *rgba; /* four bytes a pixel, row after row; the caller frees them */
} fp_image;

/* An image of more than `most_pixels` is refused before it is decoded. `name` is for the message,
 * and its extension says which kind it is. */
bool fp_image_decode(const void *bytes, size_t size, const char *name, size_t most_pixels,
                     fp_image *image, fp_message *message);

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
    FP_IMPORT_GODOT,
    FP_IMPORT_RPG_MAKER,
    FP_IMPORT_LEVEL
} fp_import_format;

typedef struct fp_flag {
    const char *name;
    bool value;
} fp_flag;

/* What a reader knows a label to be. It stands in place of the default legend, and so outranks a
 * layer with a wall's name, but the options outrank it. */
typedef enum fp_label_verdict {
    FP_VERDICT_NONE,
    FP_VERDICT_WALL,
    FP_VERDICT_OPEN,   /* floor, or terrain if it has a cost */
    FP_VERDICT_UNKNOWN /* terrain that costs 1, with a warning until an option names it */
} fp_label_verdict;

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

    /* The rest are not inherited. A layer or group can have only the verdict of a wall. */
    fp_label_verdict verdict;
    const char *why; /* a clause that explains the verdict or the cost; or NULL */
    /* Of the labels on a cell that decide, only the uppermost counts, and objects count as above
     * tiles. So a bridge opens the water under it. */
    bool decides;
    /* On squares: bit k forbids entering or leaving by side k. Those of labels that do not decide
     * add up. A cell that cannot be entered at all is a wall. */
    uint8_t no_entry, no_exit;
    /* A tile that stands for an edge: the kind on one side of each of its cells, or 0. */
    uint8_t edge_kind, edge_side;
    bool edge_is_one_way;
    uint8_t height; /* of its cells, unless it is 0 */
    bool yields;    /* an impassable terrain that any open label that decides makes floor */
    bool has_edges; /* what fp_builder_edge gave it is shut though its cells are no walls */
} fp_traits;

typedef struct fp_label {
    const char *text;    /* as the legend's options name it: "212", "#", "Gg^Fp" */
    const char *tileset; /* of a Tiled tile, which options can also name as "tileset#id"; or NULL */
    uint32_t tile_id;
    const fp_traits *traits;
    size_t count;  /* of cells; one that two objects cover counts twice */
    fp_cell first; /* the first of them, in the file's own columns and rows */
    bool is_blank; /* it stands for nothing, so it is no wall for being in a wall layer */
    size_t objects, edge_count;
    const char *aliases;   /* further names that options take, with commas between them; or NULL */
    fp_art_source picture; /* only if art was asked for */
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

/* The top four bits of a Tiled tile's global id flip and turn it. */
enum { FP_TILED_ID_MASK = 0x0FFFFFFF };

/* A Tiled tileset. Its tiles' global ids go up to the next one's first. */
typedef struct fp_tileset {
    const char *name; /* that no other of the map has */
    uint32_t first_id;
} fp_tileset;

/* What may be in doubt though a map is read rightly. --accept has a word for each. */
typedef enum fp_doubt {
    FP_DOUBT_NO_WALLS,
    FP_DOUBT_FEW_WALLS,
    FP_DOUBT_OFFSETS,
    FP_DOUBT_OVERHEAD,
    FP_DOUBT_HOLES,
    FP_DOUBT_THRESHOLDS,
    FP_DOUBT_UNREAD,
    FP_DOUBT_COLLISION_LAYERS,
    FP_DOUBT_DOORWAYS,
    FP_DOUBT_COUNT
} fp_doubt;

/* Something that was placed on the map, and that a route can name: an object, an entity, a node. */
typedef struct fp_thing {
    const char *name, *kind; /* its own and its class's; one of them may be empty */
    fp_cell cell;            /* in the file's own columns and rows; it may be off the map */
    const struct fp_thing *next;
} fp_thing;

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
    bool is_one_of_all; /* the options asked for every level */
    const fp_thing *things;
    fp_art art; /* empty unless it was asked for */

    /* What a linked level records, to stay matched with the map. */
    bool has_origin;
    fp_cell origin;    /* the file's own coordinates of cell 0,0, within FP_MAX_ORIGIN */
    int32_t cell_size; /* in pixels, where an edit can change it; or 0 */
    fp_world_box world_box;
    const char *level_key; /* how the options can always find this level of a project; or NULL */
    fp_tileset *tilesets;  /* in the order of their ids */
    size_t tileset_count;

    /* The rest is for the legend. */
    fp_level *settings; /* the rules, units and routes that the file gives; its map is a stand-in */
    fp_layer palette;   /* tiles that are terrain of the level even if no cell has them */
    fp_message warning; /* the reader's */
    const char *doubts[FP_DOUBT_COUNT]; /* the reader's, each a clause; or NULL */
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

/* Whether one label may mean another thing in each layer. */
static inline bool fp_labels_are_by_layer(const fp_import *import) {
    return import->format == FP_IMPORT_LDTK || import->format == FP_IMPORT_GODOT;
}

/* The uppermost label that the layer has at this cell of the level, or NULL. */
const fp_label *fp_import_label_at(const fp_import *import, const fp_layer *layer, fp_cell cell);

/* The first name that the traits or their parents have; empty if none has one. */
const char *fp_traits_name(const fp_traits *traits);

#endif
