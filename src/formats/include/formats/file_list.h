/* The files that a map was read from, for watching them. */
#ifndef FORMATS_FILE_LIST_H
#define FORMATS_FILE_LIST_H

#include <platform/files.h>

typedef struct fp_listed_file {
    char *path;
    const char *role;    /* "map", "tileset", "template", "level" or "image" */
    fp_file_stamp stamp; /* from just before it was read; its kind is FP_FILE_MISSING if it was */
} fp_listed_file;

/* All zeros is an empty list. */
typedef struct fp_file_list {
    fp_listed_file *items;
    size_t count;
} fp_file_list;

/* `role` must outlive the list. False when out of memory. */
bool fp_file_list_add(fp_file_list *list, const char *path, const char *role,
                      const fp_file_stamp *stamp);

/* Whether one of them is the file with this stamp, under whatever name. */
bool fp_file_list_has(const fp_file_list *list, const fp_file_stamp *stamp);

/* Whether any of them has been written, made or removed since. */
bool fp_file_list_changed(const fp_file_list *list);

void fp_file_list_free(fp_file_list *list);

#endif
