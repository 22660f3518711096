#include "ros/read.h"

#include "common/linked_path.h"
#include "import/art.h"
#include "png/decode.h"
#include "ros/pgm.h"
#include "ros/yaml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An occupancy is a percentage, or unknown. */
enum { FREE = 0, OCCUPIED = 100, UNKNOWN = 101, WHITE = 255 };

/* As Nav2's map server has it. `shade` is from 0 for black to 1. */
static uint8_t occupancy(const fp_ros_settings *settings, double shade) {
    if (settings->mode == FP_ROS_RAW) {
        return (uint8_t)fmin(round(shade * WHITE), UNKNOWN);
    }
    const double chance = settings->negate ? shade : 1 - shade;
    if (chance <= settings->free_thresh) {
        return FREE;
    }
    if (chance >= settings->occupied_thresh) {
        return OCCUPIED;
    }
    const double range = settings->occupied_thresh - settings->free_thresh;
    return settings->mode == FP_ROS_TRINARY
               ? UNKNOWN
               : (uint8_t)round(OCCUPIED * (chance - settings->free_thresh) / range);
}

static uint8_t occupancy_of_pixel(void *context, const uint8_t rgba[4]) {
    const fp_ros_settings *settings = context;
    return rgba[3] != WHITE && settings->mode != FP_ROS_RAW
               ? UNKNOWN
               : occupancy(settings, (rgba[0] + rgba[1] + rgba[2]) / (3.0 * WHITE));
}

static bool decode(const fp_source *picture, fp_ros_settings *settings, fp_raster *raster,
                   fp_message *message) {
    if (picture->size >= 4 && memcmp(picture->bytes, "\x89PNG", 4) == 0) {
        return fp_png_decode(picture, occupancy_of_pixel, settings, raster, message);
    }
    fp_pgm pgm;
    if (!fp_pgm_decode(picture->bytes, picture->size, picture->path, &pgm, message)) {
        return false;
    }
    uint8_t by_grey[WHITE + 1];
    for (int grey = 0; grey <= WHITE; grey++) {
        by_grey[grey] = occupancy(settings, (double)grey / WHITE);
    }
    for (int32_t i = 0; i < pgm.width * pgm.height; i++) {
        pgm.greys[i] = by_grey[pgm.greys[i]];
    }
    *raster = (fp_raster){pgm.width, pgm.height, pgm.greys};
    return true;
}

static uint32_t label_of(fp_builder *builder, uint8_t value) {
    static const fp_traits UNKNOWN_SPACE = {
        .name = "unknown", .is_impassable = true, .symbol = '?'};
    static const fp_traits PARTLY = {.name = "partly occupied"};
    fp_label *added = NULL;
    const uint32_t label = fp_builder_number(builder, value, &added);
    if (added != NULL && value == UNKNOWN) {
        *added = (fp_label){
            .text = "unknown", .traits = &UNKNOWN_SPACE, .has_color = true, .color = 0x8C9594};
    } else if (added != NULL && (value == FREE || value == OCCUPIED)) {
        added->text = value == FREE ? "free" : "occupied";
    } else if (added != NULL) {
        added->traits = &PARTLY;
    }
    return label;
}

static bool read_picture(fp_builder *builder, const fp_source *picture, fp_ros_settings *settings) {
    fp_raster raster;
    if (!decode(picture, settings, &raster, builder->message)) {
        return false;
    }
    fp_builder_raster(builder, FP_IMPORT_ROS, &raster, label_of);
    fp_builder_whole_picture(builder, picture->path);
    free(raster.values);
    return true;
}

bool fp_import_ros_pgm(fp_builder *builder) {
    fp_ros_settings settings = fp_ros_default_settings();
    return read_picture(builder, builder->source, &settings);
}

bool fp_import_ros_yaml(fp_builder *builder) {
    fp_ros_settings settings;
    fp_path path;
    if (!fp_ros_read_yaml(builder->source, &settings, builder->message)) {
        return false;
    }
    if (!fp_linked_path(builder->source->path, settings.image.text, &path) ||
        !(fp_path_has_extension(path.text, ".pgm") || fp_path_has_extension(path.text, ".png"))) {
        return fp_builder_fail(builder, "the image \"%.200s\" must be a .pgm or a .png",
                               settings.image.text);
    }
    fp_source picture = *builder->source;
    picture.path = path.text;
    char *bytes = NULL;
    fp_message cause = {""};
    if (!fp_load_linked_file(builder->source, path.text, "map", &bytes, &picture.size, &cause)) {
        return fp_builder_fail(builder, "image: %s", cause.text);
    }
    picture.bytes = bytes;
    const bool read = read_picture(builder, &picture, &settings);
    free(bytes);
    return read;
}
