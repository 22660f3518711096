/* A subcommand, and what the command line gives it. */
#ifndef CLI_SHARED_COMMAND_H
#define CLI_SHARED_COMMAND_H

#include <formats/overrides.h>

typedef enum exit_status { EXIT_YES, EXIT_NO, EXIT_BAD_INPUT } exit_status;

/* The options that are not overrides. */
typedef enum cli_option {
    OPTION_HELP,
    OPTION_JSON,
    OPTION_TRACE,
    OPTION_MAP,
    OPTION_THREADS,
    OPTION_LIMIT,
    OPTION_FORCE,
    OPTION_LINK,
    OPTION_STRICT,
    OPTION_STEPS,
    OPTION_NEAREST,
    OPTION_SMOOTH,
    OPTION_PREPARE,
    OPTION_COUNT
} cli_option;

/* The texts are argv's. An option that is not given is NULL, and a flag that is given is empty. */
typedef struct cli_arguments {
    const char *options[OPTION_COUNT];
    fp_overrides overrides;
    char *const *files;
    size_t file_count;
} cli_arguments;

typedef struct cli_command {
    const char *name;
    const char *synopsis; /* what follows the name */
    const char *purpose;
    size_t fewest_files, most_files;
    bool takes[OPTION_COUNT];
    bool takes_query; /* if not, only the overrides that say how to read a file */
    exit_status (*run)(const cli_arguments *arguments);
} cli_command;

#endif
