/* How a reader describes a map's art. Each of these does nothing unless art was asked for. */
#ifndef FORMATS_IMPORT_ART_H
#define FORMATS_IMPORT_ART_H

#include "import/builder.h"

/* The number of the image that the file `from` calls `name`; 0 for none. */
uint32_t fp_builder_image(fp_builder *builder, const char *from, const char *name);

/* Adds a layer on top of the others, for the tiles that follow. */
void fp_builder_art_layer(fp_builder *builder, const char *name, double opacity);

/* Past FP_MAX_ART_TILES, drops all tiles and leaves a note. */
void fp_builder_art_tile(fp_builder *builder, fp_art_tile tile);

/* For a map that is a picture, with a pixel for each cell. */
void fp_builder_whole_picture(fp_builder *builder, const char *path);

#endif
