/* How the table of commands differs in a page. */
#ifndef MODEL_PAGE_COMMANDS_H
#define MODEL_PAGE_COMMANDS_H

#include "commands/commands.h"

/* A desktop's command as a page has it. */
command command_in_page(command usual);

/* A tool's hint, with the shortcuts that a page has. */
fp_message hint_in_page(const char *usual);

/* The one command that a page has besides. */
command licences_command(void);

#endif
