#include "linked/resolve.h"

#include "common/open.h"

#include <formats/legend.h>
#include <level/copy.h>
#include <level/message.h>
#include <string.h>

void fp_reach_cell(fp_reach *reach, fp_cell cell) {
    reach->width = cell.x >= reach->width && cell.x < FP_MAX_SIDE ? cell.x + 1 : reach->width;
    reach->height = cell.y >= reach->height && cell.y < FP_MAX_SIDE ? cell.y + 1 : reach->height;
}

void fp_reach_heading(fp_reach *reach, double heading) {
    reach->needs_hexes |= heading >= fp_grid_headings(FP_GRID_SQUARE);
}

static fp_error make_stand_in(const fp_level *base, const fp_reach *reach, fp_level **level) {
    const fp_load_options *options = &base->source->options;
    const fp_grid grid = options->has_grid    ? options->grid
                         : reach->needs_hexes ? FP_GRID_HEX_EVEN_Q
                                              : FP_GRID_SQUARE;
    const int32_t width = reach->width > 0 ? reach->width : 1;
    fp_level *made = NULL;
    fp_error error = fp_level_copy_settings(base, &made);
    if (error == FP_OK) {
        error = fp_map_create(grid, width, reach->height > 0 ? reach->height : 1, &made->map);
    }
    uint8_t walls[FP_MAX_SIDE];
    memset(walls, FP_WALL, sizeof walls);
    for (int32_t y = 0; error == FP_OK && y < fp_map_height(made->map); y++) {
        fp_map_write(made->map, (fp_cell){0, y}, width, 1, walls);
    }
    fp_read_finish(error == FP_OK, made, level);
    return error;
}

fp_link_state fp_link_lay(const fp_import *import, const fp_level *linked, const fp_reach *reach,
                          fp_level **level, fp_message *message) {
    const fp_level_source *link = linked->source;
    if (reach->needs_hexes && import->grid == FP_GRID_SQUARE && !link->options.has_grid) {
        fp_fail(message, "%s is of squares, but a route has a heading of hexes", link->path);
        return FP_LINK_BROKEN;
    }
    if (!fp_legend_level_over(import, &link->options, linked, reach->width, reach->height, level,
                              message)) {
        return FP_LINK_BROKEN;
    }
    if (reach->width > import->width || reach->height > import->height) {
        fp_fail(message, "%s is %dx%d, so a route is off the map: the level needs %dx%d",
                link->path, import->width, import->height, reach->width, reach->height);
        return FP_LINK_SHRUNK;
    }
    return FP_LINK_WHOLE;
}

static fp_link_state read_source(const fp_source *file, const fp_level *base, const fp_reach *reach,
                                 fp_level **level, fp_message *words) {
    fp_source source = *file;
    source.path = base->source->path;
    source.options = base->source->options;
    fp_import *import = NULL;
    if (!fp_import_file(&source, &import, words)) {
        return fp_file_exists(source.path) ? FP_LINK_BROKEN : FP_LINK_MISSING;
    }
    const fp_link_state state = fp_link_lay(import, base, reach, level, words);
    fp_source_keep_import(file, import);
    return state;
}

bool fp_link_resolve(const fp_source *file, const fp_level *base, const fp_reach *reach,
                     fp_level **level, fp_message *message) {
    if (file->link_mode == FP_LINK_UNREAD) {
        return fp_succeeded(make_stand_in(base, reach, level), file->path, message);
    }
    if (file->link_mode == FP_LINK_FORBIDDEN) {
        return fp_fail(message,
                       "%s: a level with a \"map\" is needed here, and this one has a \"source\"",
                       file->path);
    }
    fp_level *made = NULL;
    fp_message words = {""};
    const fp_link_state state = read_source(file, base, reach, &made, &words);
    if (state != FP_LINK_WHOLE && file->link_mode != FP_LINK_OPTIONAL) {
        fp_level_destroy(made);
        return fp_fail(message, "%s: source: %s", file->path, words.text);
    }
    if (!fp_source_progress(file, 1, message) ||
        (made == NULL && !fp_succeeded(make_stand_in(base, reach, &made), file->path, message))) {
        fp_level_destroy(made);
        return false;
    }
    if (state != FP_LINK_WHOLE) {
        fp_fail(message, "%s", words.text);
    } else if (words.text[0] != '\0') {
        fp_message_add(message, "%s%s", message->text[0] ? "; " : "", words.text);
    }
    if (file->opened != NULL) {
        file->opened->link = state;
    }
    *level = made;
    return true;
}
