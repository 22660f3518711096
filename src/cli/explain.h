/* footpath-cli explain: says why a unit cannot get through. */
#ifndef CLI_EXPLAIN_H
#define CLI_EXPLAIN_H

#include "shared/command.h"

extern const cli_command EXPLAIN_COMMAND;

#endif
