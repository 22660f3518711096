/* The files of one Tiled map, the limits on them, messages that name a place in them, and typed
 * access to their values. */
#include "tiled/tree.h"

#include "input.h"
#include "tiled/syntax.h"

#include <formats/loading.h>
#include <level/message.h>
#include <math.h>
#include <platform/files.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

fp_message fp_tiled_place_text(fp_tiled_node node) {
    fp_message place = {""};
    const json_int_t line = json_integer_value(json_object_get(node.json, "@line"));
    fp_message_add(&place, "%s: ", node.file);
    if (line > 0) {
        fp_message_add(&place, "line %" JSON_INTEGER_FORMAT ": ", line);
    }
    if (node.name) {
        fp_message_add(&place, "%s \"%.80s\": ", node.kind, node.name);
    } else if (node.kind) {
        fp_message_add(&place, "%s: ", node.kind);
    }
    return place;
}

FP_PRINTF(2, 0)
static void report(fp_tiled_node node, const char *format, va_list arguments) {
    fp_message_add(node.reader->builder->message, "%s", fp_tiled_place_text(node).text);
    fp_message_add_list(node.reader->builder->message, format, arguments);
}

bool fp_tiled_fail(fp_tiled_node node, const char *format, ...) {
    if (!fp_tiled_failed(node)) {
        node.reader->builder->failed = true;
        node.reader->builder->message->text[0] = '\0';
        va_list arguments;
        va_start(arguments, format);
        report(node, format, arguments);
        va_end(arguments);
    }
    return false;
}

/* The root of a file, for an error that has no nearer place. */
static fp_tiled_node file_node(fp_tiled_reader *reader, const char *path) {
    return (fp_tiled_node){.reader = reader, .file = path};
}

bool fp_tiled_out_of_memory(fp_tiled_node node) {
    return fp_builder_out_of_memory(node.reader->builder);
}

bool fp_tiled_fail_with(fp_tiled_reader *reader, const fp_message *error) {
    if (!reader->builder->failed) {
        reader->builder->failed = true;
        *reader->builder->message = *error;
    }
    return false;
}

void fp_tiled_warn(fp_tiled_node node, const char *format, ...) {
    const size_t used = strlen(node.reader->builder->message->text);
    /* Half of the message is left for the warning that nothing is a wall. */
    if (!fp_tiled_failed(node) && used < FP_MESSAGE_SIZE / 2) {
        fp_message_add(node.reader->builder->message, "%s", used > 0 ? "; " : "");
        va_list arguments;
        va_start(arguments, format);
        report(node, format, arguments);
        va_end(arguments);
    }
}

bool fp_tiled_count_values(fp_tiled_node node, size_t values) {
    node.reader->value_count += values;
    return node.reader->value_count <= FP_MAX_JSON_VALUES ||
           fp_tiled_fail(node, "past the limit of %d values besides the cells", FP_MAX_JSON_VALUES);
}

bool fp_tiled_append(fp_tiled_node file, fp_tiled_buffer *buffer, const char *bytes, size_t size) {
    if (buffer->size + size >= buffer->capacity) {
        const size_t capacity = (buffer->size + size) / 4 * 5 + 4096;
        char *grown = realloc(buffer->bytes, capacity);
        if (!grown) {
            return fp_tiled_out_of_memory(file);
        }
        buffer->bytes = grown;
        buffer->capacity = capacity;
    }
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
    return true;
}

static json_t *parse(fp_tiled_node file, fp_tiled_text text, fp_tiled_syntax syntax,
                     const char *kind) {
    json_t *root =
        syntax == FP_TILED_XML ? fp_tiled_parse_xml(file, text) : fp_tiled_parse_json(file, text);
    const char *type = json_string_value(json_object_get(root, "type"));
    if (root && (!json_is_object(root) || (type && strcmp(type, kind) != 0))) {
        fp_tiled_fail(file, "expected a Tiled %s, found \"%.40s\"", kind,
                      type ? type : "no JSON object");
        json_decref(root);
        return NULL;
    }
    return root;
}

