/* Which poses can be reached from some given ones, or BACKWARD which can reach them, with no costs
 * or paths.
 *
 * The reached poses are a bitmap. A word of it that gains a pose joins a queue. In its turn it is
 * filled along its row, and then shifted into the words that its steps and turns lead to, 64 poses
 * at a time. A unit with facing or arcs has its moves listed pose by pose instead. */
#ifndef ENGINE_MOVES_FLOOD_H
#define ENGINE_MOVES_FLOOD_H

#include "moves/moves.h"

typedef struct bit_flood {
    const pose_graph *graph;
    direction way;
    uint64_t *reached; /* a bit for each pose index */
    uint64_t *listed;  /* those whose moves have been listed; NULL if words are shifted */
    uint32_t *queue;   /* of words: a ring, with room for each once */
    bool *queued;
    size_t words, first, count;
    uint64_t
        stepping[2][STEP_COUNT]; /* by the row's parity, the bits that have each connecting step */

    /* Poses that it does not enter. It stops once it has come to one, which is `meeting`. */
    const uint64_t *others;
    bool met;
    uint32_t meeting;
} bit_flood;

/* The graph must outlive it. Set `others` before adding a pose. False when out of memory. Free it
 * in any case; it may be zeroed. */
bool fp_flood_create(const pose_graph *graph, direction way, bit_flood *made);
void fp_flood_free(bit_flood *flood);

/* Takes a pose of the graph, and ignores it if it does not fit. */
void fp_flood_add(bit_flood *flood, fp_pose pose);

static inline bool flood_has_ended(const bit_flood *flood) {
    return flood->count == 0 || flood->met;
}

/* Takes up to this many words from the queue. */
void fp_flood_advance(bit_flood *flood, size_t words);

#endif
