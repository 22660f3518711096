/* The command-line options that override a file, shared by both programs: --route, --start,
 * --goal, --unit, --shape, --arrive, --grid, --moves, --corners, --ties, --heuristic, --weight,
 * --algo, and those of the legend. */
#ifndef FORMATS_OVERRIDES_H
#define FORMATS_OVERRIDES_H

#include <formats/loading.h>

enum { FP_OVERRIDE_COUNT = 21 };

/* All zeros overrides nothing. The texts are borrowed. */
typedef struct fp_overrides {
    const char *values[FP_OVERRIDE_COUNT];
    bool legend_may_be_unused; /* as when one command opens several files */
} fp_overrides;

/* The option's name without dashes, for a getopt_long table. */
const char *fp_override_name(size_t index);

/* A later value replaces an earlier one, but where both might be meant, that is an error. */
bool fp_overrides_set(fp_overrides *overrides, size_t index, const char *value,
                      fp_message *message);

fp_overrides fp_overrides_with_level(const fp_overrides *overrides, const char *level);

/* The options' lines for --help. */
const char *fp_overrides_help(void);

/* Loads a level and writes the overrides into it. `route` is the chosen route, which --start with
 * --goal creates in a level that has none, or else the level's route_count. `query` is that
 * route's, with the search settings; without a route only those settings mean anything. Free
 * `opened` after a failure too. */
bool fp_overrides_open(const fp_overrides *overrides, const char *path, fp_opened *opened,
                       size_t *route, fp_query *query, fp_message *message);

/* Whether the option says how a file is read, and not what is asked of it. */
bool fp_override_is_for_reading(size_t index);

/* The overrides that apply while a file is read, for reading it again. */
fp_load_options fp_overrides_load_options(const fp_overrides *overrides);

/* Fails if there is a legend and the level has cells of its own, which it would not change. */
bool fp_overrides_check_legend(const fp_overrides *overrides, const char *path,
                               const fp_opened *opened, fp_message *message);

/* The second half of fp_overrides_open, for a level that is already open. `path` is for messages,
 * and `message` changes only on failure. `import`, which may be NULL, has the names of places. */
bool fp_overrides_apply(const fp_overrides *overrides, const char *path, fp_level *level,
                        const fp_import *import, size_t *route, fp_query *query,
                        fp_message *message);

/* Which search settings the command line itself gave. The others are the route's. */
typedef struct fp_search_given {
    bool algorithm, heuristic, weight, ties, any;
} fp_search_given;

fp_search_given fp_overrides_search_given(const fp_overrides *overrides);

/* The text given for the option with this name, or NULL. */
const char *fp_override_value(const fp_overrides *overrides, const char *name);

#endif
