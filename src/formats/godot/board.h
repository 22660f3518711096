/* A scene's tile maps may have any cell size and stand anywhere. The board is the one grid that the
 * level is made on: which tile maps lie on it, and which of its cells a tile or a shape covers. */
#ifndef FORMATS_GODOT_BOARD_H
#define FORMATS_GODOT_BOARD_H

#include "godot/tile_maps.h"

typedef struct fp_godot_board {
    fp_godot_project *project;
    const fp_godot_tile_map *anchor; /* whose layout and coordinates it has */
    const fp_godot_layout *layout;
    fp_transform from_scene; /* from the scene's pixels to grid units */
    fp_cell origin;          /* the level's cell 0,0 */
    int32_t width, height;
} fp_godot_board;

typedef enum fp_godot_fit {
    FP_GODOT_LEFT_OUT,
    FP_GODOT_CELL_FOR_CELL,
    FP_GODOT_COARSER /* each of its tiles covers several cells */
} fp_godot_fit;

/* Chooses the board, names in a doubt the tile maps that it leaves out and that may matter, and
 * begins the import. */
bool fp_godot_begin_board(fp_godot_board *board, fp_godot_scene *scene,
                          const fp_godot_tile_maps *maps);

fp_godot_fit fp_godot_fit_of(const fp_godot_board *board, const fp_godot_tile_map *map);

/* Whether its tiles lie so far between the board's cells that it is unclear which they are in. */
bool fp_godot_is_displaced(const fp_godot_board *board, const fp_godot_tile_map *map);

/* Whether a node above a tile map counts as its group. The root of a scene called WallJump does
 * not, nor does a tile map called Walls, since either would make walls of all under it. */
bool fp_godot_is_group(const fp_godot_scene *scene, const fp_godot_node *node);

/* The level's cell at a point of the scene. It may be off the map. */
fp_cell fp_godot_cell_at(const fp_godot_board *board, fp_art_point point);

/* Like fp_godot_cell_at, but what stands on the map's border, as an exit does, is on the map. */
fp_cell fp_godot_thing_cell(const fp_godot_board *board, fp_art_point point);

/* For squares: bit k is set if the outlines, put in the scene by `place`, come near side k of this
 * cell of the level. */
uint8_t fp_godot_touched_sides(const fp_godot_board *board, const fp_godot_outline *outlines,
                               fp_transform place, fp_cell cell);

/* Cells of the level, each with a number of the caller's. */
typedef struct fp_godot_cover {
    struct fp_godot_covered {
        uint32_t cell; /* counted row after row */
        uint32_t number;
    } * items;
    size_t count;
} fp_godot_cover;

/* Adds the cells that each tile of the map lies in, with the tile's number. */
void fp_godot_cover_tiles(const fp_godot_board *board, const fp_godot_tile_map *map,
                          fp_godot_fit fit, fp_godot_cover *cover);

/* Adds the cells whose centres the outlines cover once `place` has put them in the scene; for an
 * outline that covers none, the cell of its middle. */
void fp_godot_cover_outlines(const fp_godot_board *board, const fp_godot_outline *outlines,
                             fp_transform place, uint32_t number, fp_godot_cover *cover);

/* From a tile's pixels to its tile map's, for this cell. */
fp_transform fp_godot_tile_place(const fp_godot_tile_map *map, fp_godot_cell cell);

#endif
