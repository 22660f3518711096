/* Where the open level came from, and what may replace it. */
#ifndef MODEL_OPEN_FILE_H
#define MODEL_OPEN_FILE_H

#include <footpath/footpath.h>
#include <platform/files.h>

typedef struct open_file {
    fp_path path;  /* empty for a new level or a sample */
    fp_path title; /* what the title shows */
    /* The version on disk that the level was read from or saved as, and the last one that the user
     * was told of. While they differ, the disk does not have the level. */
    fp_file_stamp stamp, seen;
    double checked_at;
    bool is_level;  /* ours, and not a map in another format, which may also be named .json */
    bool is_linked; /* on disk, it has a source in place of cells */
} open_file;

/* Something that replaces the open level, and waits while the user is asked. */
typedef enum intent_kind {
    INTENT_NONE,
    INTENT_NEW,
    INTENT_OPEN,
    INTENT_SAMPLE,
    INTENT_PASTE,
    INTENT_SHARE_URL,
    INTENT_RECOVER,
    INTENT_QUIT
} intent_kind;

struct editor;

typedef struct intent {
    intent_kind kind;
    fp_path path;
    fp_grid grid;
    int32_t width, height;
    void (*open)(struct editor *ed, const char *path); /* for a share URL or a leftover */
} intent;

bool is_level_file(const char *path);

#endif
