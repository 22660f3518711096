/* A reader's files, limits and messages. */
#include "tiled/parse/tree.h"

#include "common/linked_path.h"
#include "tiled/parse/json.h"
#include "tiled/parse/xml.h"

#include <formats/loading.h>
#include <level/message.h>
#include <platform/files.h>
#include <platform/paths.h>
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

fp_tiled_node fp_tiled_file(fp_tiled_reader *reader, const char *path) {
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

bool fp_tiled_admit(fp_tiled_node node, size_t values) {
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
    *reader = (fp_tiled_reader){.builder = builder, .linked = json_object()};
    fp_tiled_node map = fp_tiled_file(reader, builder->source->path);
    if (!reader->linked) {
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
    json_decref(map.reader->linked);
    free(map.reader->xml_cell_text.bytes);
}

fp_tiled_text fp_tiled_cell_text(const fp_tiled_reader *reader) {
    const fp_tiled_buffer *xml = &reader->xml_cell_text;
    return reader->json_text.bytes ? reader->json_text
                                   : (fp_tiled_text){xml->bytes ? xml->bytes : "", xml->size};
}

static fp_tiled_syntax syntax_of(const char *path) {
    const bool is_json = fp_path_has_extension(path, ".tsj") ||
                         fp_path_has_extension(path, ".tj") || fp_path_has_extension(path, ".json");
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
    if (!fp_source_list_file(reader->builder->source, path, kind, &stamp)) {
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
    reader->linked_bytes += stamp.size;
    if (reader->linked_bytes > FP_MAX_FILE_SIZE) {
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
    json_t *root = parse(fp_tiled_file(reader, path), text, syntax_of(path), kind);
    free(bytes);
    return root;
}

fp_tiled_node fp_tiled_follow(fp_tiled_node from, const char *key, const char *kind) {
    fp_tiled_reader *reader = from.reader;
    fp_tiled_node root = {.reader = reader, .file = from.file, .kind = kind};
    const char *source = json_string_value(json_object_get(from.json, key));
    if (!source || reader->builder->failed) {
        return root;
    }
    fp_path path;
    if (!fp_linked_path(from.file, source, &path)) {
        fp_tiled_fail(from, "cannot open the %s %.200s: %s", kind, source,
                      fp_io_error_text(FP_IO_LONG_PATH));
        return root;
    }
    if (!json_object_get(reader->linked, path.text) &&
        json_object_set_new_nocheck(reader->linked, path.text, load(from, path.text, kind)) != 0) {
        fp_tiled_out_of_memory(from);
    }
    void *entry = json_object_iter_at(reader->linked, path.text);
    if (json_is_object(json_object_iter_value(entry))) {
        root.json = json_object_iter_value(entry);
        root.file = json_object_iter_key(entry);
    }
    return root;
}
