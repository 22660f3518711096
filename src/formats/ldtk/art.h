/* The pictures of an LDtk level. */
#ifndef FORMATS_LDTK_ART_H
#define FORMATS_LDTK_ART_H

#include "ldtk/project.h"

/* The picture of the layer's tileset, without its place in it. */
fp_art_source fp_ldtk_tileset(const fp_ldtk_project *project, const json_t *layer);

/* The picture of an entity or a value: {"tilesetUid", "x", "y", "w", "h"}, or NULL. */
fp_art_source fp_ldtk_rectangle(const fp_ldtk_project *project, const json_t *rectangle);

/* In the level's pixels. */
fp_art_point fp_ldtk_offset(const json_t *layer);
fp_art_point fp_ldtk_entity_corner(const json_t *layer, const json_t *entity);

/* The tiles of a layer, whether they were placed by hand or by rules. */
const json_t *fp_ldtk_tiles(const json_t *layer);

void fp_ldtk_draw_background(const fp_ldtk_project *project);
void fp_ldtk_draw_layer(const fp_ldtk_project *project, const json_t *layer, const char *name);

#endif
