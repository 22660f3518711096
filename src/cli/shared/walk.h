/* Visiting the files in a folder and in those below it. */
#ifndef CLI_SHARED_WALK_H
#define CLI_SHARED_WALK_H

#include <footpath/level.h>

typedef struct folder_walk {
    void (*visit)(void *context, const char *path);
    void (*fail)(void *context, const fp_message *error); /* the walk then goes on */
    void *context;
} folder_walk;

/* In the order of the names' bytes. Leaves out names that begin with a dot, pipes and devices, and
 * a folder that a link leads to for the second time. */
void walk_folder(const folder_walk *walk, const char *folder);

#endif
