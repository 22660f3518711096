/* Parses Godot's text files in place, and finds the files and resources that they name. */
#include "godot/files.h"

#include <level/message.h>
#include <math.h>
#include <platform/strings.h>
#include <stdio.h>
#include <string.h>

enum { MAX_FILES = 10000, MAX_ENTRIES = 4000000, MAX_WORK_MIB = 1024, KEY_SIZE = 512 };

/* What one look-up counts as, besides the bytes of its value. */
enum { LOOK_UP_WORK = 64 };

static const char BLANKS[] = " \t\r\n";

bool fp_godot_spend(fp_godot_project *project, size_t bytes) {
    project->work += (int64_t)bytes;
    if (project->work > (int64_t)MAX_WORK_MIB << 20) {
        fp_builder_fail(
            project->builder,
            "with its instances and shapes written out, the scene is past the limit of %d MiB",
            MAX_WORK_MIB);
    }
    return !project->builder->failed;
}

void fp_godot_leave_out(fp_godot_project *project, const char *format, ...) {
    fp_message_add(&project->left_out, "%s", project->left_out.text[0] != '\0' ? "; " : "");
    va_list arguments;
    va_start(arguments, format);
    fp_message_add_list(&project->left_out, format, arguments);
    va_end(arguments);
}

static bool fail_at(const fp_godot_file *file, uint32_t line, const char *cause) {
    fp_godot_project *project = file->project;
    const bool is_scene = file == project->files[0];
    return fp_builder_fail(project->builder, "%s%sline %u: %s", is_scene ? "" : file->path,
                           is_scene ? "" : ": ", (unsigned)line, cause);
}

bool fp_godot_fail(fp_godot_value value, const char *format, ...) {
    fp_message cause = {""};
    fp_message_add(&cause, "%.80s: ", value.entry->key);
    va_list arguments;
    va_start(arguments, format);
    fp_message_add_list(&cause, format, arguments);
    va_end(arguments);
    return fail_at(value.file, value.entry->line, cause.text);
}

typedef struct parser {
    fp_godot_file *file;
    char *at;
    uint32_t line;
} parser;

static void skip(parser *reader, const char *characters) {
    for (; *reader->at != '\0' && strchr(characters, *reader->at) != NULL; reader->at++) {
        reader->line += *reader->at == '\n';
    }
}

/* Ends the text before this character, steps over it, and returns it. */
static char cut(parser *reader) {
    const char last = *reader->at;
    *reader->at = '\0';
    reader->at += last != '\0';
    reader->line += last == '\n';
    return last;
}

/* Moves to the first of `ends` that is outside brackets and strings, or to the end of the text.
 * False if a bracket or a string is still open there. */
static bool skip_value(parser *reader, const char *ends) {
    size_t depth = 0;
    bool is_quoted = false;
    for (; *reader->at != '\0'; reader->at++) {
        const char next = *reader->at;
        if (is_quoted) {
            reader->at += next == '\\' && reader->at[1] != '\0';
            is_quoted = next != '"';
        } else if (depth == 0 && strchr(ends, next) != NULL) {
            break;
        } else {
            is_quoted = next == '"';
            depth += next == '(' || next == '[' || next == '{';
            depth -= depth > 0 && (next == ')' || next == ']' || next == '}');
        }
        reader->line += *reader->at == '\n';
    }
    return depth == 0 && !is_quoted;
}

/* Takes the blanks off the end, and the quotes and escapes off a string. */
static void tidy_text(char *text) {
    size_t length = strlen(text);
    while (length > 0 && strchr(BLANKS, text[length - 1]) != NULL) {
        text[--length] = '\0';
    }
    const char *from = text + (text[0] == '&');
    if (*from == '"') {
        for (from++; *from != '"' && *from != '\0'; from++) {
            from += from[0] == '\\' && from[1] != '\0';
            *text++ = *from;
        }
        *text = '\0';
    }
}

static bool has_room(const parser *reader) {
    return ++reader->file->project->entry_count <= MAX_ENTRIES ||
           fp_builder_fail(reader->file->project->builder,
                           "the scene's files are past the limit of %d sections and values",
                           MAX_ENTRIES);
}

