/* The state of the file chooser: the folder that it lists, and the name typed in it. */
#ifndef MODEL_FILE_CHOOSER_H
#define MODEL_FILE_CHOOSER_H

#include <footpath/level.h>
#include <platform/files.h>

typedef struct chooser_entry {
    char *name;
    bool is_folder;
} chooser_entry;

typedef struct file_chooser {
    const char *extension; /* of the file to write; NULL when opening */
    fp_filepath folder;
    fp_filepath name;
    chooser_entry *entries; /* folders first; hidden files and those of other kinds left out */
    size_t count, capacity;
    fp_message problem;
} file_chooser;

/* False, with `problem` set and the old folder still shown, if it cannot be read. */
bool file_chooser_enter(file_chooser *files, const char *folder);

/* What a typed name means: it may be relative, absolute, or start with "~/". */
fp_filepath file_chooser_resolve(const file_chooser *files, const char *name);

void file_chooser_free(file_chooser *files);

#endif