fp_tiled_node fp_tiled_open(fp_tiled_reader *reader, fp_builder *builder, fp_tiled_syntax syntax) {
    const fp_tiled_text text = {builder->source->bytes, builder->source->size};
    *reader = (fp_tiled_reader){.builder = builder, .referenced = json_object()};
    fp_tiled_node map = file_node(reader, builder->source->path);
    if (!reader->referenced) {
        fp_tiled_out_of_memory(map);
        return map;
    }
    map.json = parse(map, text, syntax, "map");
    if (syntax == FP_TILED_JSON) {
        reader->json_text = text;
    }
    return map;
}

void fp_tiled_close(fp_tiled_node map) {
    json_decref(map.json);
    json_decref(map.reader->referenced);
    free(map.reader->xml_cell_text.bytes);
}

fp_tiled_text fp_tiled_cell_text(const fp_tiled_reader *reader) {
    const fp_tiled_buffer *xml = &reader->xml_cell_text;
    return reader->json_text.bytes ? reader->json_text
                                   : (fp_tiled_text){xml->bytes ? xml->bytes : "", xml->size};
}

static fp_tiled_syntax syntax_of(const char *path) {
    const bool is_json = fp_filepath_has_extension(path, ".tsj") ||
                         fp_filepath_has_extension(path, ".tj") ||
                         fp_filepath_has_extension(path, ".json");
    return is_json ? FP_TILED_JSON : FP_TILED_XML;
}

/* Gives a new reference: the tree, JSON null for a file that may be missing, or NULL. */
static json_t *load(fp_tiled_node from, const char *path, const char *kind) {
    fp_tiled_reader *reader = from.reader;
    fp_file_stamp stamp;
    const fp_io_error error = fp_file_inspect(path, &stamp);
    const char *obstacle = error != FP_IO_OK               ? fp_io_error_text(error)
                           : stamp.kind != FP_FILE_REGULAR ? "it is not a file"
                                                           : NULL;
    if (!fp_input_list_file(reader->builder->source, path, kind, &stamp)) {
        fp_tiled_out_of_memory(from);
        return NULL;
    }
    /* A tileset or a template that is missing may be what says where the walls are. */
    fp_import *import = reader->builder->import;
    if (obstacle && !import->incomplete) {
        fp_message cause = fp_tiled_place_text(from);
        fp_message_add(&cause, "cannot open the %s %s: %s", kind, path, obstacle);
        import->incomplete = fp_builder_text(reader->builder, cause.text);
    }
    if (obstacle) {
        fp_tiled_warn(from, "went without the %s %s: %s", kind, path, obstacle);
        return json_null();
    }
    reader->referenced_bytes += stamp.size;
    if (reader->referenced_bytes > FP_MAX_FILE_SIZE) {
        fp_tiled_fail(from, "with %s, tilesets and templates pass the limit of %zu MiB", path,
                      FP_MAX_FILE_SIZE >> 20);
        return NULL;
    }
    char *bytes = NULL;
    fp_tiled_text text = {0};
    fp_message cause = {{0}};
    if (!fp_load_file(path, &bytes, &text.size, &cause)) {
        fp_tiled_fail(from, "%s", cause.text);
        return NULL;
    }
    text.bytes = bytes;
    json_t *root = parse(file_node(reader, path), text, syntax_of(path), kind);
    free(bytes);
    return root;
}

fp_tiled_node fp_tiled_open_reference(fp_tiled_node from, const char *key, const char *kind) {
    fp_tiled_reader *reader = from.reader;
    fp_tiled_node root = {.reader = reader, .file = from.file, .kind = kind};
    const char *source = json_string_value(json_object_get(from.json, key));
    if (!source || reader->builder->failed) {
        return root;
    }
    fp_filepath path;
    if (!fp_referenced_path(from.file, source, &path)) {
        fp_tiled_fail(from, "cannot open the %s %.200s: %s", kind, source,
                      fp_io_error_text(FP_IO_LONG_PATH));
        return root;
    }
    if (!json_object_get(reader->referenced, path.text) &&
        json_object_set_new_nocheck(reader->referenced, path.text, load(from, path.text, kind)) !=
            0) {
        fp_tiled_out_of_memory(from);
    }
    void *entry = json_object_iter_at(reader->referenced, path.text);
    if (json_is_object(json_object_iter_value(entry))) {
        root.json = json_object_iter_value(entry);
        root.file = json_object_iter_key(entry);
    }
    return root;
}

