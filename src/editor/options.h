/* The editor's command line. */
#ifndef EDITOR_OPTIONS_H
#define EDITOR_OPTIONS_H

#include "state/state.h"

#include <formats/overrides.h>

typedef struct options {
    const char *file;
    const char *outputs[PICTURE_KINDS]; /* the path for each kind of picture, or NULL */
    fp_overrides overrides;
    picture_options picture;
    fp_search_settings compared[MAX_PANES];
    size_t compared_count;
    const char *group;
    int32_t step; /* -1 for the last */
    const char *theme;
    bool force, help, version;
} options;

bool options_parse(int count, char **words, options *given, fp_message *message);
bool options_ask_for_pictures(const options *given);

/* Whether any is about one route's search, which a group does not have. */
bool options_ask_for_a_search(const options *given);

/* Whether any chooses a route, or changes its ends or its unit. */
bool options_name_a_route(const options *given);
void options_print_help(void);

#endif
