/* Opening a file with all that lies behind its level: the import, its art, and the list of files
 * read, by which changes on disk are noticed. */
#ifndef FORMATS_LOADING_H
#define FORMATS_LOADING_H

#include <footpath/level.h>
#include <formats/import.h>
#include <platform/files.h>

#define FP_MAX_FILE_SIZE ((size_t)256 << 20)

/* Gives the bytes with a NUL after them; the caller frees them. */
bool fp_load_file(const char *path, char **bytes, size_t *size, fp_message *message);

/* The error for a file past the limit. Returns false. */
bool fp_fail_too_large(fp_message *message, const char *path);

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

/* All zeros opens a file as fp_level_load does. */
typedef struct fp_open_request {
    fp_load_options options;
    bool wants_art;
    bool survives_source;     /* a linked level opens whatever has become of its source */
    fp_progress_fn *progress; /* may be NULL; returns false to cancel */
    void *context;
} fp_open_request;

typedef enum fp_source_state {
    FP_SOURCE_NONE, /* the level has cells of its own */
    FP_SOURCE_WHOLE,
    /* The rest come only with `survives_source`. Every route lies on the map all the same. */
    FP_SOURCE_UNMATCHED, /* the level or its legend names something that the map lacks */
    FP_SOURCE_SHRUNK,    /* the map is padded with wall */
    FP_SOURCE_MISSING,   /* the map is a stand-in, all wall */
    FP_SOURCE_BROKEN     /* the same; the source, or the legend, has an error */
} fp_source_state;

/* Take what you want to keep, set it to zero here, and free the rest. */
typedef struct fp_opened {
    fp_level *level;
    /* NULL for a level with cells of its own. It is there even if only the legend has failed, so
     * that another can be tried. */
    fp_import *import;
    /* The map and what it names, but not a level file that has it as its source. After a failure,
     * those that were reached. Images are listed only with `wants_art`. */
    fp_file_list files;
    fp_source_state source_state;
} fp_opened;

/* `message` is set as by fp_level_load; for a source that is not whole, it says why. Free `opened`
 * after a failure too. */
bool fp_open(const char *path, const fp_open_request *request, fp_opened *opened,
             fp_message *message);

/* Gives a level with cells of its own an import too: one layer, labelled by its characters. */
bool fp_open_import(const char *path, fp_opened *opened, fp_message *message);

void fp_opened_free(fp_opened *opened);

#endif
