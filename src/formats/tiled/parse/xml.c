#include "tiled/parse/xml.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

/* expat copies each piece, and scans an unfinished tag again with the next. */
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

/* Takes the reference, and gives it back borrowed, or NULL. */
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
    /* An element that is kept gains a type and a line. */
    const size_t attribute_count = (size_t)XML_GetSpecifiedAttributeCount(translator->parser) / 2;
    if (!fp_tiled_admit(translator->file, attribute_count + (rule ? 3 : 1))) {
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
