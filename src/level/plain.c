#include <level/plain.h>

#include <level/message.h>
#include <stdlib.h>
#include <string.h>

const char *fp_heading_name(fp_grid grid, int32_t heading) {
    static const char *const square[] = {"right", "down", "left", "up"};
    static const char *const pointy[] = {"right", "down and right", "down and left",
                                         "left",  "up and left",    "up and right"};
    static const char *const flat[] = {"down and right", "down", "down and left",
                                       "up and left",    "up",   "up and right"};
    const bool rows = grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_EVEN_R;
    const int32_t count = fp_grid_headings(grid);
    return (grid == FP_GRID_SQUARE ? square
            : rows                 ? pointy
                                   : flat)[(heading % count + count) % count];
}

fp_message fp_plain_shape(const fp_level *level, size_t unit) {
    const bool square = fp_map_grid(level->map) == FP_GRID_SQUARE;
    const char *cells = square ? "cells" : "hexes";
    const char *name = level->units[unit].shape_name;
    const fp_unit_def def = fp_level_unit_def(level, unit);
    const size_t count = fp_shape_offsets(&def.shape, NULL, 0);
    const char *number = strpbrk(name, "0123456789");
    const char *times = strpbrk(name, "xX");
    fp_message words = {""};
    if (count == 1) {
        fp_message_add(&words, "one %s", square ? "cell" : "hex");
    } else if (times != NULL) {
        fp_message_add(&words, "%.*s×%s %s", (int)(times - name), name, times + 1, cells);
    } else if (number != NULL) {
        fp_message_add(&words, "a round unit %ld %s across", 2 * strtol(number, NULL, 10) + 1,
                       cells);
    } else {
        fp_message_add(&words, "%zu %s", count, cells);
    }
    return words;
}
