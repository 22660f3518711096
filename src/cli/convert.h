/* footpath-cli convert: saves a level in another format. */
#ifndef CLI_CONVERT_H
#define CLI_CONVERT_H

#include "shared/command.h"

extern const cli_command CONVERT_COMMAND;

#endif
