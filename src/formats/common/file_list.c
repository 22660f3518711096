#include <formats/file_list.h>

#include "common/grow.h"

#include <platform/strings.h>
#include <stdlib.h>

bool fp_file_list_add(fp_file_list *list, const char *path, const char *role,
                      const fp_file_stamp *stamp) {
    char *copy = fp_string_copy(path);
    fp_listed_file *items = copy ? fp_with_room(list->items, list->count, sizeof *items) : NULL;
    if (items == NULL) {
        free(copy);
        return false;
    }
    list->items = items;
    items[list->count++] = (fp_listed_file){copy, role, *stamp};
    return true;
}

bool fp_file_list_has(const fp_file_list *list, const fp_file_stamp *stamp) {
    for (size_t i = 0; i < list->count && stamp->kind != FP_FILE_MISSING; i++) {
        const fp_file_stamp *own = &list->items[i].stamp;
        if (fp_file_stamps_same_file(own, stamp)) {
            return true;
        }
    }
    return false;
}

bool fp_file_list_changed(const fp_file_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        const fp_file_stamp now = fp_file_stamp_of(list->items[i].path);
        if (!fp_file_stamps_equal(&now, &list->items[i].stamp)) {
            return true;
        }
    }
    return false;
}

void fp_file_list_free(fp_file_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].path);
    }
    free(list->items);
    *list = (fp_file_list){0};
}
