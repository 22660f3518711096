/* What writing to a file that exists would destroy, so that a program can ask first. */
#ifndef FORMATS_OVERWRITE_H
#define FORMATS_OVERWRITE_H

#include <footpath/level.h>
#include <platform/paths.h>

/* How each SVG picture of ours begins. A drawing program that saves one writes it otherwise. */
#define FP_SVG_OPENING "<svg class=\"footpath\" xmlns=\"http://www.w3.org/2000/svg\""

/* True if something would be lost, and then `loss` names it: "4 layers, 148 objects and 2
 * tilesets". An earlier export of ours that nobody has added to loses nothing.
 *
 * `level` is what is to be written, or NULL for another output, such as a picture or a trace.
 * `source` is the file that it was made from, or NULL. Takes about as long as opening the file. */
bool fp_overwrite_loss(const char *path, const fp_level *level, const char *source,
                       fp_message *loss);

/* A name to propose in its place, which no file has: town-2.tmx for town.tmx. */
fp_path fp_unused_path(const char *path);

#endif
