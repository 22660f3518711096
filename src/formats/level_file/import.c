#include "level_file/import.h"

#include "import/characters.h"
#include "level_file/read.h"

bool fp_import_level_file(fp_builder *builder) {
    fp_source source = *builder->source;
    source.link_mode = FP_LINK_FORBIDDEN;
    fp_level *level = NULL;
    if (!fp_read_level_file(&source, &level, builder->message)) {
        return false;
    }
    const int32_t width = fp_map_width(level->map);
    const int32_t height = fp_map_height(level->map);
    const bool begun =
        fp_builder_begin(builder, FP_IMPORT_LEVEL, fp_map_grid(level->map), width, height) &&
        fp_builder_only_layer(builder);
    for (int32_t y = 0; begun && y < height; y++) {
        fp_builder_put_characters(builder, y, fp_map_cells(level->map) + (size_t)y * (size_t)width);
    }
    for (size_t i = 0; begun && i < builder->import->layers[0].label_count; i++) {
        fp_label *label = &builder->import->layers[0].labels[i];
        const fp_terrain *terrain = fp_level_terrain(level, label->traits->symbol);
        if (terrain != NULL) {
            label->traits = fp_builder_traits(
                builder, (fp_traits){.name = terrain->name,
                                     .cost = terrain->cost,
                                     .is_impassable = terrain->cost == FP_IMPASSABLE,
                                     .symbol = terrain->kind});
            label->has_color = terrain->has_color;
            label->color = terrain->color;
        }
    }
    fp_level_destroy(builder->import->settings);
    builder->import->settings = level;
    return begun;
}
