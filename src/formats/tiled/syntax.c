/* Parses a Tiled file into a tree. XML is translated, by a table of its elements, into the tree of
 * Tiled's JSON format, with attributes left as strings. JSON is parsed after a pass that takes out
 * the lists of tile ids. Those are decoded later, in any encoding and compression. */
#include "tiled/syntax.h"

#include "json_input.h"
#include "tiled/tree.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

/* The text goes to expat in pieces, since it copies each. They are large, since it scans an
 * unfinished tag again with every piece. */
enum { PIECE_SIZE = 16 << 20 };

typedef enum element_placement {
    IN_LIST,   /* appended to the parent's list `key` */
    AS_MEMBER, /* the parent's member `key` */
    MERGED,    /* its attributes and children are the parent's */
    AS_TILE_ID /* the next cell of the parent's data */
} element_placement;

typedef enum element_content { NO_CONTENT, CELLS, VALUE } element_content;

typedef struct element_rule {
    const char *parent; /* NULL for any */
    const char *element;
    const char *key;
    const char *type; /* the member "type" that JSON has in place of the element's name */
    element_placement placement;
    element_content content;
} element_rule;

/* The first that matches applies. Other elements are skipped with all that they hold. */
static const element_rule RULES[] = {
    {"data", "tile", NULL, NULL, AS_TILE_ID, NO_CONTENT},
    {"chunk", "tile", NULL, NULL, AS_TILE_ID, NO_CONTENT},
    {"layer", "data", NULL, NULL, MERGED, CELLS},
    {"data", "chunk", "chunks", NULL, IN_LIST, CELLS},
    {"map", "tileset", "tilesets", NULL, IN_LIST, NO_CONTENT},
    {"template", "tileset", "tileset", NULL, AS_MEMBER, NO_CONTENT},
    {"template", "object", "object", NULL, AS_MEMBER, NO_CONTENT},
    {"tileset", "tile", "tiles", NULL, IN_LIST, NO_CONTENT},
    {"tile", "objectgroup", "objectgroup", NULL, AS_MEMBER, NO_CONTENT},
    {"objectgroup", "object", "objects", NULL, IN_LIST, NO_CONTENT},
    {"object", "polygon", "polygon", NULL, AS_MEMBER, NO_CONTENT},
    {"object", "polyline", "polyline", NULL, AS_MEMBER, NO_CONTENT},
    {"object", "ellipse", "ellipse", NULL, AS_MEMBER, NO_CONTENT},
    {"object", "capsule", "capsule", NULL, AS_MEMBER, NO_CONTENT},
    {"object", "point", "point", NULL, AS_MEMBER, NO_CONTENT},
    {"object", "text", "text", NULL, AS_MEMBER, NO_CONTENT},
    {"tileset", "tileoffset", "tileoffset", NULL, AS_MEMBER, NO_CONTENT},
    {NULL, "image", "image", NULL, AS_MEMBER, NO_CONTENT},
    {"property", "properties", "value", NULL, AS_MEMBER, NO_CONTENT},
    {"properties", "property", "properties", NULL, IN_LIST, VALUE},
    {NULL, "properties", NULL, NULL, MERGED, NO_CONTENT},
    {NULL, "layer", "layers", "tilelayer", IN_LIST, NO_CONTENT},
    {NULL, "objectgroup", "layers", "objectgroup", IN_LIST, NO_CONTENT},
    {NULL, "imagelayer", "layers", "imagelayer", IN_LIST, NO_CONTENT},
    {NULL, "group", "layers", "group", IN_LIST, NO_CONTENT},
};

typedef struct xml_element {
    json_t *json; /* NULL if it is skipped */
    const char *name;
    element_content content;
    size_t text_start;
} xml_element;

typedef struct xml_translator {
    fp_tiled_node file;
    XML_Parser parser;
    size_t first_line;
    json_t *root;
    fp_tiled_buffer value;
    size_t depth;
    xml_element open[FP_MAX_JSON_DEPTH + 2];
} xml_translator;

static size_t current_line(const xml_translator *translator) {
    return XML_GetCurrentLineNumber(translator->parser) + translator->first_line - 1;
}

static void stop_if_failed(const xml_translator *translator) {
    if (fp_tiled_failed(translator->file)) {
        XML_StopParser(translator->parser, XML_FALSE);
    }
}

/* Sets a member, taking over the reference to `value`. Returns it, borrowed, or NULL when out of
 * memory. */
static json_t *set(const xml_translator *translator, json_t *object, const char *key,
                   json_t *value) {
    if (json_object_set_new_nocheck(object, key, value) != 0) {
        fp_tiled_out_of_memory(translator->file);
        return NULL;
    }
    return value;
}

