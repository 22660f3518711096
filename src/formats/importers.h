/* The readers and writers of other programs' formats, for the table in format.c. A reader fills an
 * import, and the legend then decides what is a wall. */
#ifndef FORMATS_IMPORTERS_H
#define FORMATS_IMPORTERS_H

#include "builder.h"
#include "output.h"

fp_import_fn fp_import_tmx, fp_import_tmj;
fp_write_fn fp_write_tmx;

/* One level of a project. */
fp_import_fn fp_import_ldtk;

/* A scene of Godot 4 or 3, with those that it instances. */
fp_import_fn fp_import_godot;

/* Whether a node of this very scene has tiles, however broken the rest is. */
bool fp_scene_has_tiles(const char *text);

/* The `user` of a link that joins the borders of a map that wraps. A linked level takes these from
 * its source afresh, as it does the cells. */
#define FP_WRAP_MARK "\"wrap\""

/* A map of RPG Maker MV or MZ, with the Tilesets.json beside it. */
fp_import_fn fp_import_rpg_maker;

/* Whichever a .txt or .csv file is: a digit map, an array of other numbers, Tiled's CSV export or
 * an ASCII map. */
fp_import_fn fp_import_text;
fp_write_fn fp_write_digit_map, fp_write_digit_csv;

/* Whether text that is not an array of numbers is meant as an ASCII map, and is not a mistyped
 * array. */
bool fp_looks_like_ascii_map(const char *text);
fp_import_fn fp_import_ascii;

/* A layout of the Pac-Man course, whatever its first row. */
fp_import_fn fp_import_pacman;

bool fp_looks_like_post_maze(const fp_input *input);
fp_import_fn fp_import_post_maze;

fp_import_fn fp_import_picture;

/* A YAML file with its picture, or a PGM picture alone. */
fp_import_fn fp_import_ros_yaml, fp_import_ros_pgm;

fp_import_fn fp_import_movingai_map;
fp_write_fn fp_write_movingai_map;

/* The scenario's map, with a route for each query. */
fp_read_fn fp_read_scenario_level;

/* Whether a .map file is Wesnoth's, and not Moving AI's. */
bool fp_looks_like_wesnoth_map(const char *text);

/* Whether the first line is a Wesnoth header, or has nothing but terrain codes. */
bool fp_begins_as_wesnoth_map(const char *text);
fp_import_fn fp_import_wesnoth;

#endif
