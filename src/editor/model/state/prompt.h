/* A question that waits for the user's answer. */
#ifndef MODEL_PROMPT_H
#define MODEL_PROMPT_H

#include <footpath/level.h>
#include <platform/files.h>

typedef enum prompt_kind {
    PROMPT_NONE,
    PROMPT_ALERT,
    PROMPT_UNSAVED,
    PROMPT_OVERWRITE,  /* the file that the user named exists */
    PROMPT_WOULD_LOSE, /* another program has changed the file */
    PROMPT_RELOAD,
    PROMPT_RELOAD_FAILED, /* an alert that ends by itself once the file is mended */
    PROMPT_DISCARD,       /* left-over work */
    PROMPT_UNLINK,
    PROMPT_PASTE
} prompt_kind;

/* Enter says yes and Esc cancels. */
typedef enum answer { ANSWER_YES, ANSWER_NO, ANSWER_CANCEL } answer;

typedef struct prompt {
    prompt_kind kind;
    const char *title;
    fp_message text;
    const char *answers[3]; /* NULL for one that is not offered */
    fp_path path;
    fp_file_stamp stamp; /* the version of that file which the question is about */
} prompt;

#endif
