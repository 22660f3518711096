/* Adding to a table of cells. Most lookups miss, so the slots are kept mostly empty. */
#include "map/cell_table.h"

enum { SLOTS_PER_ENTRY = 8, FIRST_SLOT_BITS = 9 };

/* Rebuilds the slots at this size. False when out of memory. */
static bool resize(cell_table *table, const fp_allocator *allocator, int slot_bits) {
    const size_t slot_count = (size_t)1 << slot_bits;
    const size_t capacity = slot_count / SLOTS_PER_ENTRY;
    if (capacity > table->capacity) {
        uint32_t *slots = fp_allocate(allocator, slot_count, sizeof *slots);
        cell_entry *entries = slots == NULL ? NULL
                                            : fp_reallocate(allocator, table->entries, table->count,
                                                            capacity, sizeof *entries);
        fp_deallocate(allocator, entries == NULL ? slots : table->slots);
        if (entries == NULL) {
            return false;
        }
        *table = (cell_table){entries, slots, table->count, capacity, slot_bits};
    }
    table->slot_bits = slot_bits;
    memset(table->slots, 0, slot_count * sizeof *table->slots);
    for (size_t i = 0; i < table->count; i++) {
        *table_slot(table, table->entries[i].key) = (uint32_t)i + 1;
    }
    return true;
}

cell_entry *fp_table_entry(cell_table *table, const fp_allocator *allocator, uint32_t key) {
    const bool empty = table->count == 0;
    if ((empty || table->count * SLOTS_PER_ENTRY == (size_t)1 << table->slot_bits) &&
        !resize(table, allocator, empty ? FIRST_SLOT_BITS : table->slot_bits + 1)) {
        return NULL;
    }
    uint32_t *slot = table_slot(table, key);
    if (*slot == 0) {
        table->entries[table->count++] = (cell_entry){.key = key};
        *slot = (uint32_t)table->count;
    }
    return &table->entries[*slot - 1];
}

void fp_table_free(cell_table *table, const fp_allocator *allocator) {
    fp_deallocate(allocator, table->entries);
    fp_deallocate(allocator, table->slots);
}
