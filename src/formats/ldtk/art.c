#include "ldtk/art.h"

#include "import/art.h"

static uint32_t image_of(const fp_ldtk_project *project, const char *name) {
    return fp_builder_image(project->builder, project->builder->source->path, name);
}

fp_art_source fp_ldtk_tileset(const fp_ldtk_project *project, const json_t *layer) {
    const json_t *tileset = fp_ldtk_definition(project, layer, "__tilesetDefUid");
    const int32_t side = (int32_t)(tileset ? fp_ldtk_number(tileset, "tileGridSize")
                                           : fp_ldtk_number(layer, "__gridSize"));
    const char *name =
        tileset ? fp_ldtk_text(tileset, "relPath") : fp_ldtk_text(layer, "__tilesetRelPath");
    return (fp_art_source){
        .image = side > 0 ? image_of(project, name) : 0, .width = side, .height = side};
}

fp_art_source fp_ldtk_rectangle(const fp_ldtk_project *project, const json_t *rectangle) {
    const json_t *tileset = fp_ldtk_definition(project, rectangle, "tilesetUid");
    const fp_art_source source = {
        image_of(project, fp_ldtk_text(tileset, "relPath")),
        (int32_t)fp_ldtk_number(rectangle, "x"), (int32_t)fp_ldtk_number(rectangle, "y"),
        (int32_t)fp_ldtk_number(rectangle, "w"), (int32_t)fp_ldtk_number(rectangle, "h")};
    return source.width > 0 && source.height > 0 ? source : (fp_art_source){0};
}

fp_art_point fp_ldtk_offset(const json_t *layer) {
    return (fp_art_point){fp_ldtk_number(layer, "__pxTotalOffsetX"),
                          fp_ldtk_number(layer, "__pxTotalOffsetY")};
}

fp_art_point fp_ldtk_entity_corner(const json_t *layer, const json_t *entity) {
    const fp_art_point offset = fp_ldtk_offset(layer);
    return (fp_art_point){offset.x + fp_ldtk_item(entity, "px", 0) -
                              fp_ldtk_item(entity, "__pivot", 0) * fp_ldtk_number(entity, "width"),
                          offset.y + fp_ldtk_item(entity, "px", 1) -
                              fp_ldtk_item(entity, "__pivot", 1) *
                                  fp_ldtk_number(entity, "height")};
}

const json_t *fp_ldtk_tiles(const json_t *layer) {
    const json_t *placed = json_object_get(layer, "gridTiles");
    return json_array_size(placed) > 0 ? placed : json_object_get(layer, "autoLayerTiles");
}

void fp_ldtk_draw_background(const fp_ldtk_project *project) {
    const json_t *place = json_object_get(project->level, "__bgPos");
    const double width = fp_ldtk_item(place, "cropRect", 2);
    const double height = fp_ldtk_item(place, "cropRect", 3);
    if (width < 1 || height < 1) {
        return;
    }
    fp_builder_art_layer(project->builder, "background", 1);
    fp_builder_art_tile(
        project->builder,
        (fp_art_tile){.source = {image_of(project, fp_ldtk_text(project->level, "bgRelPath")),
                                 (int32_t)fp_ldtk_item(place, "cropRect", 0),
                                 (int32_t)fp_ldtk_item(place, "cropRect", 1), (int32_t)width,
                                 (int32_t)height},
                      .x = (float)fp_ldtk_item(place, "topLeftPx", 0),
                      .y = (float)fp_ldtk_item(place, "topLeftPx", 1),
                      .width = (float)(width * fp_ldtk_item(place, "scale", 0)),
                      .height = (float)(height * fp_ldtk_item(place, "scale", 1)),
                      .opacity = 1});
}

static double opacity_of(const json_t *object, const char *key) {
    const double opacity = json_object_get(object, key) ? fp_ldtk_number(object, key) : 1;
    return opacity < 0 ? 0 : opacity > 1 ? 1 : opacity;
}

void fp_ldtk_draw_layer(const fp_ldtk_project *project, const json_t *layer, const char *name) {
    fp_builder *builder = project->builder;
    if (!builder->source->wants_art || json_is_false(json_object_get(layer, "visible"))) {
        return;
    }
    fp_builder_art_layer(builder, name, opacity_of(layer, "__opacity"));
    const fp_art_point offset = fp_ldtk_offset(layer);
    const json_t *tiles = fp_ldtk_tiles(layer);
    fp_art_source source = fp_ldtk_tileset(project, layer);
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        source.x = (int32_t)fp_ldtk_item(tile, "src", 0);
        source.y = (int32_t)fp_ldtk_item(tile, "src", 1);
        fp_builder_art_tile(builder,
                            (fp_art_tile){.source = source,
                                          .x = (float)(offset.x + fp_ldtk_item(tile, "px", 0)),
                                          .y = (float)(offset.y + fp_ldtk_item(tile, "px", 1)),
                                          .width = (float)source.width,
                                          .height = (float)source.height,
                                          .opacity = (float)opacity_of(tile, "a"),
                                          .flips = (uint8_t)((int32_t)fp_ldtk_number(tile, "f") &
                                                             (FP_FLIP_X | FP_FLIP_Y))});
    }
    const json_t *entities = json_object_get(layer, "entityInstances");
    for (size_t i = 0; i < json_array_size(entities); i++) {
        const json_t *entity = json_array_get(entities, i);
        const fp_art_point corner = fp_ldtk_entity_corner(layer, entity);
        fp_builder_art_tile(
            builder,
            (fp_art_tile){.source = fp_ldtk_rectangle(project, json_object_get(entity, "__tile")),
                          .x = (float)corner.x,
                          .y = (float)corner.y,
                          .width = (float)fp_ldtk_number(entity, "width"),
                          .height = (float)fp_ldtk_number(entity, "height"),
                          .opacity = 1});
    }
}