static const element_rule *find_rule(const xml_element *parent, const char *name) {
    for (size_t i = 0; parent->json && i < sizeof RULES / sizeof RULES[0]; i++) {
        const element_rule *rule = &RULES[i];
        if (strcmp(rule->element, name) == 0 &&
            (!rule->parent || strcmp(rule->parent, parent->name) == 0)) {
            return rule;
        }
    }
    return NULL;
}

static json_t *place(const xml_translator *translator, json_t *parent, const element_rule *rule) {
    if (rule->placement == MERGED) {
        return parent;
    }
    if (rule->placement == AS_MEMBER) {
        return set(translator, parent, rule->key, json_object());
    }
    json_t *list = json_object_get(parent, rule->key);
    if (!json_is_array(list)) {
        list = set(translator, parent, rule->key, json_array());
    }
    json_t *item = json_object();
    if (json_array_append_new(list, item) != 0) {
        fp_tiled_out_of_memory(translator->file);
        return NULL;
    }
    return item;
}

static void add_tile_id(const xml_translator *translator, const XML_Char **attributes) {
    const char *id = "0";
    for (; *attributes; attributes += 2) {
        id = strcmp(attributes[0], "gid") == 0 ? attributes[1] : id;
    }
    fp_tiled_buffer *cells = &translator->file.reader->xml_cell_text;
    if (fp_tiled_append(translator->file, cells, id, strlen(id))) {
        fp_tiled_append(translator->file, cells, ",", 1);
    }
}

static void open_element(xml_translator *translator, const char *name,
                         const XML_Char **attributes) {
    const xml_element *parent = &translator->open[translator->depth];
    const element_rule *rule = find_rule(parent, name);
    xml_element *element = &translator->open[++translator->depth];
    *element = (xml_element){.text_start = translator->file.reader->xml_cell_text.size};
    const size_t line = current_line(translator);
    if (translator->depth > FP_MAX_JSON_DEPTH) {
        fp_tiled_fail(translator->file, "line %zu: nested deeper than the limit of %d", line,
                      FP_MAX_JSON_DEPTH);
        return;
    }
    if (rule && rule->placement == AS_TILE_ID) {
        add_tile_id(translator, attributes);
        return;
    }
    /* An element that is kept counts as three values: itself, its type and its line. */
    const size_t attribute_count = (size_t)XML_GetSpecifiedAttributeCount(translator->parser) / 2;
    if (!fp_tiled_count_values(translator->file, attribute_count + (rule ? 3 : 1))) {
        return;
    }
    const char *type = name;
    if (translator->depth == 1) {
        element->json = translator->root;
        element->name = strcmp(name, "map") == 0       ? "map"
                        : strcmp(name, "tileset") == 0 ? "tileset"
                                                       : "template";
    } else if (rule) {
        element->json = place(translator, parent->json, rule);
        element->name = rule->element;
        element->content = rule->content;
        type = rule->type;
        translator->value.size = 0;
    } else {
        return;
    }
    for (; *attributes; attributes += 2) {
        set(translator, element->json, attributes[0], json_string_nocheck(attributes[1]));
    }
    if (type) {
        set(translator, element->json, "type", json_string_nocheck(type));
    }
    if (!json_object_get(element->json, "@line")) {
        set(translator, element->json, "@line", json_integer((json_int_t)line));
    }
}

static void XMLCALL on_start(void *context, const XML_Char *name, const XML_Char **attributes) {
    xml_translator *translator = context;
    if (!fp_tiled_failed(translator->file)) {
        open_element(translator, name, attributes);
        stop_if_failed(translator);
    }
}

static void XMLCALL on_end(void *context, const XML_Char *name) {
    (void)name;
    xml_translator *translator = context;
    const fp_tiled_reader *reader = translator->file.reader;
    if (fp_tiled_failed(translator->file)) {
        return;
    }
    const xml_element *element = &translator->open[translator->depth--];
    if (element->content == CELLS) {
        set(translator, element->json, "data",
            json_pack("[II]", (json_int_t)element->text_start,
                      (json_int_t)(reader->xml_cell_text.size - element->text_start)));
    } else if (element->content == VALUE && translator->value.size > 0 &&
               !json_object_get(element->json, "value")) {
        set(translator, element->json, "value", json_string_nocheck(translator->value.bytes));
    }
    stop_if_failed(translator);
}

static void XMLCALL on_text(void *context, const XML_Char *text, int size) {
    xml_translator *translator = context;
    const element_content content = translator->open[translator->depth].content;
    if (content != NO_CONTENT) {
        fp_tiled_buffer *cells = &translator->file.reader->xml_cell_text;
        fp_tiled_append(translator->file, content == CELLS ? cells : &translator->value, text,
                        (size_t)size);
        stop_if_failed(translator);
    }
}

