/* The successors of every jump point, scanned for in advance.
 *
 * A pose has a list for each ray by which it can be found. The lists lie one after another in a
 * block of a fixed size, and a hash table finds them. Each knows the box that its scans covered: a
 * goal outside that changes nothing, and neither does an edit. A list that there is no room for is
 * left out, and a search scans in its place.
 *
 * Many landings are the mouths of dead ends. So each knows a radius round all that it leads to, as
 * far as a few passes over the table can tell, and is skipped if the goal is outside that. */
#ifndef ENGINE_PREPARE_JUMP_TABLE_H
#define ENGINE_PREPARE_JUMP_TABLE_H

#include "moves/jumps.h"

typedef struct jump_list {
    uint32_t key; /* as a landing's; NO_KEY once it has been replaced */
    uint32_t count;
    uint8_t reach[4]; /* of the scans to the left, up, right and down; UINT8_MAX if that or more */
    landing landings[];
} jump_list;

#define NO_KEY UINT32_MAX

enum { MOST_STALE_BOXES = 32 };

/* In a table, a landing's `row` has its radius above ROW_BITS, in units of RADIUS_STEP. 0 is none.
 */
enum { ROW_BITS = 27, ROW_MASK = (1 << ROW_BITS) - 1, RADIUS_STEP = 8 };

typedef struct jump_table {
    uint32_t *slots; /* 0, or the place of a list in `words`; NULL if there is no table */
    uint32_t *words; /* in the same block */
    uint32_t slot_count, slots_used;
    uint32_t word_count, words_used, words_wasted;

    /* The work that is left: to scan again for the lists that meet these boxes, from the one at
     * `next_list` on, and then to add those that the poses of each box lack. */
    cell_box stale[MOST_STALE_BOXES];
    uint32_t stale_count, next_list, next_cell;
    uint32_t passes_left; /* after a fresh filling: to find the radii, from `next_list` on */
} jump_table;

/* The words to give a table of so many lists, up to `most`. 0 if it is not worth having. */
uint64_t fp_jump_table_words(const fp_unit *unit, uint64_t lists, uint64_t most);

/* Allocates an empty table of so many words, with the whole map left to do. False when out of
 * memory. Free its `slots`. */
bool fp_jump_table_create(jump_table *table, const fp_unit *unit, uint64_t lists, uint64_t words);

/* Notes that the unit may have begun or ceased to fit at these anchors. */
void fp_jump_table_touch(jump_table *table, cell_box anchors);

/* Takes from `steps` what it uses, and returns whether no work is left. `row_of` is up to date. */
bool fp_jump_table_advance(jump_table *table, const pose_graph *graph, const uint32_t *row_of,
                           uint64_t *steps);

FP_ALWAYS_INLINE uint32_t *first_list_slot(const jump_table *table, uint32_t key) {
    return &table->slots[(uint64_t)(key * 0x9E3779B1U) * table->slot_count >> 32];
}

/* The slot that has the list with this key, or else a free one. */
FP_ALWAYS_INLINE uint32_t *list_slot(const jump_table *table, uint32_t key) {
    uint32_t *slot = first_list_slot(table, key);
    while (*slot != 0 && table->words[*slot] != key) {
        slot = slot + 1 == table->words ? table->slots : slot + 1;
    }
    return slot;
}

/* NULL if there is none. */
FP_ALWAYS_INLINE const jump_list *find_jump_list(const jump_table *table, uint32_t key) {
    const uint32_t place = *list_slot(table, key);
    return place == 0 ? NULL : (const jump_list *)&table->words[place];
}

FP_ALWAYS_INLINE int32_t list_reach(const jump_list *list, size_t side) {
    return list->reach[side] == UINT8_MAX ? FP_MAX_SIDE : list->reach[side];
}

FP_ALWAYS_INLINE cell_box list_box(const jump_list *list) {
    const fp_cell cell = unpack_pose(key_pose(list->key)).cell;
    return (cell_box){cell.x - list_reach(list, 0), cell.y - list_reach(list, 1),
                      cell.x + list_reach(list, 2), cell.y + list_reach(list, 3)};
}

/* A box round all that the landing leads to. */
FP_ALWAYS_INLINE cell_box landing_box(landing next) {
    const int32_t radius = (int32_t)(next.row >> ROW_BITS) * RADIUS_STEP;
    return box_grown(box_of(unpack_pose(key_pose(next.key)).cell),
                     radius > 0 ? radius : FP_MAX_SIDE);
}

#endif
