/* A subcommand, and what the command line gives it. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <formats/overrides.h>

typedef enum ExitStatus { EXIT_YES, EXIT_NO, EXIT_BAD_INPUT } ExitStatus;

/* The options that are not overrides. */
typedef enum Option {
    OPTION_HELP,
    OPTION_JSON,
    OPTION_TRACE,
    OPTION_MAP,
    OPTION_THREADS,
    OPTION_LIMIT,
    OPTION_COUNT
} Option;

/* The texts are argv's. An option that is not given is NULL, and a flag that is given is empty. */
typedef struct Arguments {
    const char *options[OPTION_COUNT];
    fp_overrides overrides;
    char *const *files;
    size_t file_count;
} Arguments;

typedef struct Command {
    const char *name;
    const char *synopsis; /* what follows the name */
    const char *purpose;
    size_t fewest_files, most_files;
    bool takes[OPTION_COUNT];
    bool takes_query; /* if not, only the overrides that say how to read a file */
    ExitStatus (*run)(const Arguments *arguments);
} Command;

extern const Command SOLVE_COMMAND, EXPLAIN_COMMAND, CHECK_COMMAND, CONVERT_COMMAND, BENCH_COMMAND;

/* `argv` begins with the command's name, and is reordered. */
bool parse_arguments(const Command *command, int argc, char **argv, Arguments *arguments,
                     fp_message *message);

#endif
