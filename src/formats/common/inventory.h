/* The list of what a file holds that its replacement would not. */
#ifndef FORMATS_COMMON_INVENTORY_H
#define FORMATS_COMMON_INVENTORY_H

#include "common/source.h"

enum { FP_INVENTORY_ITEMS = 4 };

typedef struct fp_inventory {
    char items[FP_INVENTORY_ITEMS][80];
    size_t count;
} fp_inventory;

/* Lists what `old` would lose to `level`, which is NULL if something else replaces it. False if the
 * bytes are not of this format. */
typedef bool fp_inventory_fn(const fp_source *old, const fp_level *level, fp_inventory *lost);

void fp_inventory_add(fp_inventory *inventory, const char *item);

/* "1 layer" or "4 layers"; nothing for none. */
void fp_inventory_count(fp_inventory *inventory, size_t count, const char *noun);

/* The items, joined by commas and a last "and". */
fp_message fp_inventory_words(const fp_inventory *inventory);

#endif
