#include "storage/preferences.h"

#include "document/raster.h"
#include "search/recording.h"

#include <formats/saving.h>
#include <level/message.h>
#include <platform/files.h>

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char file_name[] = "preferences.json";

static int32_t number_within(const json_t *root, const char *key, int32_t least, int32_t most,
                             int32_t usual) {
    const json_t *value = json_object_get(root, key);
    const json_int_t number = json_integer_value(value);
    return json_is_integer(value) && number >= least && number <= most ? (int32_t)number : usual;
}

static json_t *read_json(const char *folder) {
    const size_t limit = 1 << 20;
    fp_filepath path;
    char *text = NULL;
    size_t size = 0;
    if (folder == NULL || folder[0] == '\0' || !fp_filepath_join(&path, folder, file_name) ||
        fp_file_read(path.text, limit, &text, &size) != FP_IO_OK) {
        return NULL;
    }
    json_t *root = json_loadb(text, size, 0, NULL);
    free(text);
    return root;
}

void preferences_load(preferences *prefs, const char *folder) {
    json_t *root = read_json(folder);
    *prefs = (preferences){.window_width = number_within(root, "window_width", 320, 16384, 1400),
                           .window_height = number_within(root, "window_height", 240, 16384, 900),
                           .scale_percent =
                               number_within(root, "scale_percent", LEAST_SCALE, MOST_SCALE, 100),
                           .speed = number_within(root, "speed", 0, INSTANT_SPEED, USUAL_SPEED),
                           .brush_size = number_within(root, "brush_size", 1, MAX_BRUSH, 1),
                           .light_theme = json_is_true(json_object_get(root, "light_theme")),
                           .parent_arrows = json_is_true(json_object_get(root, "parent_arrows")),
                           .every_control = json_is_true(json_object_get(root, "every_control"))};
    const json_t *recent = json_object_get(root, "recent");
    for (size_t i = 0; i < json_array_size(recent) && prefs->recent_count < MAX_RECENT; i++) {
        const char *text = json_string_value(json_array_get(recent, i));
        if (text != NULL && fp_filepath_join(&prefs->recent[prefs->recent_count], "", text)) {
            prefs->recent_count++;
        }
    }
    json_decref(root);
}

static bool write_json(void *context, FILE *out, fp_message *message) {
    return json_dumpf(context, out, JSON_INDENT(2)) == 0 ||
           fp_fail(message, "the preferences could not be written");
}

bool preferences_save(const preferences *prefs, const char *folder, fp_message *message) {
    json_t *recent = json_array();
    for (size_t i = 0; i < prefs->recent_count; i++) {
        json_array_append_new(recent, json_string(prefs->recent[i].text));
    }
    json_t *root = json_pack(
        "{si si si si si sb sb sb so}", "window_width", prefs->window_width, "window_height",
        prefs->window_height, "scale_percent", prefs->scale_percent, "speed", prefs->speed,
        "brush_size", prefs->brush_size, "light_theme", prefs->light_theme, "parent_arrows",
        prefs->parent_arrows, "every_control", prefs->every_control, "recent", recent);
    fp_filepath path;
    fp_filepath_join(&path, folder, file_name);
    const bool saved = fp_save_file(path.text, write_json, root, NULL, message);
    json_decref(root);
    return saved;
}

void preferences_add_recent(preferences *prefs, const char *path) {
    const fp_filepath added = fp_filepath_of(path);
    size_t at = 0;
    while (at < prefs->recent_count && strcmp(prefs->recent[at].text, path) != 0) {
        at++;
    }
    if (at == MAX_RECENT) {
        at--;
    } else if (at == prefs->recent_count) {
        prefs->recent_count++;
    }
    memmove(&prefs->recent[1], &prefs->recent[0], at * sizeof added);
    prefs->recent[0] = added;
}
