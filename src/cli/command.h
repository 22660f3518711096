/* A subcommand: what the command line gives it, and what they all print alike. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <formats/overrides.h>
#include <level/words.h>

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
    OPTION_UNLINK,
    OPTION_STRICT,
    OPTION_STEPS,
    OPTION_NEAREST,
    OPTION_SMOOTH,
    OPTION_PREPARE,
    OPTION_GROUP,
    OPTION_ROUTE_COUNT,
    OPTION_SECONDS,
    OPTION_FIRST,
    OPTION_SEED,
    OPTION_OUT,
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

/* `argv` begins with the command's name, and is reordered. */
bool parse_arguments(const cli_command *command, int argc, char **argv, cli_arguments *arguments,
                     fp_message *message);

/* Leaves `value` as it is if the option is not given. */
bool read_integer(const cli_arguments *arguments, cli_option option, int32_t lowest,
                  int32_t highest, int32_t *value, fp_message *message);

extern const cli_command SOLVE_COMMAND, EXPLAIN_COMMAND, PLAN_COMMAND, CHECK_COMMAND,
    CONVERT_COMMAND, BENCH_COMMAND, INFO_COMMAND;

/* On standard error. Returns EXIT_BAD_INPUT. */
exit_status report_error(const fp_message *message);

/* On standard error, unless it is empty; empties it. */
void report_warning(fp_message *message);

const char *status_word(fp_status status);
exit_status status_exit(fp_status status);

/* These print JSON. The first replaces whatever is not UTF-8 or would control a terminal. */
void print_string(const char *text);
void print_cells(const fp_cell_list *list);
void print_poses(const fp_pose *poses, size_t count, bool with_headings);

#endif
