#include "import/art.h"

#include "common/grow.h"
#include "common/linked_path.h"

static bool is_wanted(const fp_builder *builder) {
    return builder->source->wants_art && !builder->failed;
}

uint32_t fp_builder_image(fp_builder *builder, const char *from, const char *name) {
    fp_path path;
    if (!is_wanted(builder) || name == NULL || name[0] == '\0' ||
        !fp_linked_path(from, name, &path)) {
        return 0;
    }
    const json_t *known = json_object_get(builder->images, path.text);
    if (known != NULL) {
        return (uint32_t)json_integer_value(known);
    }
    fp_art *art = &builder->import->art;
    fp_art_image *images = fp_with_room(art->images, art->image_count, sizeof *images);
    if (images == NULL) {
        return fp_builder_out_of_memory(builder);
    }
    art->images = images;
    images[art->image_count++] = (fp_art_image){.path = fp_builder_text(builder, path.text)};
    builder->images = builder->images ? builder->images : json_object();
    if (json_object_set_new_nocheck(builder->images, path.text,
                                    json_integer((json_int_t)art->image_count)) != 0 ||
        !fp_source_list_file(builder->source, path.text, "image", NULL)) {
        return fp_builder_out_of_memory(builder);
    }
    return (uint32_t)art->image_count;
}

void fp_builder_art_layer(fp_builder *builder, const char *name, double opacity) {
    fp_art *art = &builder->import->art;
    if (!is_wanted(builder) || builder->art_is_full) {
        return;
    }
    fp_art_layer *layers = fp_with_room(art->layers, art->layer_count, sizeof *layers);
    if (layers == NULL) {
        fp_builder_out_of_memory(builder);
        return;
    }
    art->layers = layers;
    const float bounded = opacity < 0 ? 0 : opacity > 1 ? 1 : (float)opacity;
    layers[art->layer_count++] = (fp_art_layer){.name = name, .opacity = bounded};
}

void fp_builder_art_tile(fp_builder *builder, fp_art_tile tile) {
    fp_art *art = &builder->import->art;
    if (!is_wanted(builder) || art->layer_count == 0 || tile.source.image == 0) {
        return;
    }
    if (art->tile_count == FP_MAX_ART_TILES) {
        while (art->layer_count > 0) {
            free(art->layers[--art->layer_count].tiles);
        }
        art->tile_count = 0;
        art->note = "The map has too many tiles for its art to be shown.";
        builder->art_is_full = true;
        return;
    }
    fp_art_layer *layer = &art->layers[art->layer_count - 1];
    fp_art_tile *tiles = fp_with_room(layer->tiles, layer->tile_count, sizeof *tiles);
    if (tiles == NULL) {
        fp_builder_out_of_memory(builder);
        return;
    }
    layer->tiles = tiles;
    tiles[layer->tile_count++] = tile;
    art->tile_count++;
}

void fp_builder_whole_picture(fp_builder *builder, const char *path) {
    fp_import *import = builder->import;
    import->art.origin = (fp_art_point){0.5, 0.5};
    import->art.step = (fp_art_point){1, 1};
    fp_builder_art_layer(builder, "map", 1);
    fp_builder_art_tile(builder,
                        (fp_art_tile){.source = {.image = fp_builder_image(builder, "", path),
                                                 .width = import->width,
                                                 .height = import->height},
                                      .width = (float)import->width,
                                      .height = (float)import->height,
                                      .opacity = 1});
}