/* Reads `key = value`, and sets `*end` to the one of `ends` that came after it. */
static bool parse_entry(parser *reader, const char *ends, char *end) {
    fp_godot_file *file = reader->file;
    const uint32_t line = reader->line;
    char *key = reader->at;
    if (!skip_value(reader, "=\n") || cut(reader) != '=') {
        return fail_at(file, line, "expected a key, \"=\" and a value");
    }
    if (strlen(key) >= KEY_SIZE) {
        return fail_at(file, line, "this key is far too long");
    }
    skip(reader, " \t");
    char *value = reader->at;
    if (!skip_value(reader, ends)) {
        return fail_at(file, line, "a bracket or a quote in this value is never closed");
    }
    *end = cut(reader);
    tidy_text(key);
    tidy_text(value);
    fp_godot_entry *entries = fp_with_room(file->entries, file->entry_count, sizeof *entries);
    if (entries == NULL) {
        return fp_builder_out_of_memory(file->project->builder);
    }
    file->entries = entries;
    entries[file->entry_count++] = (fp_godot_entry){key, value, (uint32_t)strlen(value), line};
    return has_room(reader);
}

static bool parse_header(parser *reader) {
    static const char ENDS[] = " \t\r\n]";
    fp_godot_file *file = reader->file;
    fp_godot_section *sections =
        fp_with_room(file->sections, file->section_count, sizeof *sections);
    if (sections == NULL) {
        return fp_builder_out_of_memory(file->project->builder);
    }
    file->sections = sections;
    fp_godot_section *section = &sections[file->section_count++];
    *section = (fp_godot_section){.file = file, .kind = ++reader->at, .line = reader->line};
    reader->at += strcspn(reader->at, ENDS);
    for (char end = cut(reader); end != ']';) {
        skip(reader, BLANKS);
        if (*reader->at == '\0') {
            return fail_at(file, section->line, "this section's header has no \"]\"");
        }
        if (*reader->at == ']') {
            end = cut(reader);
        } else if (parse_entry(reader, ENDS, &end)) {
            section->attributes.count++;
        } else {
            return false;
        }
    }
    return has_room(reader);
}

/* Of two with one key the later comes first, since it is the one that counts. */
static int compare_entries(const void *first, const void *second) {
    const char *a = ((const fp_godot_entry *)first)->key;
    const char *b = ((const fp_godot_entry *)second)->key;
    const int order = strcmp(a, b);
    return order != 0 ? order : (a < b) - (a > b);
}

static void take_entries(fp_godot_file *file, size_t *taken, fp_godot_entries *entries) {
    if (entries->count > 0) {
        qsort(file->entries + *taken, entries->count, sizeof *file->entries, compare_entries);
        entries->items = file->entries + *taken;
        *taken += entries->count;
    }
}

static bool index_sections(fp_godot_file *file) {
    file->inner = json_object();
    file->outer = json_object();
    bool has_memory = file->inner != NULL && file->outer != NULL;
    size_t taken = 0;
    for (size_t i = 0; i < file->section_count && has_memory; i++) {
        fp_godot_section *section = &file->sections[i];
        take_entries(file, &taken, &section->attributes);
        take_entries(file, &taken, &section->properties);
        json_t *index = strcmp(section->kind, "sub_resource") == 0   ? file->inner
                        : strcmp(section->kind, "ext_resource") == 0 ? file->outer
                                                                     : NULL;
        const char *id = fp_godot_text(fp_godot_attribute(section, "id"), "");
        has_memory = index == NULL ||
                     json_object_set_new_nocheck(index, id, json_integer((json_int_t)i)) == 0;
        file->resource = strcmp(section->kind, "resource") == 0 ? section : file->resource;
    }
    if (!has_memory) {
        return fp_builder_out_of_memory(file->project->builder);
    }
    const fp_godot_value format = fp_godot_attribute(file->sections, "format");
    file->format = (int32_t)fp_godot_number(format, 2);
    return file->format >= 2 ||
           fp_godot_fail(format, "this file is from Godot 2; save it in Godot 3 or 4");
}

