#include "ldtk/project.h"

#include "common/linked_path.h"
#include "json/text.h"

#include <level/message.h>
#include <level/words.h>
#include <math.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

enum { LISTED_LEVELS = 12 };

const char *fp_ldtk_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static double bounded(const json_t *value) {
    return fmax(-(1 << 30), fmin(json_number_value(value), 1 << 30));
}

double fp_ldtk_number(const json_t *object, const char *key) {
    return bounded(json_object_get(object, key));
}

double fp_ldtk_item(const json_t *object, const char *key, size_t index) {
    return bounded(json_array_get(json_object_get(object, key), index));
}

const json_t *fp_ldtk_definition(const fp_ldtk_project *project, const json_t *object,
                                 const char *key) {
    const json_t *uid = json_object_get(object, key);
    const json_int_t number = json_integer_value(uid);
    return json_is_integer(uid)
               ? json_object_getn(project->by_uid, (const char *)&number, sizeof number)
               : NULL;
}

const json_t *fp_ldtk_value(const fp_ldtk_project *project, const json_t *layer, json_int_t value) {
    const json_int_t key[] = {json_integer_value(json_object_get(layer, "layerDefUid")), value};
    return json_object_getn(project->by_uid, (const char *)key, sizeof key);
}

/* A definition is kept under its uid, and each value of an IntGrid under that uid and itself. */
static bool index_definitions(const fp_ldtk_project *project, const char *name) {
    const json_t *list = json_object_get(json_object_get(project->root, "defs"), name);
    int failures = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *definition = json_array_get(list, i);
        json_int_t key[] = {json_integer_value(json_object_get(definition, "uid")), 0};
        failures |=
            json_object_setn_nocheck(project->by_uid, (const char *)key, sizeof *key, definition);
        const json_t *values = json_object_get(definition, "intGridValues");
        for (size_t j = 0; j < json_array_size(values); j++) {
            json_t *value = json_array_get(values, j);
            key[1] = json_integer_value(json_object_get(value, "value"));
            failures |=
                json_object_setn_nocheck(project->by_uid, (const char *)key, sizeof key, value);
        }
    }
    return failures == 0;
}

/* A project has levels of its own, or worlds that have them. NULL when out of memory. */
static json_t *all_levels(const json_t *root) {
    const json_t *worlds = json_object_get(root, "worlds");
    json_t *all = json_array();
    for (size_t i = 0; all != NULL && i <= json_array_size(worlds); i++) {
        json_t *levels = json_object_get(i == 0 ? root : json_array_get(worlds, i - 1), "levels");
        if (json_is_array(levels) && json_array_extend(all, levels) != 0) {
            json_decref(all);
            return NULL;
        }
    }
    return all;
}

static bool choose_level(fp_builder *builder, const json_t *levels) {
    fp_import *import = builder->import;
    const size_t count = json_array_size(levels);
    if (count == 0) {
        return fp_builder_fail(builder,
                               "not an LDtk project with a level: \"levels\" is missing or empty");
    }
    import->level_names = fp_builder_allocate(builder, count * sizeof *import->level_names);
    if (import->level_names == NULL) {
        return false;
    }
    import->level_count = count;
    for (size_t i = 0; i < count; i++) {
        import->level_names[i] =
            fp_builder_text(builder, fp_ldtk_text(json_array_get(levels, i), "identifier"));
    }
    const char *wanted = builder->source->options.level;
    for (size_t i = 0; i < count; i++) {
        if (wanted == NULL || fp_compare_caseless(wanted, import->level_names[i]) == 0) {
            import->level_index = i;
            return true;
        }
    }
    const char *hash = strrchr(wanted, '#');
    for (size_t i = 0; hash != NULL && hash[1] != '\0' && i < count; i++) {
        if (strcmp(hash + 1, fp_ldtk_text(json_array_get(levels, i), "iid")) == 0) {
            import->level_index = i;
            return true;
        }
    }
    int32_t number = 0;
    if (fp_integer_parse(wanted, 1, (int32_t)count, &number)) {
        import->level_index = (size_t)number - 1;
        return true;
    }
    fp_message names = {""};
    for (size_t i = 0; i < count && i < LISTED_LEVELS; i++) {
        fp_message_add(&names, "%s\"%.40s\"", i > 0 ? ", " : "", import->level_names[i]);
    }
    return fp_builder_fail(builder, "--level %.80s: unknown level; the project has %zu: %s%s",
                           wanted, count, names.text, count > LISTED_LEVELS ? " and more" : "");
}

/* The level's name; with its iid after a hash if LDtk may give that name to another, as it does
 * with those that it numbers itself, and with those of different worlds. */
static const char *level_key(fp_builder *builder, const json_t *level) {
    const fp_import *import = builder->import;
    const char *name = import->level_names[import->level_index];
    const char *iid = fp_ldtk_text(level, "iid");
    size_t namesakes = 0;
    for (size_t i = 0; i < import->level_count; i++) {
        namesakes += fp_compare_caseless(name, import->level_names[i]) == 0;
    }
    if (iid[0] != '\0' && strlen(iid) < 100 &&
        (namesakes > 1 || json_is_true(json_object_get(level, "useAutoIdentifier")))) {
        fp_message key = {""};
        fp_message_add(&key, "%.200s#%s", name, iid);
        return fp_builder_text(builder, key.text);
    }
    return name[0] != '\0' && namesakes == 1 ? name : NULL;
}

static bool open_external(fp_ldtk_project *project, const char *name) {
    fp_builder *builder = project->builder;
    fp_path path;
    if (!fp_linked_path(builder->source->path, name, &path)) {
        return fp_builder_fail(builder, "the level's file: %s", fp_io_error_text(FP_IO_LONG_PATH));
    }
    fp_source file = *builder->source;
    file.path = path.text;
    char *bytes = NULL;
    fp_message cause = {""};
    if (fp_load_linked_file(builder->source, path.text, "level", &bytes, &file.size, &cause)) {
        file.bytes = bytes;
        project->level = project->external = fp_json_parse(&file, &cause);
        free(bytes);
    }
    return project->external != NULL ||
           fp_builder_fail(builder, "the level's file: %s", cause.text);
}

bool fp_ldtk_open(fp_ldtk_project *project, fp_builder *builder) {
    *project = (fp_ldtk_project){.builder = builder,
                                 .root = fp_json_parse(builder->source, builder->message)};
    if (project->root == NULL) {
        return false;
    }
    project->by_uid = json_object();
    json_t *levels = all_levels(project->root);
    const bool chosen = ((levels && project->by_uid && index_definitions(project, "layers") &&
                          index_definitions(project, "tilesets")) ||
                         fp_builder_out_of_memory(builder)) &&
                        choose_level(builder, levels);
    project->level = json_array_get(levels, builder->import->level_index);
    builder->import->level_key = chosen ? level_key(builder, project->level) : NULL;
    json_decref(levels);
    const char *external = fp_ldtk_text(project->level, "externalRelPath");
    if (chosen && external[0] != '\0' &&
        json_array_size(json_object_get(project->level, "layerInstances")) == 0) {
        return open_external(project, external);
    }
    return chosen;
}

void fp_ldtk_close(fp_ldtk_project *project) {
    json_decref(project->by_uid);
    json_decref(project->external);
    json_decref(project->root);
}
