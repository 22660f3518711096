#include "import/characters.h"

#include "legend/lists.h"

uint32_t fp_builder_character(fp_builder *builder, uint32_t character, fp_label **added) {
    const uint32_t label = fp_builder_number(builder, character, added);
    if (*added != NULL) {
        const char bytes[] = {(char)character, (char)(character >> 8), (char)(character >> 16),
                              (char)(character >> 24), '\0'};
        const bool is_symbol =
            character >= ' ' && character <= '~' && character != FP_FLOOR && character != FP_WALL;
        const char *text = character == ' '   ? "space"
                           : character == ',' ? "comma"
                                              : fp_builder_text(builder, bytes);
        (*added)->text = text;
        (*added)->traits = fp_builder_traits(
            builder, (fp_traits){.name = text, .symbol = is_symbol ? (uint8_t)character : 0});
    }
    return label;
}

void fp_builder_put_characters(fp_builder *builder, int32_t y, const uint8_t *row) {
    const uint32_t width = (uint32_t)builder->import->columns;
    for (uint32_t start = 0, end = 0; start < width; start = end) {
        while (end < width && row[end] == row[start]) {
            end++;
        }
        fp_label *added = NULL;
        fp_builder_put(builder, (uint32_t)y * width + start, end - start,
                       fp_builder_character(builder, row[start], &added));
    }
    fp_builder_progress(builder, (double)y / builder->import->rows);
}

bool fp_builder_is_listed(const fp_builder *builder, const char *text) {
    const fp_label *label = &(fp_label){.text = text};
    const fp_load_options *options = &builder->source->options;
    fp_entry value;
    return fp_list_names_label(options->wall_tiles, NULL, label) ||
           fp_list_names_label(options->floor_tiles, NULL, label) ||
           fp_list_value(options->tile_costs, NULL, label, &value);
}