static bool parse(fp_godot_file *file, size_t size) {
    parser reader = {file, file->text, 1};
    if (strlen(file->text) < size) {
        return fail_at(file, 1, "the file has a zero byte, as a binary one does; save it as text");
    }
    skip(&reader, "\xEF\xBB\xBF");
    for (skip(&reader, BLANKS); *reader.at != '\0'; skip(&reader, BLANKS)) {
        char end = '\0';
        if (*reader.at == ';') {
            reader.at += strcspn(reader.at, "\n");
        } else if (file->section_count == 0 && strncmp(reader.at, "[gd_", strlen("[gd_")) != 0) {
            break;
        } else if (strncmp(reader.at, "<<<<<<<", strlen("<<<<<<<")) == 0) {
            return fail_at(file, reader.line, "a merge conflict is unresolved");
        } else if (*reader.at == '[') {
            if (!parse_header(&reader)) {
                return false;
            }
        } else if (parse_entry(&reader, "\n", &end)) {
            file->sections[file->section_count - 1].properties.count++;
        } else {
            return false;
        }
    }
    return file->section_count > 0
               ? index_sections(file)
               : fail_at(file, reader.line, "a Godot file starts with [gd_scene or [gd_resource");
}

static fp_godot_file *add_file(fp_godot_project *project, const char *path) {
    fp_builder *builder = project->builder;
    if (project->file_count == MAX_FILES) {
        fp_builder_fail(builder, "the scene is past the limit of %d files", MAX_FILES);
        return NULL;
    }
    fp_godot_file **files =
        fp_with_room(project->files, project->file_count, sizeof(fp_godot_file *));
    project->files = files ? files : project->files;
    fp_godot_file *file = files ? calloc(1, sizeof *file) : NULL;
    if (file == NULL) {
        fp_builder_out_of_memory(builder);
        return NULL;
    }
    *file = (fp_godot_file){.project = project, .path = fp_builder_text(builder, path)};
    files[project->file_count++] = file;
    return file;
}

/* The nearest file of this name in the scene's folder or one above it; or empty. */
static fp_filepath find_above(const char *scene, const char *name) {
    fp_filepath path = {""};
    if (fp_filepath_beside(scene, name, &path) && fp_file_exists(path.text)) {
        return path;
    }
    fp_filepath folder = fp_whole_path(scene);
    for (char *slash = strrchr(folder.text, '/'); slash; slash = strrchr(folder.text, '/')) {
        if (fp_filepath_beside(folder.text, name, &path) && fp_file_exists(path.text)) {
            return path;
        }
        *slash = '\0';
    }
    return (fp_filepath){""};
}

const fp_godot_file *fp_godot_open(fp_godot_project *project, fp_builder *builder) {
    const fp_input *input = builder->source;
    *project = (fp_godot_project){.builder = builder,
                                  .settings = find_above(input->path, "project.godot"),
                                  .by_name = json_object(),
                                  .size = input->size};
    fp_godot_file *file = add_file(project, input->path);
    if (file == NULL || project->by_name == NULL || !(file->text = malloc(input->size + 1))) {
        fp_builder_out_of_memory(builder);
        return NULL;
    }
    memcpy(file->text, input->bytes, input->size + 1);
    return parse(file, input->size) ? file : NULL;
}

void fp_godot_close(fp_godot_project *project) {
    for (size_t i = 0; i < project->file_count; i++) {
        fp_godot_file *file = project->files[i];
        json_decref(file->inner);
        json_decref(file->outer);
        free(file->sections);
        free(file->entries);
        free(file->text);
        free(file);
    }
    free(project->files);
    json_decref(project->by_name);
}

