/* footpath-cli solve: finds the cheapest path, and draws it. */
#ifndef CLI_SOLVE_H
#define CLI_SOLVE_H

#include "shared/command.h"

extern const cli_command SOLVE_COMMAND;

#endif