#define MAX_PIXELS 1e12
#define MAX_HINT 1e6

fp_tiled_node fp_tiled_child(fp_tiled_node parent, json_t *json, const char *kind) {
    fp_tiled_node child = {
        parent.reader, json, parent.file, kind, json_string_value(json_object_get(json, "name")),
        NULL};
    if (json && !json_is_object(json)) {
        fp_tiled_fail(parent, "each %s must be a JSON object", kind);
        child.json = NULL;
    }
    return child;
}

bool fp_tiled_is_named(fp_tiled_node node, const char *name) {
    const size_t length = strlen(name);
    if (!node.name) {
        return false;
    }
    const char *own = node.name + strspn(node.name, " ");
    return fp_compare_caseless_n(own, name, length) == 0 &&
           !own[length + strspn(own + length, " ")];
}

json_t *fp_tiled_list(fp_tiled_node node, const char *key) {
    json_t *list = json_object_get(node.json, key);
    if (list && !json_is_array(list) && !json_is_null(list)) {
        fp_tiled_fail(node, "\"%s\" must be a list", key);
    }
    return json_is_array(list) ? list : NULL;
}

fp_tiled_field fp_tiled_member(fp_tiled_node node, const char *key) {
    const json_t *value = json_object_get(node.json, key);
    return (fp_tiled_field){node, key, json_is_null(value) ? NULL : value};
}

fp_tiled_field fp_tiled_required(fp_tiled_node node, const char *key) {
    const fp_tiled_field field = fp_tiled_member(node, key);
    if (!field.value) {
        fp_tiled_fail(node, "\"%s\" is missing", key);
    }
    return field;
}

static fp_tiled_field find_property(fp_tiled_node node, json_t *properties, const char *name) {
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const char *key = json_string_value(json_object_get(property, "name"));
        if (key && fp_compare_caseless(key, name) == 0) {
            return (fp_tiled_field){node, name, json_object_get(property, "value")};
        }
    }
    /* Before Tiled 1.2, JSON had an object in place of the list. */
    for (void *entry = json_object_iter(properties); entry;
         entry = json_object_iter_next(properties, entry)) {
        if (fp_compare_caseless(json_object_iter_key(entry), name) == 0) {
            return (fp_tiled_field){node, name, json_object_iter_value(entry)};
        }
    }
    return (fp_tiled_field){node, name, NULL};
}

fp_tiled_field fp_tiled_property(fp_tiled_node node, const char *name) {
    const fp_tiled_field own = find_property(node, json_object_get(node.json, "properties"), name);
    json_t *inherited = json_object_get(node.defaults, "properties");
    /* A template's properties are searched again for each object, so a long list counts against the
     * limit each time. */
    return own.value || !fp_tiled_count_values(node, json_array_size(inherited) / 64)
               ? own
               : find_property(node, inherited, name);
}

/* Steps through properties, which are a list or, in old files and in classes, an object. */
typedef struct property_cursor {
    json_t *properties;
    size_t index;
    void *entry;
} property_cursor;

static property_cursor cursor_on(json_t *properties) {
    return (property_cursor){properties, 0, json_object_iter(properties)};
}

static bool next_property(property_cursor *cursor, const char **name, json_t **value) {
    if (cursor->entry != NULL) {
        *name = json_object_iter_key(cursor->entry);
        *value = json_object_iter_value(cursor->entry);
        cursor->entry = json_object_iter_next(cursor->properties, cursor->entry);
        return true;
    }
    const json_t *property = json_array_get(cursor->properties, cursor->index++);
    *name = json_string_value(json_object_get(property, "name"));
    *value = json_object_get(property, "value");
    return property != NULL;
}

