/* The editor's command line. */
#ifndef EDITOR_OPTIONS_H
#define EDITOR_OPTIONS_H

#include "export/render.h"

#include <formats/overrides.h>

typedef struct options {
    const char *file, *screenshot, *record;
    fp_overrides overrides;
    picture_options picture;
    int32_t step; /* -1 for the last */
    const char *theme;
    bool force, help, version;
} options;

bool options_parse(int count, char **words, options *given, fp_message *message);
void options_print_help(void);

#endif
