#include "town.h"

#include <png.h>
#include <stdio.h>

enum { SHEET_SIDE = 20 };

rgb quarter_color(uint32_t tile, uint32_t quarter) {
    return 50 * tile << 16 | (60 + 40 * quarter) << 8 | 200;
}

void write_sheet(const char *path) {
    uint8_t pixels[SHEET_SIDE][SHEET_SIDE][3] = {0};
    for (uint32_t y = 0; y < 16; y++) {
        for (uint32_t x = 0; x < 16; x++) {
            const rgb color = quarter_color(1 + y / 8 * 2 + x / 8, y / 4 % 2 * 2 + x / 4 % 2);
            for (uint32_t channel = 0; channel < 3; channel++) {
                pixels[1 + y + y / 8 * 2][1 + x + x / 8 * 2][channel] =
                    (uint8_t)(color >> (16 - 8 * channel));
            }
        }
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = SHEET_SIDE,
                       .height = SHEET_SIDE,
                       .format = PNG_FORMAT_RGB};
    assert_true(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
}

void write_map(const char *path, const char *attributes, const char *body) {
    char head[256];
    snprintf(head, sizeof head, "<map width='6' height='3' tilewidth='8' tileheight='8' %s>",
             attributes);
    write_repeated(path, head, body, 1, "</map>");
}

void write_town(const char *body) {
    write_map("town.tmx", "orientation='orthogonal'", body);
}

int start_in_town(void **state) {
    if (enter_scratch(NULL) != 0) {
        return -1;
    }
    write_sheet("tiles.png");
    *state = user_start(NULL);
    return 0;
}

int leave_town(void **state) {
    user_stop(*state);
    return leave_scratch(NULL);
}

rgb quarter_shown(user *at, int32_t x, int32_t y, uint32_t quarter) {
    user_look(at);
    return user_pixel(at, user_cell(at, x, y, quarter % 2 ? 0.2 : -0.2, quarter / 2 ? 0.2 : -0.2));
}

void assert_cells(user *at, const char *expected) {
    char cells[256] = "";
    size_t length = 0;
    user_look(at);
    for (int32_t y = 0; y < fp_map_height(user_level(at)->map); y++) {
        for (int32_t x = 0; x < fp_map_width(user_level(at)->map); x++) {
            cells[length++] = (char)user_kind(at, x, y);
        }
        cells[length++] = y + 1 < fp_map_height(user_level(at)->map) ? ' ' : '\0';
    }
    assert_string_equal(cells, expected);
}
