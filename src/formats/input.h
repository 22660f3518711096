/* What a reader is given, and what readers share: text by the line, errors that name a line, and
 * finding the files that a map refers to. */
#ifndef FORMATS_INPUT_H
#define FORMATS_INPUT_H

#include <formats/format.h>
#include <formats/legend.h>
#include <formats/loading.h>
#include <platform/compiler.h>
#include <platform/files.h>
#include <stdint.h>
#include <stdlib.h>

/* What to do about the source of a linked level. */
typedef enum fp_source_mode {
    FP_SOURCE_FORBIDDEN, /* the level must have cells of its own */
    FP_SOURCE_NEEDED,
    FP_SOURCE_OPTIONAL,
    FP_SOURCE_UNREAD
} fp_source_mode;

typedef struct fp_input {
    const char *path;  /* for messages, and for finding files beside this one */
    const char *bytes; /* followed by a NUL that `size` does not count */
    size_t size;
    fp_load_options options;
    fp_progress_fn *progress; /* may be NULL; a reader that it stops fails */
    void *context;
    bool wants_art;
    int32_t scaled_width, scaled_height; /* that a scenario asks of its map; or 0 */
    fp_source_mode source_mode;
    fp_opened *opened; /* gets the import and the files; may be NULL */
} fp_input;

/* `message` comes in empty, and is used as by fp_level_load. */
typedef bool fp_read_fn(const fp_input *input, fp_level **level, fp_message *message);

/* False, with a message, once the reading is cancelled. */
bool fp_input_progress(const fp_input *input, double share, fp_message *message);

/* The grid that the options ask for, or else the file's own. */
fp_grid fp_input_grid(const fp_input *input, fp_grid own);

/* Notes that the map depends on this file. A NULL stamp is taken now. False when out of memory. */
bool fp_input_list_file(const fp_input *input, const char *path, const char *role,
                        const fp_file_stamp *stamp);

/* Lists and loads a file that another names. It must be a regular one, since a pipe or a device
 * could keep the reader waiting for ever. */
bool fp_load_referenced_file(const fp_input *input, const char *path, const char *role,
                             char **bytes, size_t *size, fp_message *message);

/* Ends a reader: sets `*level` if the level was read whole, and frees it if not. */
bool fp_read_finish(bool whole, fp_level *read, fp_level **level);

/* An input with no bytes yet. Empties `opened`. */
fp_input fp_input_for(const char *path, const fp_open_request *request, fp_opened *opened);

/* Reads the input's bytes as a level of this format. */
bool fp_read_as(const fp_format *format, const fp_input *input, fp_level **level,
                fp_message *message);

/* Both load the bytes of the input's path first. */
bool fp_read_file(const fp_input *input, fp_level **level, fp_message *message);
bool fp_import_file(const fp_input *input, fp_import **import, fp_message *message);

/* Hands the import to `opened`, or frees it if there is none. */
void fp_input_keep_import(const fp_input *input, fp_import *import);

/* Makes a level with the settings of `base` and the cells of its source. `file` is the level's own,
 * and says what to do if the source is not whole. Warnings are added to those in `message`. */
bool fp_open_source_map(const fp_input *file, const fp_level *base, fp_matching matching,
                        fp_level **level, fp_message *message);

struct fp_builder;

typedef struct fp_reader {
    fp_read_fn *read; /* for a file that is a whole level; NULL if the legend makes it one */
    bool (*import)(struct fp_builder *builder); /* NULL for a file with no cells */
} fp_reader;

/* By the extension, or for text that is plainly a maze by the content. NULL comes with a message
 * that says what the file seems to be. */
const fp_format *fp_format_to_read(const fp_input *input, fp_message *message);

/* Several formats share an extension, and are told apart by their content. */
fp_reader fp_reader_of(const fp_format *format, const fp_input *input);

typedef struct fp_text {
    const char *path;
    const char *next, *end; /* what is still unread; *end is NUL */
    const char *line;       /* the line read last, without its ending */
    size_t length;
    size_t number; /* of that line, from 1 */
    fp_message *message;
} fp_text;

/* Steps over a byte-order mark. Refuses what cannot be text. */
bool fp_text_open(const fp_input *input, fp_text *text, fp_message *message);

/* A line ends in LF, CRLF or CR. False at the end of the text. */
bool fp_text_next_line(fp_text *text);

/* The next line that is not blank, less the spaces and tabs round it. */
bool fp_text_next_filled_line(fp_text *text);

/* Fails with the path and the line's number before the cause. */
FP_PRINTF(2, 3)
bool fp_text_fail(const fp_text *text, const char *format, ...);

/* Takes out each "." and each "folder/..", by the text alone. */
fp_filepath fp_filepath_tidy(const char *path);

/* What `name` means in the file `from`. Under a symlinked folder "../" has two meanings: the
 * system's is taken if that file exists, and otherwise that of the text, as Tiled reads it. Failing
 * both, a backslash is taken for Windows' separator. False if the path is too long. */
bool fp_referenced_path(const char *from, const char *name, fp_filepath *path);

/* Absolute, with the symlinks among its folders resolved as far as those exist. */
fp_filepath fp_whole_path(const char *path);

/* A name for `target` that the file `from` can hold. Both are absolute and tidy. */
fp_filepath fp_relative_path(const char *from, const char *target);

/* For appending to an array that keeps no capacity: that is its count rounded up to a power of two.
 * Returns the array, moved if need be, with room for one more. NULL, and no change, when out of
 * memory. */
static inline void *fp_with_room(void *items, size_t count, size_t item_size) {
    if ((count & (count - 1)) != 0) {
        return items;
    }
    return count > SIZE_MAX / 2 / item_size ? NULL
                                            : realloc(items, (count ? 2 * count : 1) * item_size);
}

#endif
