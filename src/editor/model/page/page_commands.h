/* FORWARD */
#include "commands/page_commands.h"
