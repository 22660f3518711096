/* Patterns: which steps are worth taking from each pose on a map of mixed costs, for jumping across
 * terrain (search/terrain_jump.c). They pay only on squares with 8 moves.
 *
 * Of the steps that end a cheapest path to a pose, a search needs only one. Take them in a fixed
 * order of preference, with the diagonals last. Then a step from a pose can be
 * left out if the pose before it has another way there that costs less, or costs the same and ends
 * in a step that is preferred. Only ways within the 3x3 poses are tried.
 *
 * Few poses differ in the result, so each has only the number of its pattern. */
#ifndef ENGINE_PREPARE_PATTERNS_H
#define ENGINE_PREPARE_PATTERNS_H

#include "moves/prices.h"
#include "moves/pruning.h"

enum { PATTERN_TRAITS = TRAIT_PLAIN_STEPS | TRAIT_STEPS_ONLY };

typedef struct pattern {
    uint32_t prices[2];         /* of a step to the pose, straight then diagonal */
    uint8_t onward[STEP_COUNT]; /* the steps worth taking, by the step that led there */
} pattern;

typedef struct pattern_table {
    uint16_t *of_pose; /* by index, for those that fit; NULL where patterns would not pay */
    pattern *all;      /* a hash table, in which a free slot has no price */
    uint32_t count, capacity;
    uint64_t usual_price; /* of a straight step */
} pattern_table;

typedef struct pattern_source {
    const pose_graph *graph;
    const prices *table;
} pattern_source;

/* Works out the patterns in a box again, or frees the table if they no longer fit it. Returns the
 * steps spent. */
uint64_t fp_patterns_repair(pattern_table *table, const pattern_source *source, cell_box anchors);
void fp_patterns_free(pattern_table *table, const fp_allocator *allocator);

#endif
