#include "common/inventory.h"

#include <level/message.h>
#include <stdio.h>

void fp_inventory_add(fp_inventory *inventory, const char *item) {
    if (inventory->count < FP_INVENTORY_ITEMS) {
        snprintf(inventory->items[inventory->count++], sizeof *inventory->items, "%s", item);
    }
}

void fp_inventory_count(fp_inventory *inventory, size_t count, const char *noun) {
    if (count > 0) {
        char item[sizeof *inventory->items];
        snprintf(item, sizeof item, "%zu %s%s", count, noun, count == 1 ? "" : "s");
        fp_inventory_add(inventory, item);
    }
}

fp_message fp_inventory_words(const fp_inventory *inventory) {
    fp_message words = {""};
    for (size_t i = 0; i < inventory->count; i++) {
        const char *joint = i == 0 ? "" : i + 1 == inventory->count ? " and " : ", ";
        fp_message_add(&words, "%s%s", joint, inventory->items[i]);
    }
    return words;
}
