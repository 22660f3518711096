/* Whether a trace, a table of steps or a picture may take the place of a file. */
#ifndef FORMATS_OVERWRITE_H
#define FORMATS_OVERWRITE_H

#include <footpath/level.h>
#include <platform/paths.h>

/* Each picture of ours has its mark in its first KiB: the SVG's opening, or the other's comment. */
#define FP_SVG_OPENING "<svg class=\"footpath\" xmlns=\"http://www.w3.org/2000/svg\""
#define FP_PICTURE_COMMENT "Drawn by Footpath"

/* An output replaces an empty file or an earlier output of its kind. With `force` it also replaces
 * a file that cannot be a map. It never replaces `input`, which it was made from and may be NULL.
 * `message` changes only on refusal. */
bool fp_output_may_replace(const char *path, const char *input, bool force, fp_message *message);

/* A name to propose in place of `path`, which no file has: town-2.tmx for town.tmx. */
fp_path fp_unused_path(const char *path);

#endif