/* Old maps name a DTD by its address, which expat never loads. */
static void XMLCALL on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    const xml_translator *translator = context;
    if (has_declarations) {
        fp_tiled_fail(translator->file,
                      "line %zu: a DOCTYPE may not declare XML entities, or anything else",
                      current_line(translator));
        stop_if_failed(translator);
    }
}

static void translate(xml_translator *translator, fp_tiled_text text) {
    XML_Parser parser = translator->parser;
    XML_SetUserData(parser, translator);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    size_t done = 0;
    do {
        const size_t size = text.size - done < PIECE_SIZE ? text.size - done : PIECE_SIZE;
        if (XML_Parse(parser, text.bytes + done, (int)size, done + size == text.size) !=
            XML_STATUS_OK) {
            fp_tiled_fail(translator->file, "line %zu: not valid XML: %s", current_line(translator),
                          XML_ErrorString(XML_GetErrorCode(parser)));
            return;
        }
        done += size;
    } while (done < text.size);
}

/* expat takes no blank line before the declaration. Returns the number of the line after them. */
static size_t skip_blank_lines(fp_tiled_text *text) {
    const size_t blanks = strspn(text->bytes, " \t\r\n");
    size_t line = 1;
    for (size_t i = 0; i < blanks; i++) {
        line += text->bytes[i] == '\n';
    }
    *text = (fp_tiled_text){text->bytes + blanks, text->size - blanks};
    return line;
}

json_t *fp_tiled_parse_xml(fp_tiled_node file, fp_tiled_text text) {
    const size_t first_line = skip_blank_lines(&text);
    xml_translator translator = {.file = file,
                                 .parser = XML_ParserCreate(NULL),
                                 .first_line = first_line,
                                 .root = json_object()};
    if (translator.parser && translator.root) {
        translate(&translator, text);
    } else {
        fp_tiled_out_of_memory(file);
    }
    XML_ParserFree(translator.parser);
    free(translator.value.bytes);
    if (fp_tiled_failed(file)) {
        json_decref(translator.root);
        return NULL;
    }
    return translator.root;
}

typedef struct json_condenser {
    fp_tiled_node file;
    fp_tiled_text text;
    fp_tiled_buffer out;
    size_t copied; /* how much of the text `out` stands for */
} json_condenser;

/* Puts [offset, length] in place of the list that opens at `open`, and keeps its line breaks so
 * that later errors name the right line. Returns the index of the last byte used. */
static size_t replace_list(json_condenser *condenser, size_t open) {
    const char *bytes = condenser->text.bytes;
    const size_t length = strcspn(bytes + open + 1, "[]{}\"");
    const size_t close = open + 1 + length;
    if (bytes[close] != ']') {
        return open;
    }
    char span[48];
    const int span_size = snprintf(span, sizeof span, "[%zu,%zu", open + 1, length);
    fp_tiled_append(condenser->file, &condenser->out, bytes + condenser->copied,
                    open - condenser->copied);
    fp_tiled_append(condenser->file, &condenser->out, span, (size_t)span_size);
    for (size_t at = open; at < close; at++) {
        if (bytes[at] == '\n') {
            fp_tiled_append(condenser->file, &condenser->out, "\n", 1);
        }
    }
    condenser->copied = close;
    return close;
}

static bool condense(json_condenser *condenser) {
    const fp_tiled_text text = condenser->text;
    bool after_data_key = false;
    fp_json_scanner scanner = {.next = text.bytes};
    while (!fp_tiled_failed(condenser->file) && fp_json_scan(&scanner)) {
        if (fp_json_token_starts_value(&scanner)) {
            fp_tiled_count_values(condenser->file, 1);
        }
        if (*scanner.token == '[' && after_data_key) {
            const size_t open = (size_t)(scanner.token - text.bytes);
            scanner.next = text.bytes + replace_list(condenser, open) + 1;
        }
        after_data_key = strncmp(scanner.token, "\"data\"", 6) == 0;
    }
    return !fp_tiled_failed(condenser->file) &&
           fp_tiled_append(condenser->file, &condenser->out, text.bytes + condenser->copied,
                           text.size - condenser->copied);
}

