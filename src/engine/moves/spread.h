/* Which poses are connected to some given ones, found 64 at a time and with no costs or paths.
 *
 * A word of the bitmap that gains a pose joins a queue. In its turn it is filled along its row, and
 * then shifted into the words that its steps and turns lead to. It serves units whose every move is
 * short and can be taken back, so "connected" has no direction. */
#ifndef ENGINE_MOVES_SPREAD_H
#define ENGINE_MOVES_SPREAD_H

#include "moves/poses.h"

typedef struct spread {
    const pose_graph *graph;
    uint64_t *reached; /* a bit for each pose index */
    uint32_t *queue;   /* of words: a ring, with room for each once */
    bool *queued;
    size_t words, first, count;
    uint64_t stepping[2][STEP_COUNT]; /* by row parity, the bits that have each connecting step */
} spread;

static inline bool can_spread(const pose_graph *graph) {
    return !graph->unit->def.facing.enabled && !(graph->other_moves & LONG_MOVES);
}

/* The graph must outlive it. False when out of memory. Free it in any case; it may be zeroed. */
bool fp_spread_create(const pose_graph *graph, spread *made);
void fp_spread_free(spread *flood);

/* Takes a pose of the graph, and ignores it if it does not fit. */
void fp_spread_add(spread *flood, fp_pose pose);

/* Takes up to this many words from the queue. True once it is empty. */
bool fp_spread_advance(spread *flood, size_t words);

/* For a unit that does not turn, goes in order through the reached poses that lie next to a cell
 * that is not reached. Starts zeroed. */
typedef struct border_cursor {
    size_t next_word;
    uint64_t left;
} border_cursor;

bool fp_spread_next_border(const spread *flood, border_cursor *cursor, uint32_t *index);

#endif
