/* Cells lifted from a map. They are held as offsets from an anchor, so a patch of hexes keeps its
 * form wherever it is put down. */
#ifndef MODEL_PATCH_H
#define MODEL_PATCH_H

#include "document/document.h"

typedef struct patch {
    fp_grid grid;
    cell_box bounds; /* of the offsets */
    uint8_t *kinds;  /* 0 where the patch has no cell; NULL if there is no patch */
} patch;

typedef enum patch_change {
    PATCH_KEEP,
    PATCH_FLIP_ACROSS,
    PATCH_FLIP_DOWN,
    PATCH_TURN
} patch_change;

/* Each gives no patch when out of memory. The anchor of a box is its middle cell. */
patch patch_from_map(const fp_map *map, cell_box box);
patch patch_changed(const patch *source, patch_change change);
void patch_free(patch *piece);

/* Where a change of the patch takes an offset. */
fp_offset patch_changed_offset(const patch *piece, fp_offset at, patch_change change);

fp_cell middle_of(cell_box box);
uint8_t patch_kind(const patch *piece, fp_offset offset);

/* The columns and rows that the patch touches with its anchor here. */
cell_box patch_extent(const patch *piece, fp_cell anchor);

/* Terrain that the level does not have becomes floor. */
void patch_stamp(const patch *piece, document *doc, fp_cell anchor);

/* Rows of the level file's characters, from an even row and column; the caller frees them. */
char *patch_to_text(const patch *piece, fp_cell anchor);

/* No patch unless the text is rows of the level's own characters. */
patch patch_from_text(const fp_level *level, const char *text);

#endif
