/* Cells copied from a map with their heights and edges, as the selection and the clipboard hold
 * them. They are held as offsets from an anchor, so a patch of hexes keeps its form wherever it is
 * put down. */
#ifndef MODEL_PATCH_H
#define MODEL_PATCH_H

#include "document/document.h"

/* After a map's planes, plane PLANE_ENTRIES + k has the kind for coming into the patch by side k.
 */
enum { PLANE_ENTRIES = PLANE_COUNT, PATCH_PLANES = PLANE_ENTRIES + MAX_SIDES };

typedef struct patch {
    fp_grid grid;
    cell_box bounds; /* of the offsets */
    /* 0 where there is no cell, height or edge, and NULL if there is none anywhere. */
    uint8_t *planes[PATCH_PLANES];
} patch;

static inline bool patch_exists(const patch *piece) {
    return piece->planes[PLANE_CELLS] != NULL;
}

bool patch_holds(const patch *piece, fp_offset offset);
bool patch_has_edges(const patch *piece);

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

/* Where a change takes an offset. */
fp_offset patch_changed_offset(const patch *piece, fp_offset at, patch_change change);

/* The columns and rows that the patch touches with its anchor here. */
cell_box patch_extent(const patch *piece, fp_cell anchor);

/* Terrain that the level does not have becomes floor, and such edge terrain a wall. An edge round
 * the patch stays as the map has it, unless the patch has something there. */
void patch_stamp(const patch *piece, document *doc, fp_cell anchor);

/* Rows of the level file's characters, from an even row and column. Each other plane that the patch
 * has follows under a heading, which begins with a tab. The caller frees the text. */
char *patch_to_text(const patch *piece, fp_cell anchor);

/* No patch unless the text is such rows, of the level's own characters. Edges that were copied from
 * another grid are left out. */
patch patch_from_text(const fp_level *level, fp_grid grid, const char *text);

bool text_has_edges(const char *text);

#endif
