/* Godot's text files, .tscn and .tres, and the references between them. A file is a list of
 * sections, each a header such as [node name="Walls"] followed by `key = value` lines. Values stay
 * as text until they are asked for. */
#ifndef FORMATS_GODOT_FILES_H
#define FORMATS_GODOT_FILES_H

#include "builder.h"

typedef struct fp_godot_entry {
    const char *key;
    const char *value; /* a lone string has lost its quotes and escapes */
    uint32_t length;   /* of the value */
    uint32_t line;
} fp_godot_entry;

/* Sorted by key. */
typedef struct fp_godot_entries {
    const fp_godot_entry *items;
    size_t count;
} fp_godot_entries;

typedef struct fp_godot_section {
    const struct fp_godot_file *file;
    const char *kind; /* "node", "sub_resource" and so on */
    uint32_t line;
    fp_godot_entries attributes, properties;
} fp_godot_section;

typedef struct fp_godot_file {
    struct fp_godot_project *project;
    const char *path;
    const char *problem; /* why it could not be opened, or NULL; it then has no sections */
    int32_t format;      /* 2 in Godot 3, and more in Godot 4 */
    char *text;
    fp_godot_entry *entries;
    size_t entry_count;
    fp_godot_section *sections;
    size_t section_count;
    const fp_godot_section *resource; /* what a .tres file holds; or NULL */
    json_t *inner, *outer;            /* its sub_resource and ext_resource sections, by id */
} fp_godot_file;

/* The files that a scene has needed so far. Each is read once. */
typedef struct fp_godot_project {
    fp_builder *builder;
    fp_filepath settings; /* where project.godot is; empty if there is none */
    json_t *by_name;
    fp_godot_file **files;
    size_t file_count, size, entry_count;
    int64_t work;
    fp_message left_out; /* clauses on what may hold walls and is not read */
} fp_godot_project;

/* Parses the builder's input. NULL after an error. Close the project in either case. */
const fp_godot_file *fp_godot_open(fp_godot_project *project, fp_builder *builder);
void fp_godot_close(fp_godot_project *project);

/* Instances let a small file ask for much work, so all that is read again is counted, in bytes.
 * False once the reading has failed, as it does past the limit. */
bool fp_godot_spend(fp_godot_project *project, size_t bytes);

FP_PRINTF(2, 3)
void fp_godot_leave_out(fp_godot_project *project, const char *format, ...);

/* A value and where it stands. All zeros if it is absent. */
typedef struct fp_godot_value {
    const fp_godot_file *file;
    const fp_godot_entry *entry;
    const char *text;
} fp_godot_value;

/* `section` may be NULL. */
FP_PRINTF(2, 3)
fp_godot_value fp_godot_property(const fp_godot_section *section, const char *format, ...);
fp_godot_value fp_godot_attribute(const fp_godot_section *section, const char *key);

/* The properties whose keys start so. */
fp_godot_entries fp_godot_properties_from(const fp_godot_section *section, const char *prefix);
fp_godot_value fp_godot_value_of(const fp_godot_section *section, const fp_godot_entry *entry);

/* Fails with the value's file, line and key before the cause. Returns false. */
FP_PRINTF(2, 3)
bool fp_godot_fail(fp_godot_value value, const char *format, ...);

/* These give `otherwise` for a value that is absent. Numbers are kept within 2^30. */
const char *fp_godot_text(fp_godot_value value, const char *otherwise);
bool fp_godot_boolean(fp_godot_value value, bool otherwise);
double fp_godot_number(fp_godot_value value, double otherwise);
fp_art_point fp_godot_point(fp_godot_value value, fp_art_point otherwise);

/* Fails unless it is a whole number from 0 to `highest`. */
int32_t fp_godot_choice(fp_godot_value value, int32_t highest, int32_t otherwise);

/* Fills in as many numbers as a value such as Rect2(0, 0, 8, 8) has, and returns how many. */
size_t fp_godot_numbers(fp_godot_value value, double *numbers, size_t most);

/* For a longer list: `*at` starts at its opening bracket. False at its end. */
bool fp_godot_next_number(const char **at, double *number);

/* The path, such as res://door.tscn, that an ExtResource names; NULL for any other value. */
const char *fp_godot_named_path(fp_godot_value value);

/* The file that an ExtResource names, which may have a problem. NULL after an error. */
const fp_godot_file *fp_godot_named_file(fp_godot_value value);

/* The section of a SubResource or an ExtResource. NULL if the value is absent or null, and after
 * an error, such as a missing file. */
const fp_godot_section *fp_godot_resource(fp_godot_value value);

/* As fp_builder_image, for a texture. */
uint32_t fp_godot_image(fp_godot_value value);

#endif