json_t *fp_tiled_parse_json(fp_tiled_node file, fp_tiled_text text) {
    json_condenser condenser = {.file = file, .text = text};
    json_t *root = NULL;
    if (condense(&condenser)) {
        const fp_input source = {
            .path = file.file, .bytes = condenser.out.bytes, .size = condenser.out.size};
        fp_message error = {{0}};
        root = fp_json_parse(&source, &error);
        if (!root) {
            fp_tiled_fail_with(file.reader, &error);
        }
    }
    free(condenser.out.bytes);
    return root;
}

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool fp_base64_decode(const char *text, size_t text_size, uint8_t *bytes, size_t *size) {
    uint32_t bits = 0;
    int bit_count = 0;
    bool padded = false;
    *size = 0;
    for (size_t i = 0; i < text_size; i++) {
        const char *digit = memchr(ALPHABET, text[i], sizeof ALPHABET - 1);
        if (digit && !padded) {
            bits = bits << 6 | (uint32_t)(digit - ALPHABET);
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                bytes[(*size)++] = (uint8_t)(bits >> bit_count);
            }
        } else if (text[i] == '=') {
            padded = true;
        } else if (!text[i] || !strchr(" \t\r\n", text[i])) {
            return false;
        }
    }
    return true;
}

void fp_base64_write(const uint8_t *bytes, size_t size, FILE *out) {
    for (size_t i = 0; i < size; i += 3) {
        uint32_t bits = 0;
        for (size_t j = i; j < i + 3; j++) {
            bits = bits << 8 | (j < size ? bytes[j] : 0U);
        }
        for (size_t j = 0; j < 4; j++) {
            fputc(i + j <= size ? ALPHABET[bits >> (18 - 6 * j) & 63] : '=', out);
        }
    }
}

enum { ID_SIZE = 4, BATCH = 2048, ZLIB_OR_GZIP = MAX_WBITS + 32 };

typedef struct id_stream {
    fp_tiled_node block;
    size_t expected, seen;
    fp_tiled_ids_fn *receive;
    void *context;
    size_t waiting; /* bytes in `bytes` */
    uint8_t bytes[BATCH * ID_SIZE];
} id_stream;

static bool deliver(id_stream *stream, const uint32_t *ids, size_t count) {
    if (count > stream->expected - stream->seen) {
        return fp_tiled_fail(stream->block, "the data holds more than its %zu cells",
                             stream->expected);
    }
    stream->seen += count;
    stream->receive(stream->context, ids, count);
    return !fp_tiled_failed(stream->block);
}

/* Delivers the whole ids among the waiting bytes. */
static bool flush(id_stream *stream) {
    uint32_t ids[BATCH];
    const size_t count = stream->waiting / ID_SIZE;
    const uint8_t *bytes = stream->bytes;
    for (size_t i = 0; i < count; i++, bytes += ID_SIZE) {
        ids[i] = (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                 (uint32_t)bytes[3] << 24;
    }
    stream->waiting %= ID_SIZE;
    memmove(stream->bytes, bytes, stream->waiting);
    return deliver(stream, ids, count);
}

static void read_raw(id_stream *stream, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size; done += sizeof stream->bytes) {
        stream->waiting = size - done < sizeof stream->bytes ? size - done : sizeof stream->bytes;
        memcpy(stream->bytes, bytes + done, stream->waiting);
        if (!flush(stream)) {
            return;
        }
    }
}

static void read_deflate(id_stream *stream, const uint8_t *bytes, size_t size) {
    z_stream zlib = {.next_in = bytes, .avail_in = (uInt)size};
    int status = inflateInit2(&zlib, ZLIB_OR_GZIP);
    for (bool wanted = true; wanted && status == Z_OK; wanted = flush(stream)) {
        zlib.next_out = stream->bytes + stream->waiting;
        zlib.avail_out = (uInt)(sizeof stream->bytes - stream->waiting);
        status = inflate(&zlib, Z_NO_FLUSH);
        stream->waiting = sizeof stream->bytes - zlib.avail_out;
    }
    if (status != Z_STREAM_END) {
        fp_tiled_fail(stream->block, "cannot decompress the data: %s",
                      status == Z_BUF_ERROR ? "it is cut short"
                      : zlib.msg            ? zlib.msg
                                            : zError(status));
    }
    inflateEnd(&zlib);
}

static void read_zstd(id_stream *stream, const uint8_t *bytes, size_t size) {
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    if (!zstd) {
        fp_tiled_out_of_memory(stream->block);
        return;
    }
    ZSTD_inBuffer in = {bytes, size, 0};
    for (bool wanted = true; wanted;) {
        ZSTD_outBuffer out = {stream->bytes, sizeof stream->bytes, stream->waiting};
        const size_t unfinished = ZSTD_decompressStream(zstd, &out, &in);
        const bool drained = in.pos == in.size;
        if (ZSTD_isError(unfinished) || (unfinished && drained && out.pos < out.size)) {
            fp_tiled_fail(stream->block, "cannot decompress the data: %s",
                          ZSTD_isError(unfinished) ? ZSTD_getErrorName(unfinished)
                                                   : "it is cut short");
            break;
        }
        stream->waiting = out.pos;
        wanted = flush(stream) && (unfinished || !drained);
    }
    ZSTD_freeDCtx(zstd);
}