void fp_tiled_visit_properties(fp_tiled_node node, void visit(void *context, fp_tiled_field field),
                               void *context) {
    json_t *own = json_object_get(node.json, "properties");
    for (int of_classes = 0; own != NULL && of_classes < 2; of_classes++) {
        property_cursor open[FP_MAX_JSON_DEPTH + 1];
        open[0] = cursor_on(own);
        for (size_t depth = 1; depth > 0;) {
            const char *name = NULL;
            json_t *value = NULL;
            if (!next_property(&open[depth - 1], &name, &value)) {
                depth--;
                continue;
            }
            if (name != NULL && value != NULL && (depth > 1) == of_classes) {
                visit(context, (fp_tiled_field){node, name, value});
            }
            if (of_classes && json_is_object(value) && depth <= FP_MAX_JSON_DEPTH) {
                /* XML has the members in a list. */
                json_t *list = json_object_get(value, "properties");
                open[depth++] = cursor_on(json_is_array(list) ? list : value);
            }
        }
    }
}

const char *fp_tiled_string(fp_tiled_field field, const char *fallback) {
    if (field.value && !json_is_string(field.value)) {
        fp_tiled_fail(field.owner, "\"%s\" must be text", field.key);
    }
    return json_is_string(field.value) ? json_string_value(field.value) : fallback;
}

double fp_tiled_number(fp_tiled_field field, double least, double most, double fallback) {
    if (!field.value) {
        return fallback;
    }
    double number = json_number_value(field.value);
    const char *text = json_string_value(field.value);
    if (text ? !fp_number_parse(text, &number) : !json_is_number(field.value)) {
        fp_tiled_fail(field.owner, "\"%s\" must be a number such as 2 or 1.5, not \"%.40s\"",
                      field.key, text ? text : "a value of another type");
        return fallback;
    }
    if (number < least || number > most) {
        fp_tiled_fail(field.owner, "\"%s\" is %s; it must be from %s to %s", field.key,
                      fp_number_format(number, 15).text, fp_number_format(least, 15).text,
                      fp_number_format(most, 15).text);
        return fallback;
    }
    return number;
}

int64_t fp_tiled_integer(fp_tiled_field field, int64_t least, int64_t most, int64_t fallback) {
    const double number = fp_tiled_number(field, (double)least, (double)most, (double)fallback);
    if (number != floor(number)) {
        fp_tiled_fail(field.owner, "\"%s\" must be a whole number", field.key);
    }
    return (int64_t)number;
}

double fp_tiled_pixels(fp_tiled_field field) {
    return fp_tiled_number(field, -MAX_PIXELS, MAX_PIXELS, 0);
}

static void fail_unknown(fp_tiled_field field) {
    fp_tiled_fail(field.owner, "unknown %s \"%.40s\"", field.key, fp_tiled_string(field, ""));
}

int fp_tiled_word(fp_tiled_field field, fp_vocabulary vocabulary, int fallback) {
    const int value =
        field.value ? fp_word_value(vocabulary, fp_tiled_string(field, "")) : fallback;
    if (value < 0) {
        fail_unknown(field);
    }
    return value < 0 ? fallback : value;
}

size_t fp_tiled_choice(fp_tiled_field field, const char *const *words) {
    const char *word = fp_tiled_string(field, words[0]);
    for (size_t i = 0; words[i]; i++) {
        if (fp_compare_caseless(word, words[i]) == 0) {
            return i;
        }
    }
    fail_unknown(field);
    return 0;
}

bool fp_tiled_is_true(fp_tiled_field field) {
    const char *text = json_string_value(field.value);
    return text ? fp_compare_caseless(text, "true") == 0 || strcmp(text, "1") == 0
                : json_is_true(field.value) || json_number_value(field.value) == 1;
}

bool fp_tiled_is_flag(const json_t *value) {
    const char *text = json_string_value(value);
    return fp_tiled_is_true((fp_tiled_field){.value = value}) || json_is_false(value) ||
           (text && fp_compare_caseless(text, "false") == 0);
}

bool fp_tiled_is_visible(fp_tiled_field field) {
    return !field.value || fp_tiled_is_true(field);
}

double fp_tiled_art_number(fp_tiled_node node, const char *key, double fallback) {
    const json_t *value = json_object_get(node.json, key);
    double number = json_number_value(value);
    const bool is_number = json_is_string(value)
                               ? fp_number_parse(json_string_value(value), &number)
                               : json_is_number(value);
    return is_number && fabs(number) <= MAX_HINT ? number : fallback;
}
