/* Entering paths in a timetable, and asking it about footprints. */
#include "crowd/timetable.h"

enum { MAX_WORDS = 1 << 23 }; /* with their owners, about a gigabyte */

void fp_timetable_init(timetable *table, group *all, timed_path *paths) {
    const size_t slots = slot_count(all->members[0].kind);
    *table =
        (timetable){.all = all, .paths = paths, .sweeps = all->any_turns ? (uint32_t)slots : 0};
    table->cells = group_array(all, slots + table->sweeps, sizeof *table->cells);
}

void fp_timetable_free(timetable *table) {
    fp_deallocate(table->all->allocator, table->cells);
    fp_deallocate(table->all->allocator, table->bits);
    fp_deallocate(table->all->allocator, table->owners);
}

/* Moves a cell's words to the end of the pool, with room for this one. A cell grows by half at
 * least, which bounds the space that it leaves behind. */
static bool widen(timetable *table, cell_times *cell, int32_t word) {
    const int32_t first = cell->count == 0 ? word : cell->first;
    const int32_t end = first + cell->count;
    const int32_t new_first =
        word < first ? greater(lesser(word, first - cell->count / 2), 0) : first;
    const int32_t new_end = word >= end ? greater(word + 1, end + cell->count / 2) : end;
    const size_t count = (size_t)(new_end - new_first);
    table->full |= table->used + count > MAX_WORDS;
    if (table->full || !GROW(table->all, table->bits, table->bit_capacity, table->used + count) ||
        !GROW(table->all, table->owners, table->owner_capacity, table->used + count)) {
        return false;
    }
    const size_t kept = table->used + (size_t)(first - new_first);
    memset(&table->bits[table->used], 0, count * sizeof *table->bits);
    memcpy(&table->bits[kept], &table->bits[cell->at], cell->count * sizeof *table->bits);
    memcpy(&table->owners[kept], &table->owners[cell->at], cell->count * sizeof *table->owners);
    cell->at = (uint32_t)table->used;
    cell->first = (uint16_t)new_first;
    cell->count = (uint16_t)count;
    table->used += count;
    table->all->work += 4 * count;
    return true;
}

/* `unit` is NOBODY to free the cells. */
FP_ALWAYS_INLINE void hold(timetable *table, placed_cells cells, uint32_t tick, uint32_t unit) {
    for (size_t i = 0; i < cells.count; i++) {
        cell_times *cell = &table->cells[slot_at(cells, i)];
        if (unit == NOBODY) {
            table->bits[cell->at + tick / 64 - cell->first] &= ~((uint64_t)1 << tick % 64);
        } else if (tick / 64 - cell->first < cell->count ||
                   widen(table, cell, (int32_t)tick / 64)) {
            const uint32_t at = cell->at + tick / 64 - cell->first;
            table->bits[at] |= (uint64_t)1 << tick % 64;
            table->owners[at][tick % 64] = (uint16_t)unit;
        }
    }
}

FP_ALWAYS_INLINE void hold_path(timetable *table, uint32_t unit, uint32_t owner) {
    const mover *kind = table->all->members[unit].kind;
    const timed_path *path = &table->paths[unit];
    const uint32_t last = (uint32_t)path->count - 1;
    for (uint32_t tick = 0; tick < last && is_sound(table); tick++) {
        const fp_pose pose = unpack_pose(path->ticks[tick].pose);
        hold(table, cells_under(kind, pose), tick, owner);
        const tick_move next = path->ticks[tick + 1];
        if (is_turn(next.made)) {
            placed_cells sweep = cells_after(kind, pose, next.made, unpack_pose(next.pose));
            sweep.anchor += table->sweeps;
            hold(table, sweep, tick, owner);
        }
    }
    const placed_cells under = cells_under(kind, pose_after(path, last));
    for (size_t i = 0; i < under.count; i++) {
        table->cells[slot_at(under, i)].parked_from = owner == NOBODY ? 0 : last + 1;
        table->cells[slot_at(under, i)].parked = owner;
    }
    table->all->work += 1 + path->count * (under.count + 1) / 8;
}

