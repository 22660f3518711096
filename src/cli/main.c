/* footpath-cli: picks the subcommand, and makes sure that its output arrived. */
#include "command.h"

#include <errno.h>
#include <formats/format.h>
#include <level/message.h>
#include <platform/process.h>
#include <stdio.h>
#include <string.h>

static const cli_command *const COMMANDS[] = {&SOLVE_COMMAND, &EXPLAIN_COMMAND, &PLAN_COMMAND,
                                              &CHECK_COMMAND, &CONVERT_COMMAND, &BENCH_COMMAND,
                                              &INFO_COMMAND};
enum { COMMAND_COUNT = sizeof COMMANDS / sizeof(const cli_command *) };

static exit_status print_help(void) {
    puts("Exact pathfinding for units of any footprint, on squares and hexes.\n\nUsage:");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        printf("  footpath-cli %s %s\n      %s\n", COMMANDS[i]->name, COMMANDS[i]->synopsis,
               COMMANDS[i]->purpose);
    }
    printf("  footpath-cli --help | --version\n\nQUERY overrides the file:\n%s\nFiles:\n",
           fp_overrides_help());
    for (size_t i = 0; fp_format_at(i) != NULL; i++) {
        const fp_format *format = fp_format_at(i);
        printf("  %-6s %s%s\n", format->extension, format->title,
               format->write == NULL ? " (read only)" : "");
    }
    puts("\nconvert replaces a file only with --force. A trace, table or plan never replaces a "
         "map.");
    puts("Exit status: 0 yes (a path or plan; all checks hold), 1 no, 2 bad input or usage.");
    return EXIT_YES;
}

static exit_status run(int argc, char **argv) {
    fp_message message = {""};
    if (argc < 2) {
        fp_fail(&message, "a command is missing; see footpath-cli --help");
        return report_error(&message);
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        return print_help();
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("footpath-cli " FOOTPATH_VERSION);
        return EXIT_YES;
    }
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(argv[1], COMMANDS[i]->name) == 0) {
            cli_arguments arguments = {0};
            if (!parse_arguments(COMMANDS[i], argc - 1, argv + 1, &arguments, &message)) {
                return report_error(&message);
            }
            return arguments.options[OPTION_HELP] ? print_help() : COMMANDS[i]->run(&arguments);
        }
    }
    fp_fail(&message, "unknown command \"%s\"; see footpath-cli --help", argv[1]);
    return report_error(&message);
}

int main(int argc, char **argv) {
    fp_process_prepare();
    const exit_status status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fp_message message;
        fp_fail(&message, "standard output: cannot write: %s", strerror(errno));
        return (int)report_error(&message);
    }
    return (int)status;
}
