/* What a web page has in place of a disk and a desktop. */
#ifndef MODEL_PAGE_HOST_H
#define MODEL_PAGE_HOST_H

#include <stdint.h>

typedef struct page_host {
    void (*pick_files)(void);
    void (*download)(const char *path);
    void (*share)(const char *fragment); /* puts it in the address, and copies that */
    void (*show_notices)(void);
    const char *levels_folder;  /* where opened files and saved levels lie */
    const char *exports_folder; /* emptied by each download */
    int32_t largest_side;       /* of the largest square map that the page has memory for */
} page_host;

#endif
