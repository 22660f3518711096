/* Reading a subcommand's options and files. */
#ifndef CLI_SHARED_ARGUMENTS_H
#define CLI_SHARED_ARGUMENTS_H

#include "command.h"

/* `argv` begins with the command's name, and is reordered. */
bool parse_arguments(const cli_command *command, int argc, char **argv, cli_arguments *arguments,
                     fp_message *message);

#endif
