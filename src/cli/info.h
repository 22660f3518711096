/* footpath-cli info: what a file holds, and why each label is or is not a wall. */
#ifndef CLI_INFO_H
#define CLI_INFO_H

#include "shared/command.h"

extern const cli_command INFO_COMMAND;

#endif
