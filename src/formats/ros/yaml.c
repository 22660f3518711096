#include "ros/yaml.h"

#include <level/message.h>
#include <level/words.h>
#include <platform/strings.h>
#include <stdio.h>
#include <string.h>
#include <yaml.h>

/* A real one is six lines, and libyaml takes quadratic time over a long list of %TAG lines.
 * Aliases are never expanded. */
enum { MAX_SIZE = 1 << 16, MAX_DEPTH = 100 };

typedef struct yaml_reader {
    const char *path;
    fp_message *message;
    fp_ros_settings *settings;
    size_t depth;
    bool has_key; /* the next item of the outermost mapping is the value of `key` */
    char key[32];
    size_t line;
} yaml_reader;

fp_ros_settings fp_ros_default_settings(void) {
    return (fp_ros_settings){.occupied_thresh = 0.65, .free_thresh = 0.196};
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
    fp_ros_settings *settings = reader->settings;
    if (strcmp(reader->key, "image") == 0) {
        settings->image = fp_path_of(value);
        return settings->image.text[0] != '\0' || refuse(reader, "the path of a picture", value);
    }
    if (strcmp(reader->key, "mode") == 0) {
        const size_t mode = find_word(value, MODES, 3);
        settings->mode = mode < 3 ? (fp_ros_mode)mode : FP_ROS_TRINARY;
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

bool fp_ros_read_yaml(const fp_source *source, fp_ros_settings *settings, fp_message *message) {
    if (source->size > MAX_SIZE) {
        return fp_fail(message,
                       "%s: the file is larger than the limit of 64 KiB for a ROS map's YAML",
                       source->path);
    }
    *settings = fp_ros_default_settings();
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
