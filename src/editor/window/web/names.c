/* The linker sends every call of fp_path_beside here. Whatever folders a file that the user gave
 * puts before a name, the file of that name lies beside it: see page/arrivals.h. */
#include "page.h"

#include <string.h>

bool usual_path_beside(const char *path, const char *name,
                       fp_path *beside) __asm__("__real_fp_path_beside");
bool page_path_beside(const char *path, const char *name,
                      fp_path *beside) __asm__("__wrap_fp_path_beside");

bool page_path_beside(const char *path, const char *name, fp_path *beside) {
    if (strncmp(path, LEVELS_FOLDER, strlen(LEVELS_FOLDER)) == 0) {
        name = fp_path_name(name);
        const char *backslash = strrchr(name, '\\');
        name = backslash != NULL ? backslash + 1 : name;
    }
    return usual_path_beside(path, name, beside);
}
