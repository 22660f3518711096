#include <level/links.h>

#include <stdlib.h>
#include <string.h>

/* The engine's struct only borrows the list, but the level allocated it. */
static size_t *owned_units(const fp_link *link) {
    const union {
        const size_t *borrowed;
        size_t *owned;
    } units = {link->units};
    return units.owned;
}

bool fp_level_set_link(fp_level *level, size_t link, const fp_link *wanted) {
    fp_link copy = *wanted;
    if (wanted->units == NULL) {
        copy.unit_count = 0;
    } else {
        /* One spare, because an empty list is not NULL, which means every unit. */
        size_t *units = calloc(wanted->unit_count + 1, sizeof *units);
        if (units == NULL) {
            return false;
        }
        copy.units = memcpy(units, wanted->units, wanted->unit_count * sizeof *units);
    }
    free(owned_units(&level->links[link]));
    level->links[link] = copy;
    return true;
}

void fp_level_remove_link(fp_level *level, size_t link) {
    free(owned_units(&level->links[link]));
    free(level->link_extras[link]);
    const size_t later = --level->link_count - link;
    memmove(&level->links[link], &level->links[link + 1], later * sizeof *level->links);
    memmove(&level->link_extras[link], &level->link_extras[link + 1],
            later * sizeof *level->link_extras);
}

bool fp_link_is_for(const fp_link *link, size_t unit) {
    bool listed = link->units == NULL;
    for (size_t i = 0; !listed && i < link->unit_count; i++) {
        listed = link->units[i] == unit;
    }
    return listed;
}

void fp_level_unlink_unit(fp_level *level, size_t unit) {
    for (size_t i = 0; i < level->link_count; i++) {
        fp_link *link = &level->links[i];
        size_t *units = owned_units(link);
        size_t kept = 0;
        for (size_t j = 0; j < link->unit_count; j++) {
            if (units[j] != unit) {
                units[kept++] = units[j] - (units[j] > unit);
            }
        }
        link->unit_count = kept;
    }
}
