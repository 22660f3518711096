/* Which poses some given ones lead to, or BACKWARD which lead to them, with no costs or paths.
 *
 * A word of the bitmap that gains a pose joins a queue. In its turn it is filled along its row, and
 * then shifted into the words that its steps and turns lead to, 64 poses at a time. Only a unit
 * with facing or arcs has its moves listed pose by pose. */
#ifndef ENGINE_MOVES_SPREAD_H
#define ENGINE_MOVES_SPREAD_H

#include "moves/moves.h"

typedef struct spread {
    const pose_graph *graph;
    direction way;
    uint64_t *reached; /* a bit for each pose index */
    uint64_t *listed;  /* those whose moves have been listed; NULL if words are shifted */
    uint32_t *queue;   /* of words: a ring, with room for each once */
    bool *queued;
    size_t words, first, count;
    uint64_t stepping[2][STEP_COUNT]; /* by row parity, the bits that have each connecting step */

    /* Poses that it does not enter. It stops once it has come to one, which is `meeting`. */
    const uint64_t *others;
    bool met;
    uint32_t meeting;
} spread;

/* The graph must outlive it. Set `others` before adding a pose. False when out of memory. Free it
 * in any case; it may be zeroed. */
bool fp_spread_create(const pose_graph *graph, direction way, spread *made);
void fp_spread_free(spread *flood);

/* Takes a pose of the graph, and ignores it if it does not fit. */
void fp_spread_add(spread *flood, fp_pose pose);

static inline bool spread_has_ended(const spread *flood) {
    return flood->count == 0 || flood->met;
}

/* Takes up to this many words from the queue. */
void fp_spread_advance(spread *flood, size_t words);

#endif
