/* footpath-cli bench: times a scenario's queries. */
#ifndef CLI_BENCH_H
#define CLI_BENCH_H

#include "shared/command.h"

extern const cli_command BENCH_COMMAND;

#endif
