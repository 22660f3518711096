/* A timetable says who holds each cell at each tick, for a set of paths that do not collide.
 *
 * A cell has a bit for each tick, in words, and an owner for each bit. It has them only for the
 * stretch of time in which it has been used. A unit that has made its last move is parked, which
 * takes no bits. The sweeps of turns have a second layer of cells, in which bit t stands for the
 * whole tick from t to t + 1. */
#ifndef ENGINE_CROWD_TIMETABLE_H
#define ENGINE_CROWD_TIMETABLE_H

#include "crowd/group.h"

typedef struct cell_times {
    uint32_t at;           /* where its words begin in `bits` */
    uint16_t first, count; /* of the words that it has */
    uint32_t parked_from;  /* the tick, plus 1; 0 if nobody parks here */
    uint32_t parked;
} cell_times;

typedef struct timetable {
    group *all;
    timed_path *paths; /* by unit */
    cell_times *cells;
    uint32_t sweeps; /* what the second layer adds to a slot; 0 if no unit turns */
    uint64_t *bits;
    uint16_t (*owners)[64];
    size_t used, bit_capacity, owner_capacity;
    bool full;        /* a path was too long, or took too much memory */
    uint32_t horizon; /* from this tick on nothing changes */
} timetable;

/* Makes an empty timetable. Free it even if the group runs out of memory. */
void fp_timetable_init(timetable *table, group *all, timed_path *paths);
void fp_timetable_free(timetable *table);

/* A timetable that is not sound may lack parts of paths. */
static inline bool is_sound(const timetable *table) {
    return !table->full && !table->all->out_of_memory;
}

/* Enters a unit's path, which must collide with none that is there, or takes it out. */
void fp_timetable_enter(timetable *table, uint32_t unit);
void fp_timetable_remove(timetable *table, uint32_t unit);

/* Who holds a cell at a tick, or NOBODY. */
FP_ALWAYS_INLINE uint32_t holder(const timetable *table, uint32_t slot, uint32_t tick) {
    const cell_times *cell = &table->cells[slot];
    const uint32_t word = tick / 64 - cell->first;
    if (word < cell->count && table->bits[cell->at + word] >> tick % 64 & 1) {
        return table->owners[cell->at + word][tick % 64];
    }
    return cell->parked_from - 1 <= tick ? cell->parked : NOBODY;
}

/* How many words reach past the horizon, so that the last bit stands for all later ticks. */
static inline uint32_t timeline_words(const timetable *table) {
    return table->horizon / 64 + 1;
}

/* Writes that many words, with a bit for each tick at which a unit cannot be on these cells. */
void fp_timetable_busy(const timetable *table, placed_cells under, uint64_t *words);

/* A unit that is the cause of such a bit, or NOBODY. */
uint32_t fp_timetable_occupant(const timetable *table, placed_cells under, uint32_t tick);

/* A unit that holds any of the sweep of a turn that begins at this tick, or NOBODY. */
uint32_t fp_timetable_in_sweep(const timetable *table, placed_cells sweep, uint32_t tick);

/* A unit that would collide with a move that begins at this tick, though both poses were free. */
FP_ALWAYS_INLINE uint32_t met_on_the_way(const timetable *table, const mover *kind, fp_pose from,
                                         move made, fp_pose to, uint32_t tick) {
    if (is_turn(made)) {
        return fp_timetable_in_sweep(table, cells_after(kind, from, made, to), tick);
    }
    const placed_cells crossed = cells_crossed(kind, from, made);
    for (size_t i = 0; i < crossed.count; i++) {
        const uint32_t other = holder(table, slot_at(crossed, i), tick);
        if (other != NOBODY && tick + 1 < table->paths[other].count &&
            crossed.cells[i].courses >> table->paths[other].ticks[tick + 1].course & 1) {
            return other;
        }
    }
    return NOBODY;
}

/* The first unit that a path collides with at or after `*tick`, which is moved on to the collision;
 * or NOBODY. The path is not in the timetable. */
uint32_t fp_timetable_collision(const timetable *table, uint32_t unit, uint32_t *tick);

#endif
