/* The colours of the window and of the map, from a file in assets/themes. */
#ifndef VIEW_THEME_H
#define VIEW_THEME_H

#include "ui.h"

#include <footpath/level.h>

enum { RAMP_STOPS = 4, SWATCH_COUNT = 10 };

typedef struct theme {
    ui_colors window;
    rgb backdrop, floor, wall, ink;
    rgb open, just_opened, closed, swept, open_mark, closed_mark;
    rgb back_open, back_closed, back_open_mark, back_closed_mark,
        meeting; /* of a bidirectional search */
    rgb unit, start, goal, repair, link, landmark;
    rgb range, ally, enemy, danger;
    rgb ramp[RAMP_STOPS];
} theme;

bool theme_load(theme *colors, const char *data_folder, const char *name, fp_message *message);

/* `share` is from 0 to 1. */
rgb ramp_color(const theme *colors, double share);
rgb kind_color(const theme *colors, const fp_level *level, uint8_t kind);

/* Default colours for terrain, chosen to differ from those of the search. */
rgb terrain_swatch(size_t index);

/* Routes take these in turn. They differ in lightness too, for those who cannot tell the hues. */
rgb route_color(const theme *colors, size_t route);

/* "#rrggbb"; the "#" may be left out. */
bool parse_color(const char *text, rgb *color);

#endif
