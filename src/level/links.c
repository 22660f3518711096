#include <level/links.h>

#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

/* The engine's struct only borrows a link's list and text, but the level allocated them. */
static void *owned(const void *member) {
    const union {
        const void *borrowed;
        void *owned;
    } pointer = {member};
    return pointer.owned;
}

static void free_link(const fp_link *link) {
    free(owned(link->units));
    free(owned(link->user));
}

bool fp_level_set_link(fp_level *level, size_t link, const fp_link *wanted) {
    /* One spare, because an empty list is not NULL, which means every unit. */
    size_t *units = wanted->units ? calloc(wanted->unit_count + 1, sizeof *units) : NULL;
    char *user = wanted->user ? fp_string_copy(wanted->user) : NULL;
    if ((wanted->units && !units) || (wanted->user && !user)) {
        free(units);
        free(user);
        return false;
    }
    fp_link copy = *wanted;
    copy.unit_count = units ? wanted->unit_count : 0;
    copy.units = units ? memcpy(units, wanted->units, copy.unit_count * sizeof *units) : NULL;
    copy.user = user;
    free_link(&level->links[link]);
    level->links[link] = copy;
    return true;
}

void fp_level_remove_link(fp_level *level, size_t link) {
    free_link(&level->links[link]);
    const size_t later = --level->link_count - link;
    memmove(&level->links[link], &level->links[link + 1], later * sizeof *level->links);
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
        size_t *units = owned(link->units);
        size_t kept = 0;
        for (size_t j = 0; j < link->unit_count; j++) {
            if (units[j] != unit) {
                units[kept++] = units[j] - (units[j] > unit);
            }
        }
        link->unit_count = kept;
    }
}
