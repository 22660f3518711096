/* An occupancy map of ROS: a YAML file that names a picture and says how to read its greys, or a
 * PGM picture alone. */
#include "importers.h"

#include "builder.h"
#include "input.h"
#include "picture.h"

#include <level/message.h>
#include <level/words.h>
#include <math.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

typedef enum ros_mode { MODE_TRINARY, MODE_SCALE, MODE_RAW } ros_mode;

typedef struct ros_settings {
    fp_filepath image;
    ros_mode mode;
    bool negate;
    double occupied_thresh, free_thresh;
} ros_settings;

/* A real file has six lines. The size is limited since libyaml takes quadratic time over a long
 * list of %TAG lines. Aliases are never expanded. */
enum { MAX_SIZE = 1 << 16, MAX_DEPTH = 100 };

typedef struct yaml_reader {
    const char *path;
    fp_message *message;
    ros_settings *settings;
    size_t depth;
    bool has_key; /* the next item of the outermost mapping is the value of `key` */
    char key[32];
    size_t line;
} yaml_reader;

/* The settings that map_saver writes, which are used for a picture that has no YAML file. */
static ros_settings default_settings(void) {
    return (ros_settings){.occupied_thresh = 0.65, .free_thresh = 0.196};
}

static bool refuse(const yaml_reader *reader, const char *wanted, const char *value) {
    return fp_fail(reader->message, "%s: line %zu: %s must be %s, not \"%.40s\"", reader->path,
                   reader->line, reader->key, wanted, value);
}

static bool read_threshold(const yaml_reader *reader, const char *value, double *threshold) {
    return (fp_number_parse(value, threshold) && *threshold >= 0 && *threshold <= 1) ||
           refuse(reader, "a number from 0 to 1", value);
}

/* The index of the value among `count` words, or `count`. */
static size_t find_word(const char *value, const char *const *words, size_t count) {
    size_t index = 0;
    while (index < count && fp_compare_caseless(value, words[index]) != 0) {
        index++;
    }
    return index;
}

static bool read_value(const yaml_reader *reader, const char *value) {
    static const char *const MODES[] = {"trinary", "scale", "raw"};
    static const char *const TRUTHS[] = {"0", "1", "false", "true", "no", "yes"};
    ros_settings *settings = reader->settings;
    if (strcmp(reader->key, "image") == 0) {
        settings->image = fp_filepath_of(value);
        return settings->image.text[0] != '\0' || refuse(reader, "the path of a picture", value);
    }
    if (strcmp(reader->key, "mode") == 0) {
        const size_t mode = find_word(value, MODES, 3);
        settings->mode = mode < 3 ? (ros_mode)mode : MODE_TRINARY;
        return mode < 3 || refuse(reader, "trinary, scale or raw", value);
    }
    if (strcmp(reader->key, "negate") == 0) {
        const size_t truth = find_word(value, TRUTHS, 6);
        settings->negate = truth % 2 == 1;
        return truth < 6 || refuse(reader, "0 or 1", value);
    }
    if (strcmp(reader->key, "occupied_thresh") == 0) {
        return read_threshold(reader, value, &settings->occupied_thresh);
    }
    return strcmp(reader->key, "free_thresh") != 0 ||
           read_threshold(reader, value, &settings->free_thresh);
}

static bool take_event(yaml_reader *reader, const yaml_event_t *event) {
    const yaml_event_type_t type = event->type;
    const bool opens = type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
    const bool is_item =
        reader->depth == 1 && (opens || type == YAML_SCALAR_EVENT || type == YAML_ALIAS_EVENT);
    reader->line = event->start_mark.line + 1;
    reader->depth += opens;
    reader->depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
    if (reader->depth > MAX_DEPTH) {
        return fp_fail(reader->message, "%s: line %zu: nested deeper than the limit of %d",
                       reader->path, reader->line, MAX_DEPTH);
    }
    if (!is_item) {
        return true;
    }
    const char *text = type == YAML_SCALAR_EVENT ? (const char *)event->data.scalar.value : "";
    reader->has_key = !reader->has_key;
    if (reader->has_key) {
        snprintf(reader->key, sizeof reader->key, "%s", text);
        return true;
    }
    return read_value(reader, text);
}

