/* Small Tiled maps, and the sheet of tiles that they are drawn with. */
#ifndef TESTS_TOWN_H
#define TESTS_TOWN_H

#include "user.h"

/* tiles.png has four tiles of 8x8 pixels, two to a row, with a margin of 1 and a spacing of 2. */
#define SHEET_SIZES "tilewidth='8' tileheight='8' margin='1' spacing='2'"
#define SHEET_IMAGE "<image source='tiles.png' width='20' height='20'/>"
#define SHEET "<tileset firstgid='1' name='sheet' " SHEET_SIZES ">" SHEET_IMAGE "</tileset>"

/* A layer of the six by three cells that every map here has. */
#define LAYER(attributes, tiles)                                                                   \
    "<layer width='6' height='3' " attributes "><data encoding='csv'>" tiles "</data></layer>"

#define MEADOW "1,1,1,1,1,1, 1,1,1,1,1,1, 1,1,1,1,1,1"

/* Each quarter of each tile has a colour of its own. Tiles count from 1, and quarters from 0 in
 * reading order. */
rgb quarter_color(uint32_t tile, uint32_t quarter);

void write_sheet(const char *path);

/* A map of 8x8 tiles; `attributes` give at least its orientation. */
void write_map(const char *path, const char *attributes, const char *body);

/* town.tmx, which is orthogonal. */
void write_town(const char *body);

/* cmocka's set-up and teardown: a user, and a fresh tiles.png. */
int start_in_town(void **state);
int leave_town(void **state);
#define TOWN_TEST(name) cmocka_unit_test_setup_teardown(name, start_in_town, leave_town)

rgb quarter_shown(user *at, int32_t x, int32_t y, uint32_t quarter);

/* The cells' characters, row after row, with a space between rows. */
void assert_cells(user *at, const char *expected);

#endif