/* How many entries have a key whose first `length` bytes come before `key`, or also equal it. */
static size_t count_before(fp_godot_entries entries, const char *key, size_t length,
                           bool or_equal) {
    size_t low = 0;
    for (size_t high = entries.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int order = strncmp(entries.items[middle].key, key, length);
        if (order < 0 || (or_equal && order == 0)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

fp_godot_value fp_godot_value_of(const fp_godot_section *section, const fp_godot_entry *entry) {
    return fp_godot_spend(section->file->project, entry->length)
               ? (fp_godot_value){section->file, entry, entry->value}
               : (fp_godot_value){0};
}

static fp_godot_value find(const fp_godot_section *section, fp_godot_entries entries,
                           const char *key) {
    const size_t index = count_before(entries, key, SIZE_MAX / 2, false);
    return fp_godot_spend(section->file->project, LOOK_UP_WORK) && index < entries.count &&
                   strcmp(entries.items[index].key, key) == 0
               ? fp_godot_value_of(section, &entries.items[index])
               : (fp_godot_value){0};
}

fp_godot_value fp_godot_property(const fp_godot_section *section, const char *format, ...) {
    if (section == NULL) {
        return (fp_godot_value){0};
    }
    char key[KEY_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(key, sizeof key, format, arguments);
    va_end(arguments);
    return find(section, section->properties, key);
}

fp_godot_value fp_godot_attribute(const fp_godot_section *section, const char *key) {
    return section ? find(section, section->attributes, key) : (fp_godot_value){0};
}

fp_godot_entries fp_godot_properties_from(const fp_godot_section *section, const char *prefix) {
    if (section == NULL) {
        return (fp_godot_entries){0};
    }
    const size_t first = count_before(section->properties, prefix, strlen(prefix), false);
    const size_t count = count_before(section->properties, prefix, strlen(prefix), true) - first;
    return count > 0 && fp_godot_spend(section->file->project, count * LOOK_UP_WORK)
               ? (fp_godot_entries){section->properties.items + first, count}
               : (fp_godot_entries){0};
}

const char *fp_godot_text(fp_godot_value value, const char *otherwise) {
    return value.text ? value.text : otherwise;
}

bool fp_godot_boolean(fp_godot_value value, bool otherwise) {
    return value.text ? strcmp(value.text, "true") == 0 : otherwise;
}

bool fp_godot_next_number(const char **at, double *number) {
    const char *start = *at + (**at == '(' || **at == ',');
    char text[48] = "";
    start += strspn(start, BLANKS);
    const size_t length = strspn(start, "0123456789+-.e");
    memcpy(text, start, length < sizeof text ? length : 0);
    char *end = NULL;
    const double read = fp_decimal_read(text, &end);
    if (end == text) {
        return false;
    }
    *number = fmax(-(1 << 30), fmin(read, 1 << 30));
    *at = start + length + strspn(start + length, BLANKS);
    return true;
}

size_t fp_godot_numbers(fp_godot_value value, double *numbers, size_t most) {
    const char *at = fp_godot_text(value, "");
    at += strcspn(at, "(\"");
    const bool is_list = *at == '(';
    size_t count = 0;
    while (is_list && count < most && fp_godot_next_number(&at, &numbers[count])) {
        count++;
    }
    return count;
}

double fp_godot_number(fp_godot_value value, double otherwise) {
    const char *at = fp_godot_text(value, "");
    fp_godot_next_number(&at, &otherwise);
    return otherwise;
}

fp_art_point fp_godot_point(fp_godot_value value, fp_art_point otherwise) {
    double numbers[] = {otherwise.x, otherwise.y};
    if (value.text != NULL && fp_godot_numbers(value, numbers, 2) < 2) {
        fp_godot_fail(value, "must be like Vector2(16, 16), not \"%.40s\"", value.text);
    }
    return (fp_art_point){numbers[0], numbers[1]};
}

int32_t fp_godot_choice(fp_godot_value value, int32_t highest, int32_t otherwise) {
    const double number = fp_godot_number(value, -1);
    if (number >= 0 && number <= highest && number == floor(number)) {
        return (int32_t)number;
    }
    if (value.text != NULL) {
        fp_godot_fail(value, "must be from 0 to %d, not \"%.40s\"", highest, value.text);
    }
    return otherwise;
}

/* The section that a value such as SubResource("id") or ExtResource( 3 ) names, if it is of that
 * kind. */
static const fp_godot_section *referenced(fp_godot_value value, const char *kind) {
    if (value.text == NULL || strncmp(value.text, kind, strlen(kind)) != 0) {
        return NULL;
    }
    const char *id = value.text + strlen(kind);
    id += strspn(id, "( \"");
    const size_t length = strcspn(id, ") \"");
    const json_t *index =
        json_object_getn(kind[0] == 'S' ? value.file->inner : value.file->outer, id, length);
    if (index == NULL) {
        fp_godot_fail(value, "the file has no %s with the id \"%.*s\"", kind,
                      length < 80 ? (int)length : 80, id);
        return NULL;
    }
    return &value.file->sections[json_integer_value(index)];
}

const char *fp_godot_named_path(fp_godot_value value) {
    return fp_godot_attribute(referenced(value, "ExtResource"), "path").text;
}

/* Where a file that another names is, or should be. Without a project.godot, res:// is whichever
 * folder above has the file, and failing that the file is looked for beside the scene. */
static fp_filepath locate(const fp_godot_file *from, const char *name) {
    static const char ROOT[] = "res://";
    fp_godot_project *project = from->project;
    const char *scene = project->builder->source->path;
    fp_filepath path = {""};
    if (strncmp(name, ROOT, strlen(ROOT)) != 0) {
        fp_referenced_path(from->path, name, &path);
    } else if (project->settings.text[0] != '\0') {
        fp_filepath_beside(project->settings.text, name + strlen(ROOT), &path);
    } else {
        path = find_above(scene, name + strlen(ROOT));
        if (path.text[0] == '\0') {
            fp_filepath_beside(scene, fp_filepath_name(name), &path);
        }
    }
    return path;
}

static void load(fp_godot_file *file, const char *role) {
    fp_godot_project *project = file->project;
    fp_builder *builder = project->builder;
    fp_message cause = {""};
    size_t size = 0;
    if (!fp_filepath_has_extension(file->path, ".tscn") &&
        !fp_filepath_has_extension(file->path, ".tres")) {
        fp_fail(&cause, "%s: only text is read; save it in Godot as .tscn or .tres", file->path);
    } else if (fp_load_referenced_file(builder->source, file->path, role, &file->text, &size,
                                       &cause)) {
        project->size += size;
        if (project->size > FP_MAX_FILE_SIZE) {
            fp_builder_fail(builder, "the scene's files together are past the limit of %zu MiB",
                            FP_MAX_FILE_SIZE >> 20);
        } else {
            parse(file, size);
        }
        return;
    }
    fp_message memory = {""};
    fp_fail_memory(&memory, file->path);
    if (strcmp(cause.text, memory.text) == 0) {
        fp_builder_out_of_memory(builder);
    }
    file->problem = fp_builder_text(builder, cause.text);
}

/* Under which a name is remembered, so that the disk is searched once for each. */
static fp_message key_of(const char *kind, fp_godot_value value, const char *name) {
    fp_message key = {""};
    fp_message_add(&key, "%s %s%s", kind, name, strstr(name, "://") ? "" : value.file->path);
    return key;
}

const fp_godot_file *fp_godot_named_file(fp_godot_value value) {
    const char *name = fp_godot_named_path(value);
    if (name == NULL) {
        fp_godot_fail(value, "must name a file, as ExtResource(\"1\") does");
        return NULL;
    }
    fp_godot_project *project = value.file->project;
    const fp_message key = key_of("file", value, name);
    const json_t *known = json_object_get(project->by_name, key.text);
    if (known != NULL) {
        return project->files[json_integer_value(known)];
    }
    fp_godot_file *file = add_file(project, locate(value.file, name).text);
    if (file == NULL ||
        json_object_set_new_nocheck(project->by_name, key.text,
                                    json_integer((json_int_t)project->file_count - 1)) != 0) {
        fp_builder_out_of_memory(project->builder);
        return NULL;
    }
    load(file, fp_filepath_has_extension(name, ".tscn") ? "scene" : "tileset");
    return project->builder->failed ? NULL : file;
}

const fp_godot_section *fp_godot_resource(fp_godot_value value) {
    if (value.text == NULL || strcmp(value.text, "null") == 0) {
        return NULL;
    }
    const fp_godot_section *inner = referenced(value, "SubResource");
    const fp_godot_file *file = inner ? NULL : fp_godot_named_file(value);
    if (file != NULL && file->resource == NULL) {
        fp_godot_fail(value, "%s", file->problem ? file->problem : "its file has no [resource]");
    }
    return file ? file->resource : inner;
}

uint32_t fp_godot_image(fp_godot_value value) {
    if (value.text == NULL || !value.file->project->builder->source->wants_art) {
        return 0;
    }
    /* A CanvasTexture adds lighting to a plain one. */
    const fp_godot_section *wrapper = referenced(value, "SubResource");
    const char *name =
        fp_godot_named_path(wrapper ? fp_godot_property(wrapper, "diffuse_texture") : value);
    if (name == NULL) {
        return 0;
    }
    fp_godot_project *project = value.file->project;
    const fp_message key = key_of("image", value, name);
    const json_t *known = json_object_get(project->by_name, key.text);
    if (known != NULL || !fp_godot_spend(project, sizeof(fp_filepath))) {
        return (uint32_t)json_integer_value(known);
    }
    const uint32_t image = fp_builder_image(project->builder, "", locate(value.file, name).text);
    if (json_object_set_new_nocheck(project->by_name, key.text, json_integer(image)) != 0) {
        fp_builder_out_of_memory(project->builder);
    }
    return image;
}
