/* A hash table, for what a query knows of a few cells of a large map. Its memory and the time to
 * empty it follow the number of entries, not the size of the map. */
#ifndef ENGINE_MAP_CELL_TABLE_H
#define ENGINE_MAP_CELL_TABLE_H

#include "base.h"

typedef struct cell_entry {
    uint32_t key;
    union {
        uint64_t bits;
        double cost;
    };
} cell_entry;

/* Starts zeroed, and keeps its memory from one use to the next. Set `count` to 0 to empty it. */
typedef struct fp_cell_table {
    cell_entry *entries; /* in the order in which they were added */
    uint32_t *slots;     /* each is 0, or 1 plus the index of an entry */
    size_t count, capacity;
    int slot_bits; /* so many bits of a key's hash choose its slot */
} cell_table;

/* For a cell on a map. `layer` is 0 or 1, so that one table can hold two things about a cell. */
static inline uint32_t cell_key(fp_cell cell, uint32_t layer) {
    return ((uint32_t)cell.y * FP_MAX_SIDE + (uint32_t)cell.x) * 2 + layer;
}

static inline fp_cell keyed_cell(uint32_t key) {
    return (fp_cell){(int32_t)(key / 2 % FP_MAX_SIDE), (int32_t)(key / 2 / FP_MAX_SIDE)};
}

/* The slot that has the key, or else the empty one in which it belongs. */
FP_ALWAYS_INLINE uint32_t *table_slot(const cell_table *table, uint32_t key) {
    uint32_t at = (uint32_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - table->slot_bits));
    while (table->slots[at] != 0 && table->entries[table->slots[at] - 1].key != key) {
        at = (at + 1) & ((1U << table->slot_bits) - 1);
    }
    return &table->slots[at];
}

/* NULL if there is none. The table must not be empty. */
FP_ALWAYS_INLINE const cell_entry *table_find(const cell_table *table, uint32_t key) {
    const uint32_t slot = *table_slot(table, key);
    return slot == 0 ? NULL : &table->entries[slot - 1];
}

/* The key's entry, which is added with a value of 0 if need be. It is valid until the next is
 * added. NULL when out of memory. */
cell_entry *fp_table_entry(cell_table *table, const fp_allocator *allocator, uint32_t key);

void fp_table_free(cell_table *table, const fp_allocator *allocator);

#endif
