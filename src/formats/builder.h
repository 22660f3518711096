/* How a reader fills an import. The first error is kept, and later calls do nothing, so a reader
 * need only look at `failed` to stop early. */
#ifndef FORMATS_BUILDER_H
#define FORMATS_BUILDER_H

#include "input.h"

#include <formats/import.h>
#include <jansson.h>
#include <platform/compiler.h>

/* Where a layer's labels lie. Cells are numbered row after row, and kept as spans: a long run of
 * one label takes a few bytes, and mixed cells one byte each until there are over 255 labels. Spans
 * may overlap, as objects do; the later one is on top. */

typedef struct fp_span {
    uint32_t first, length;
    uint32_t value;    /* the label of a run, or the offset of mixed cells in `bytes` */
    uint8_t cell_size; /* in bytes; 0 for a run */
} fp_span;

typedef struct fp_layer_edge {
    int16_t x, y; /* in the level */
    uint32_t label : 24, side : 3, one_way : 1;
} fp_layer_edge;

typedef struct fp_layer_cells {
    fp_span *spans;
    size_t span_count;
    uint8_t *bytes;
    size_t size, capacity;
    fp_layer_edge *edges;
    size_t edge_count;
} fp_layer_cells;

static inline uint32_t fp_span_label(const fp_layer_cells *cells, const fp_span *span,
                                     uint32_t index) {
    if (span->cell_size == 0) {
        return span->value;
    }
    const uint8_t *at = cells->bytes + span->value + (size_t)index * span->cell_size;
    return span->cell_size == 1 ? at[0] : at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16;
}

enum { FP_MAX_LABELS = 1 << 20, FP_MAX_LABEL_LENGTH = 100 };

/* Eight layers of the largest map. Compression, or objects, let a small file ask for far more. */
#define FP_MAX_LAYER_CELLS (INT64_C(8) * FP_MAX_SIDE * FP_MAX_SIDE)

/* The texts and traits of an import lie in a chain of these, and go with it. */
typedef struct fp_import_block {
    struct fp_import_block *next;
    size_t used, size;
    max_align_t bytes[];
} fp_import_block;

enum { FP_KNOWN_NUMBERS = 4096 };

typedef struct fp_known_number {
    int64_t number;
    uint32_t layer_serial, label; /* the label is valid only in that layer */
} fp_known_number;

typedef struct fp_builder {
    const fp_input *source;
    fp_import *import;
    fp_message *message;
    bool failed;
    size_t label_count, span_count, edge_count;
    size_t layer;          /* the one being filled */
    uint32_t layer_serial; /* counts the layers begun */
    json_t *labels;        /* its labels by their keys */
    json_t *images;        /* by their paths */
    bool art_is_full;
    fp_thing *last_thing;
    fp_known_number *numbers; /* a cache, so that most numbers need not be printed and hashed */
} fp_builder;

/* A reader. Its error or warning goes to the builder's message. */
typedef bool fp_import_fn(fp_builder *builder);

/* Runs a reader. On success its warning is in the import, and `message` is empty. */
bool fp_import_read(fp_import_fn *reader, const fp_input *source, fp_import **import,
                    fp_message *message);

/* These return false. The cause comes after the file's path. */
FP_PRINTF(2, 3)
bool fp_builder_fail(fp_builder *builder, const char *format, ...);
bool fp_builder_out_of_memory(fp_builder *builder);

FP_PRINTF(2, 3)
void fp_builder_warn(fp_builder *builder, const char *format, ...);

/* A warning that --accept settles. The first of each kind is kept. */
FP_PRINTF(3, 4)
void fp_builder_doubt(fp_builder *builder, fp_doubt doubt, const char *format, ...);

/* False once the reading has failed or is cancelled. */
bool fp_builder_progress(fp_builder *builder, double share);

/* Comes first. Refuses a size past the limit. */
bool fp_builder_begin(fp_builder *builder, fp_import_format format, fp_grid grid, int64_t width,
                      int64_t height);

/* Zeroed memory that lasts as long as the import, or NULL. */
void *fp_builder_allocate(fp_builder *builder, size_t size);

