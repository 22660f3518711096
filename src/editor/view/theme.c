#include "theme.h"

#include "base/cells.h"

#include <formats/loading.h>
#include <level/message.h>

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool parse_color(const char *text, rgb *color) {
    text += text[0] == '#';
    if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6) {
        return false;
    }
    *color = (rgb)strtoul(text, NULL, 16);
    return true;
}

#define WINDOW(name)                                                                               \
    { #name, &colors->window.name }
#define MAP(name)                                                                                  \
    { #name, &colors->name }
#define RAMP(stop)                                                                                 \
    { "ramp_" #stop, &colors->ramp[stop] }

bool theme_load(theme *colors, const char *data_folder, const char *name, fp_message *message) {
    const struct {
        const char *key;
        rgb *color;
    } slots[] = {WINDOW(panel),
                 WINDOW(well),
                 WINDOW(control),
                 WINDOW(control_hover),
                 WINDOW(popup),
                 WINDOW(border),
                 WINDOW(text),
                 WINDOW(dim),
                 WINDOW(accent),
                 WINDOW(on_accent),
                 WINDOW(good),
                 WINDOW(bad),
                 MAP(backdrop),
                 MAP(just_opened),
                 MAP(floor),
                 MAP(wall),
                 MAP(ink),
                 MAP(open),
                 MAP(closed),
                 MAP(swept),
                 MAP(open_mark),
                 MAP(closed_mark),
                 MAP(unit),
                 MAP(start),
                 MAP(goal),
                 MAP(repair),
                 MAP(link),
                 MAP(landmark),
                 MAP(back_open),
                 MAP(back_closed),
                 MAP(back_open_mark),
                 MAP(back_closed_mark),
                 MAP(meeting),
                 MAP(range),
                 MAP(ally),
                 MAP(enemy),
                 MAP(danger),
                 RAMP(0),
                 RAMP(1),
                 RAMP(2),
                 RAMP(3)};
    char path[4096];
    snprintf(path, sizeof path, "%s/assets/themes/%s.json", data_folder, name);
    char *bytes = NULL;
    size_t size = 0;
    if (!fp_load_file(path, &bytes, &size, message)) {
        return false;
    }
    json_error_t error;
    json_t *root = json_loadb(bytes, size, 0, &error);
    free(bytes);
    bool whole = root != NULL || fp_fail(message, "%s: %s", path, error.text);
    for (size_t i = 0; whole && i < COUNT_OF(slots); i++) {
        const char *text = json_string_value(json_object_get(root, slots[i].key));
        whole =
            (text != NULL && parse_color(text, slots[i].color)) ||
            fp_fail(message, "%s: \"%s\" must be a colour such as \"#3b6fe0\"", path, slots[i].key);
    }
    json_decref(root);
    return whole;
}

rgb ramp_color(const theme *colors, double share) {
    const int along = (int)(fmax(0, fmin(share, 1)) * ((RAMP_STOPS - 1) * OPAQUE - 1));
    return mix(colors->ramp[along / OPAQUE], colors->ramp[along / OPAQUE + 1],
               (uint32_t)along % OPAQUE);
}

rgb terrain_swatch(size_t index) {
    static const rgb swatches[SWATCH_COUNT] = {0xC9B08A, 0x3F8FA8, 0x7FB069, 0x9AA3AE, 0xC98A7D,
                                               0x4F7F5B, 0x8A6F52, 0xD9A0C0, 0x6FBFB0, 0xA84F4F};
    return swatches[index % SWATCH_COUNT];
}

rgb kind_color(const theme *colors, const fp_level *level, uint8_t kind) {
    const fp_terrain *terrain = fp_level_terrain(level, kind);
    if (terrain == NULL) {
        return kind == FP_FLOOR ? colors->floor : colors->wall;
    }
    return terrain->has_color ? terrain->color
                              : terrain_swatch((size_t)(terrain - level->terrains));
}

rgb route_color(const theme *colors, size_t route) {
    const rgb all[] = {colors->unit, 0xE07B00, 0x008F8F, 0xD6409F,
                       0x2F7DE1,     0x8A5A1E, 0x6B9A00, 0x70778A};
    return all[route % COUNT_OF(all)];
}
