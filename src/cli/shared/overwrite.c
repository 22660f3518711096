#include "overwrite.h"

#include <formats/overwrite.h>
#include <level/message.h>

bool may_overwrite(const cli_arguments *arguments, const char *path, const fp_level *level,
                   fp_message *message) {
    fp_message loss;
    if (arguments->options[OPTION_FORCE] != NULL ||
        !fp_overwrite_loss(path, level, arguments->files[0], &loss)) {
        return true;
    }
    return fp_fail(
        message, "%s: replacing it would lose %s; choose another name, such as %s, or give --force",
        path, loss.text, fp_unused_path(path).text);
}