static void read_base64(id_stream *stream, fp_tiled_node layer, fp_tiled_text text) {
    static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd", NULL};
    static void (*const READERS[])(id_stream *, const uint8_t *,
                                   size_t) = {read_raw, read_deflate, read_deflate, read_zstd};
    const size_t compression = fp_tiled_choice(fp_tiled_member(layer, "compression"), COMPRESSIONS);
    uint8_t *bytes = malloc(text.size / 4 * 3 + 3);
    size_t size = 0;
    if (!bytes) {
        fp_tiled_out_of_memory(layer);
    } else if (!fp_base64_decode(text.bytes, text.size, bytes, &size)) {
        fp_tiled_fail(stream->block, "the data is not base64");
    } else if (!fp_tiled_failed(layer)) {
        READERS[compression](stream, bytes, size);
    }
    free(bytes);
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
        at++;
    }
    return at;
}

static void read_csv(id_stream *stream, fp_tiled_text text) {
    const char *end = text.bytes + text.size;
    uint32_t ids[BATCH];
    size_t count = 0;
    for (const char *at = skip_blanks(text.bytes, end); at < end;) {
        const char *first = at;
        uint64_t id = 0;
        for (; at < end && *at >= '0' && *at <= '9' && id <= UINT32_MAX; at++) {
            id = id * 10 + (uint64_t)(*at - '0');
        }
        const bool has_digits = at > first;
        at = skip_blanks(at, end);
        if (!has_digits || id > UINT32_MAX || (at < end && *at != ',')) {
            fp_tiled_fail(stream->block,
                          "cell %zu of the data: expected a tile id and a comma, found \"%.*s\"",
                          stream->seen + count + 1, end - first < 12 ? (int)(end - first) : 12,
                          first);
            return;
        }
        at = skip_blanks(at + (at < end), end);
        ids[count++] = (uint32_t)id;
        if (count == BATCH || at == end) {
            if (!deliver(stream, ids, count)) {
                return;
            }
            count = 0;
        }
    }
}

static fp_tiled_text data_text(fp_tiled_node block) {
    const json_t *data = fp_tiled_required(block, "data").value;
    if (json_is_string(data)) {
        return (fp_tiled_text){json_string_value(data), json_string_length(data)};
    }
    const fp_tiled_text all = fp_tiled_cell_text(block.reader);
    const size_t offset = (size_t)json_integer_value(json_array_get(data, 0));
    const size_t size = (size_t)json_integer_value(json_array_get(data, 1));
    if (json_array_size(data) != 2 || !json_is_integer(json_array_get(data, 0)) ||
        !json_is_integer(json_array_get(data, 1)) || offset > all.size ||
        size > all.size - offset) {
        fp_tiled_fail(block, "\"data\" must be a list of tile ids or base64 text");
        return (fp_tiled_text){"", 0};
    }
    return (fp_tiled_text){all.bytes + offset, size};
}

bool fp_tiled_has_cells(fp_tiled_node layer) {
    if (!fp_tiled_member(layer, "data").value) {
        return false;
    }
    const fp_tiled_text text = data_text(layer);
    return skip_blanks(text.bytes, text.bytes + text.size) < text.bytes + text.size;
}

bool fp_tiled_read_cells(fp_tiled_node layer, fp_tiled_node block, size_t count,
                         fp_tiled_ids_fn *receive, void *context) {
    static const char *const ENCODINGS[] = {"", "csv", "base64", NULL};
    const size_t encoding = fp_tiled_choice(fp_tiled_member(layer, "encoding"), ENCODINGS);
    const fp_tiled_text text = data_text(block);
    if (fp_tiled_failed(block)) {
        return false;
    }
    id_stream stream = {.block = block, .expected = count, .receive = receive, .context = context};
    if (strcmp(ENCODINGS[encoding], "base64") == 0) {
        read_base64(&stream, layer, text);
    } else {
        read_csv(&stream, text);
    }
    if (stream.seen < count) {
        fp_tiled_fail(block, "the data holds %zu of its %zu cells", stream.seen, count);
    } else if (stream.waiting > 0) {
        fp_tiled_fail(block, "the data holds more than its %zu cells", count);
    }
    return !fp_tiled_failed(block);
}