static bool read_document(yaml_reader *reader, yaml_parser_t *parser) {
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            return parser->problem == NULL
                       ? fp_fail_memory(reader->message, reader->path)
                       : fp_fail(reader->message, "%s: line %zu: not valid YAML: %s", reader->path,
                                 parser->problem_mark.line + 1, parser->problem);
        }
        ended = event.type == YAML_DOCUMENT_END_EVENT || event.type == YAML_STREAM_END_EVENT;
        const bool taken = take_event(reader, &event);
        yaml_event_delete(&event);
        if (!taken) {
            return false;
        }
    }
    return true;
}

static bool read_yaml(const fp_input *source, ros_settings *settings, fp_message *message) {
    if (source->size > MAX_SIZE) {
        return fp_fail(message,
                       "%s: the file is larger than the limit of 64 KiB for a ROS map's YAML",
                       source->path);
    }
    yaml_reader reader = {.path = source->path, .message = message, .settings = settings};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return fp_fail_memory(message, source->path);
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)source->bytes, source->size);
    const bool read = read_document(&reader, &parser);
    yaml_parser_delete(&parser);
    if (read && settings->image.text[0] == '\0') {
        return fp_fail(message, "%s: not a ROS map: it has no \"image\"", source->path);
    }
    return read && (settings->free_thresh <= settings->occupied_thresh ||
                    fp_fail(message, "%s: free_thresh is above occupied_thresh", source->path));
}

/* An occupancy is a percentage, or unknown. */
enum { FREE = 0, OCCUPIED = 100, UNKNOWN = 101, WHITE = 255 };

/* As Nav2's map server has it. `shade` is from 0 for black to 1. */
static uint8_t occupancy(const ros_settings *settings, double shade) {
    if (settings->mode == MODE_RAW) {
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
    return settings->mode == MODE_TRINARY
               ? UNKNOWN
               : (uint8_t)round(OCCUPIED * (chance - settings->free_thresh) / range);
}

typedef struct pixel_reader {
    uint8_t by_luminance[WHITE + 1];
    bool has_alpha;
    size_t unexplored;
} pixel_reader;

static uint8_t occupancy_of_pixel(void *context, const uint8_t rgba[4]) {
    pixel_reader *reader = context;
    if (rgba[3] != WHITE && reader->has_alpha) {
        return UNKNOWN;
    }
    const int luminance = fp_luminance(rgba);
    reader->unexplored += luminance == FP_UNEXPLORED_GREY && rgba[0] == rgba[1];
    return reader->by_luminance[luminance];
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

static bool read_picture(fp_builder *builder, const fp_input *picture,
                         const ros_settings *settings) {
    pixel_reader reader = {.has_alpha = settings->mode != MODE_RAW};
    for (int luminance = 0; luminance <= WHITE; luminance++) {
        reader.by_luminance[luminance] = occupancy(settings, (double)luminance / WHITE);
    }
    fp_raster raster;
    if (!fp_picture_decode(picture, occupancy_of_pixel, &reader, &raster, builder->message)) {
        return false;
    }
    if (reader.unexplored > 0 && !settings->negate &&
        reader.by_luminance[FP_UNEXPLORED_GREY] == FREE) {
        fp_builder_doubt(builder, FP_DOUBT_THRESHOLDS,
                         "%zu pixels have the grey of unexplored space, but are free, since "
                         "free_thresh is above 0.196",
                         reader.unexplored);
    }
    fp_builder_raster(builder, FP_IMPORT_ROS, &raster, label_of);
    fp_builder_whole_picture(builder, picture->path);
    free(raster.values);
    return true;
}

bool fp_import_ros_pgm(fp_builder *builder) {
    ros_settings settings = default_settings();
    return read_picture(builder, builder->source, &settings);
}

bool fp_import_ros_yaml(fp_builder *builder) {
    ros_settings settings = default_settings();
    fp_filepath path;
    if (!read_yaml(builder->source, &settings, builder->message)) {
        return false;
    }
    if (!fp_referenced_path(builder->source->path, settings.image.text, &path)) {
        return fp_builder_fail(builder, "image: %s", fp_io_error_text(FP_IO_LONG_PATH));
    }
    fp_input picture = *builder->source;
    picture.path = path.text;
    char *bytes = NULL;
    fp_message cause = {""};
    if (!fp_load_referenced_file(builder->source, path.text, "map", &bytes, &picture.size,
                                 &cause)) {
        return fp_builder_fail(builder, "image: %s", cause.text);
    }
    picture.bytes = bytes;
    const bool read = read_picture(builder, &picture, &settings);
    free(bytes);
    return read;
}
