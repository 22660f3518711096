/* Keeps a mistyped command from destroying a file. */
#ifndef CLI_SHARED_OVERWRITE_H
#define CLI_SHARED_OVERWRITE_H

#include "command.h"

/* False, with a message, if writing `path` would lose something and --force is not given. `level`
 * is what is to be written, or NULL for another output. */
bool may_overwrite(const cli_arguments *arguments, const char *path, const fp_level *level,
                   fp_message *message);

#endif
