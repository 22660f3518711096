/* Declares in a level the terrain that the legend's rulings call for. */
#ifndef FORMATS_LEGEND_TERRAIN_H
#define FORMATS_LEGEND_TERRAIN_H

#include "legend/advice.h"

#include <jansson.h>

/* Added to a kind of cell that replaces only floor, and leaves the terrain of lower layers. */
enum { FP_ONLY_OVER_FLOOR = 0x80 };

/* What the first ruling to use a terrain said of it. */
typedef struct fp_terrain_claim {
    bool is_made;
    const char *name;
    double cost;
    uint8_t split_from; /* the terrain that this one's labels had, or 0 */
    json_t *labels;     /* as the keys of an object; for a linked level */
} fp_terrain_claim;

typedef struct fp_terrain_table {
    fp_legend_job *job;
    fp_terrain_claim claims[FP_KINDS];
    bool has_unit_cost[FP_KINDS];
    /* By label: the characters of the terrains that list it; and whether the map has it, which is
     * true once it has been given a terrain. */
    json_t *listed, *found;
} fp_terrain_table;

/* A ruling and what it is about. `label` is NULL for that of the layer itself. */
typedef struct fp_ruled {
    const fp_layer *layer;
    const fp_label *label;
    fp_ruling ruling;
} fp_ruled;

/* These fail with the job's message. Free the table in any case. */
bool fp_terrain_begin(fp_terrain_table *table, fp_legend_job *job);

/* The first pass over the rulings: sets `kind` if a terrain lists the label. */
bool fp_terrain_by_label(fp_terrain_table *table, const fp_ruled *ruled, uint8_t *kind);

/* The second, for all others: their kind of cell, or 0 if they have no effect. */
bool fp_terrain_by_name(fp_terrain_table *table, const fp_ruled *ruled, uint8_t *kind);

/* For a linked level: records each terrain's labels, and reports those that match nothing. */
bool fp_terrain_finish(fp_terrain_table *table);

void fp_terrain_free(fp_terrain_table *table);

/* Declares each character that a unit has a cost for. False when out of memory. */
bool fp_declare_units_terrain(fp_level *level);

/* Gives the level the edge terrain that the file's own settings have, but keeps the costs that are
 * the level's. False when out of memory or past the limit. */
bool fp_declare_edge_terrain(fp_level *level, const fp_level *settings);

#endif
