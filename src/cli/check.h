/* footpath-cli check: holds every route to what it expects. */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

#include "shared/command.h"

extern const cli_command CHECK_COMMAND;

#endif