/* A copy that lasts as long as the import; empty after an error. */
const char *fp_builder_text(fp_builder *builder, const char *text);
const fp_traits *fp_builder_traits(fp_builder *builder, fp_traits traits);

/* Adds a layer on top of the others, and makes it the one being filled. */
bool fp_builder_layer(fp_builder *builder, fp_layer_kind kind, const fp_traits *traits);

/* The one layer of a format that has no others. */
bool fp_builder_only_layer(fp_builder *builder);

/* The number, from 1, of the layer's label with this key. A new one has the key as its text, and
 * sets `*added` for the reader to say more of it; otherwise that is NULL. 0 after an error. */
uint32_t fp_builder_label(fp_builder *builder, const char *key, size_t length, fp_label **added);

/* Any text as a label's: cut short, and without the characters that the legend's lists use. */
const char *fp_builder_label_text(fp_builder *builder, const char *text);

/* Gives the label a further name, which `info` shows and the options take. */
void fp_builder_alias(fp_builder *builder, fp_label *label, const char *name);

/* The word that makes this a wall's name, or NULL. It is a whole word, however words are joined:
 * "Inner Walls" and "wallsTop" have one, but not "Wallpaper" or "no_collision". */
const char *fp_wall_word(const char *name);

/* The one of these words, which are in lower case and end with NULL, that the name has in the same
 * sense, also in the plural; or NULL. */
const char *fp_word_among(const char *name, const char *const *words);

/* The label of a whole number. */
uint32_t fp_builder_number(fp_builder *builder, int64_t number, fp_label **added);

/* Gives `length` cells from `first`, counted row after row, this label. 0 is none. */
void fp_builder_put(fp_builder *builder, uint32_t first, uint32_t length, uint32_t label);
void fp_builder_put_row(fp_builder *builder, uint32_t first, const uint32_t *labels, size_t count);

/* Gives a side of a cell of the level this label, which need have no cells. The edge is shut while
 * the label is a wall: both ways, or only for leaving the cell. One at the map's border is dropped.
 */
void fp_builder_edge(fp_builder *builder, fp_cell cell, int32_t side, bool one_way, uint32_t label);

/* Adds a thing that routes can name. One with neither text is left out. */
void fp_builder_thing(fp_builder *builder, const char *name, const char *kind, fp_cell cell);

/* Adds the file's own route. */
void fp_builder_route(fp_builder *builder, fp_cell start, fp_cell goal);
void fp_builder_route_to_any(fp_builder *builder, fp_cell start, const fp_cell *goals,
                             size_t count);

/* Warns of marks that make no route. */
FP_PRINTF(2, 3)
void fp_builder_no_route(fp_builder *builder, const char *format, ...);

/* For the formats in which a cell is a character. */

/* The label of a character, given as its bytes in UTF-8, the first lowest. A space is labelled
 * "space" and a comma "comma", since the legend's lists could not hold them. */
uint32_t fp_builder_character(fp_builder *builder, uint32_t character, fp_label **added);

/* Labels row `y` with a byte for each cell. */
void fp_builder_put_characters(fp_builder *builder, int32_t y, const uint8_t *row);

/* For the formats that are pictures, with a cell for each pixel. */

typedef struct fp_raster {
    int32_t width, height;
    uint8_t *values; /* row after row */
} fp_raster;

/* Begins the import and fills its one layer. `label_of` is called once for each value. */
void fp_builder_raster(fp_builder *builder, fp_import_format format, const fp_raster *raster,
                       uint32_t label_of(fp_builder *builder, uint8_t value));

/* How a reader describes a map's art. Each of these does nothing unless art was asked for. */

/* The number of the image that the file `from` calls `name`; 0 for none. */
uint32_t fp_builder_image(fp_builder *builder, const char *from, const char *name);

/* Adds a layer on top of the others, for the tiles that follow. */
void fp_builder_art_layer(fp_builder *builder, const char *name, double opacity);

/* Past FP_MAX_ART_TILES, drops all tiles and leaves a note. */
void fp_builder_art_tile(fp_builder *builder, fp_art_tile tile);

/* For a map that is a picture, with a pixel for each cell. */
void fp_builder_whole_picture(fp_builder *builder, const char *path);

#endif