void fp_timetable_enter(timetable *table, uint32_t unit) {
    const size_t count = table->paths[unit].count;
    table->full |= count > MAX_TICKS;
    table->horizon = count > table->horizon ? (uint32_t)count : table->horizon;
    hold_path(table, unit, unit);
}

void fp_timetable_remove(timetable *table, uint32_t unit) {
    hold_path(table, unit, NOBODY);
}

/* A cell may have words past the horizon, which are empty. */
FP_ALWAYS_INLINE void add_words(const timetable *table, const cell_times *cell, uint64_t *words,
                                int32_t total, bool sweep) {
    const int32_t count = lesser(cell->count, total - cell->first);
    uint64_t before = 0;
    for (int32_t i = 0; i < count; i++) {
        const uint64_t bits = table->bits[cell->at + (uint32_t)i];
        words[cell->first + i] |= sweep ? bits | bits << 1 | before >> 63 : bits;
        before = bits;
    }
    if (sweep && before >> 63) {
        words[cell->first + count] |= 1;
    }
}

void fp_timetable_busy(const timetable *table, placed_cells under, uint64_t *words) {
    const uint32_t total = timeline_words(table);
    memset(words, 0, total * sizeof *words);
    uint32_t parked = UINT32_MAX;
    for (size_t i = 0; i < under.count; i++) {
        const cell_times *cell = &table->cells[slot_at(under, i)];
        add_words(table, cell, words, (int32_t)total, false);
        if (table->sweeps != 0) {
            add_words(table, cell + table->sweeps, words, (int32_t)total, true);
        }
        parked = cell->parked_from - 1 < parked ? cell->parked_from - 1 : parked;
    }
    for (uint32_t word = parked / 64; word < total; word++) {
        words[word] |= word == parked / 64 ? UINT64_MAX << parked % 64 : UINT64_MAX;
    }
}

static uint32_t any_holder(const timetable *table, placed_cells cells, uint32_t layer,
                           uint32_t tick) {
    uint32_t other = NOBODY;
    for (size_t i = 0; i < cells.count && other == NOBODY; i++) {
        other = holder(table, slot_at(cells, i) + layer, tick);
    }
    return other;
}

uint32_t fp_timetable_occupant(const timetable *table, placed_cells under, uint32_t tick) {
    uint32_t other = any_holder(table, under, 0, tick);
    if (other == NOBODY && table->sweeps != 0) {
        other = any_holder(table, under, table->sweeps, tick);
        other =
            other == NOBODY && tick > 0 ? any_holder(table, under, table->sweeps, tick - 1) : other;
    }
    return other;
}

uint32_t fp_timetable_in_sweep(const timetable *table, placed_cells sweep, uint32_t tick) {
    uint32_t other = any_holder(table, sweep, 0, tick);
    other = other == NOBODY ? any_holder(table, sweep, 0, tick + 1) : other;
    return other == NOBODY ? any_holder(table, sweep, table->sweeps, tick) : other;
}

uint32_t fp_timetable_collision(const timetable *table, uint32_t unit, uint32_t *tick) {
    const mover *kind = table->all->members[unit].kind;
    const timed_path *path = &table->paths[unit];
    for (; *tick < path->count || *tick <= table->horizon; ++*tick) {
        const fp_pose pose = pose_after(path, *tick);
        const placed_cells under = cells_under(kind, pose);
        uint32_t other = fp_timetable_occupant(table, under, *tick);
        if (other == NOBODY) {
            other = met_on_the_way(table, kind, pose, move_before(path, *tick + 1),
                                   pose_after(path, *tick + 1), *tick);
        }
        table->all->work += (under.count + 3) / 4;
        if (other != NOBODY) {
            return other;
        }
    }
    return NOBODY;
}
