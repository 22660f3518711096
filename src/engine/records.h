/* What a search knows of each pose, in four bytes: g, whether it is closed, and the move that led
 * to it. A record is stored inverted, so that zeroed memory reads as unseen and infinitely dear.
 * A search whose g outgrows 27 bits adds a second plane for the rest. */
#ifndef ENGINE_RECORDS_H
#define ENGINE_RECORDS_H

#include "bits.h"

enum {
    RECORD_MOVE = 15,
    RECORD_CLOSED = 16,
    RECORD_SHIFT = 5,
    NARROW_LIMIT = (1 << (32 - RECORD_SHIFT)) - 1,
    RECORD_BLOCK = 16
};

typedef struct records {
    uint32_t *low;
    uint32_t *high;  /* allocated when first needed */
    uint32_t *notes; /* likewise: a jump point's parent, or a pose's depth. Never cleared. */
    size_t capacity;

    /* The blocks in use, so that clearing costs what the search did, not what the map is. */
    bool *used;
    uint32_t *used_blocks;
    size_t used_count;
} records;

/* Each is false when out of memory. Resetting makes `count` unseen records. */
bool fp_records_reset(records *nodes, size_t count);
bool fp_records_add_plane(const records *nodes, uint32_t **plane);
void fp_records_free(records *nodes);

ALWAYS_INLINE bool record_is_seen(const records *nodes, size_t at) {
    return nodes->low[at] != 0;
}

ALWAYS_INLINE bool record_is_closed(const records *nodes, size_t at) {
    return (nodes->low[at] & RECORD_CLOSED) == 0 && record_is_seen(nodes, at);
}

ALWAYS_INLINE uint32_t record_move(const records *nodes, size_t at) {
    return ~nodes->low[at] & RECORD_MOVE;
}

/* Above every real g for an unseen pose. */
ALWAYS_INLINE uint64_t record_g(const records *nodes, size_t at, bool wide) {
    const uint64_t low = (uint32_t)~nodes->low[at];
    if (!wide) {
        return low >> RECORD_SHIFT;
    }
    return record_is_seen(nodes, at) ? ((uint64_t)nodes->high[at] << 32 | low) >> RECORD_SHIFT
                                     : UINT64_MAX;
}

ALWAYS_INLINE void record_open(records *nodes, size_t at, uint64_t g, uint32_t made, bool wide) {
    nodes->low[at] = ~(uint32_t)(g << RECORD_SHIFT | made);
    if (wide) {
        nodes->high[at] = (uint32_t)(g >> (32 - RECORD_SHIFT));
    }
    const size_t block = at / RECORD_BLOCK;
    if (RARELY(!nodes->used[block])) {
        nodes->used[block] = true;
        nodes->used_blocks[nodes->used_count++] = (uint32_t)block;
    }
}

ALWAYS_INLINE void record_close(records *nodes, size_t at) {
    nodes->low[at] &= ~(uint32_t)RECORD_CLOSED;
}

#endif
