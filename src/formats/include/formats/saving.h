/* Saving a file whole or not at all, in a way that can be watched, cancelled and vetoed; and
 * whether a trace, a table of steps or a picture may take the place of a file. */
#ifndef FORMATS_SAVING_H
#define FORMATS_SAVING_H

#include <footpath/level.h>
#include <platform/files.h>
#include <stdio.h>

typedef enum fp_save_outcome {
    /* The file is as it was, and the message says why. */
    FP_SAVE_FAILED,
    FP_SAVE_CANCELLED, /* by `progress` */
    FP_SAVE_VETOED,    /* by `last_check` */
    /* The file is written. */
    FP_SAVE_WHOLE, /* the message is empty */
    FP_SAVE_LOSSY, /* the message says what the format dropped */
    FP_SAVE_HUGE   /* nothing is dropped, but the message warns of the size */
} fp_save_outcome;

/* One save. Either callback may be NULL, and so may a pointer to all of this. */
typedef struct fp_save {
    fp_progress_fn *progress;
    void *progress_context;
    /* Runs when the new bytes are on disk, just before they replace the file. False vetoes that. */
    bool (*last_check)(void *context, const char *path);
    void *check_context;
    fp_save_outcome outcome; /* set by the save */
} fp_save;

/* Returns false, with a message, to abandon the file. After an error of the stream, which it
 * need not check for, the save fails with the system's reason in place of that message. */
typedef bool fp_fill_fn(void *context, FILE *out, fp_message *message);

/* Any output, such as a picture. Follows a symlink and keeps the file's permissions. */
bool fp_save_file(const char *path, fp_fill_fn *fill, void *context, fp_save *save,
                  fp_message *message);

/* For a `fill` to call now and then. Once it is false the fill returns false, with any message. */
bool fp_save_progress(fp_save *save, double share);

/* fp_level_save, with the callbacks. */
bool fp_save_level(const fp_level *level, const char *path, fp_save *save, fp_message *message);

/* Each picture of ours has its mark in its first KiB: the SVG's opening, or the other's comment. */
#define FP_SVG_OPENING "<svg class=\"footpath\" xmlns=\"http://www.w3.org/2000/svg\""
#define FP_PICTURE_COMMENT "Drawn by Footpath"

/* An output replaces an empty file or an earlier output of its kind. With `force` it also replaces
 * a file that cannot be a map. It never replaces `input`, which it was made from and may be NULL.
 * `message` changes only on refusal. */
bool fp_output_may_replace(const char *path, const char *input, bool force, fp_message *message);

/* A name to propose in place of `path`, which no file has: town-2.tmx for town.tmx. */
fp_filepath fp_unused_path(const char *path);

/* Writes rows of digits: the map as the route's unit sees it, with that unit at its start and the
 * goal. `route` may be NULL. `passed` is NULL or a byte for each cell, set where a 7 is to go. */
void fp_digit_map_put(FILE *out, const fp_level *level, const fp_route *route,
                      const uint8_t *passed, char separator);

#endif
