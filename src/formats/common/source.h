/* What a reader is given. */
#ifndef FORMATS_COMMON_SOURCE_H
#define FORMATS_COMMON_SOURCE_H

#include <formats/opening.h>

/* What to do about the source of a linked level. */
typedef enum fp_link_mode {
    FP_LINK_FORBIDDEN, /* the level must have cells of its own */
    FP_LINK_NEEDED,
    FP_LINK_OPTIONAL,
    FP_LINK_UNREAD
} fp_link_mode;

typedef struct fp_source {
    const char *path;  /* for messages, and for finding files beside this one */
    const char *bytes; /* followed by a NUL that `size` does not count */
    size_t size;
    fp_load_options options;
    fp_progress_fn *progress; /* may be NULL; a reader that it stops fails */
    void *context;
    bool wants_art;
    fp_link_mode link_mode;
    fp_opened *opened; /* gets the import and the files; may be NULL */
} fp_source;

/* `message` comes in empty, and is used as by fp_level_load. */
typedef bool fp_read_fn(const fp_source *source, fp_level **level, fp_message *message);

/* False, with a message, once the reading is cancelled. */
bool fp_source_progress(const fp_source *source, double share, fp_message *message);

/* The grid that the options ask for, or else the file's own. */
fp_grid fp_source_grid(const fp_source *source, fp_grid own);

/* Notes that the map depends on this file. A NULL stamp is taken now. False when out of memory. */
bool fp_source_list_file(const fp_source *source, const char *path, const char *role,
                         const fp_file_stamp *stamp);

/* Lists and loads a file that another names. It must be a regular one, since a pipe or a device
 * could keep the reader waiting for ever. */
bool fp_load_linked_file(const fp_source *source, const char *path, const char *role, char **bytes,
                         size_t *size, fp_message *message);

/* Ends a reader: hands over the level if it was read whole, and frees it if not. */
bool fp_read_finish(bool whole, fp_level *read, fp_level **level);

#endif
