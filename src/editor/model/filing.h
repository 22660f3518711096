/* Opening, saving and exporting, and the questions that they raise. Nothing here discards unsaved
 * work, or replaces another file, without asking. */
#ifndef MODEL_FILING_H
#define MODEL_FILING_H

#include <formats/loading.h>
#include <formats/overrides.h>
#include <formats/saving.h>
#include <platform/paths.h>

typedef struct editor editor;

/* Enough to tell that a file has been rewritten. */
typedef struct file_stamp {
    int64_t seconds, nanoseconds, size;
    uint64_t inode;
} file_stamp;

enum { WALL_TEXT_SIZE = 256 };

typedef struct wall_choice {
    char layers[WALL_TEXT_SIZE], tiles[WALL_TEXT_SIZE];
} wall_choice;

typedef struct open_file {
    fp_path path;  /* empty for a new level or a sample */
    fp_path title; /* what the title shows */
    file_stamp stamp;
    double checked_at;
    wall_choice walls;
    bool has_grid;
    fp_grid grid;
} open_file;

/* Something that replaces the open level, and waits while the user is asked. */
typedef enum intent_kind {
    INTENT_NONE,
    INTENT_NEW,
    INTENT_OPEN,
    INTENT_SAMPLE,
    INTENT_RELOAD,
    INTENT_QUIT
} intent_kind;

typedef struct intent {
    intent_kind kind;
    fp_path path;
    wall_choice walls;
    fp_grid grid;
    int32_t width, height;
} intent;

typedef enum question_kind {
    QUESTION_NONE,
    QUESTION_ALERT,
    QUESTION_UNSAVED,
    QUESTION_OVERWRITE,
    QUESTION_RELOAD,
    QUESTION_RECOVER
} question_kind;

typedef enum answer { ANSWER_YES, ANSWER_NO, ANSWER_CANCEL } answer;

typedef struct question {
    question_kind kind;
    const char *title;
    fp_message text;
    const char *answers[3]; /* NULL for one that is not offered */
    fp_path path, origin;
} question;

/* Opens the file named on the command line. On failure the level is untouched. */
bool filing_open_first(editor *ed, const char *path, bool is_sample, const fp_overrides *overrides,
                       fp_message *message);

void filing_request(editor *ed, const intent *wanted);
void filing_open(editor *ed, intent_kind kind, const char *path);
void filing_save(editor *ed);

/* Shows the browser, to write a file with this extension or, if NULL, to open one. */
void filing_browse(editor *ed, const char *extension);
void filing_confirm_browser(editor *ed);

void filing_offer_recovery(editor *ed);
void filing_answer(editor *ed, answer given);

/* Reloads the file if it has changed on disk. Returns how long until the next look. */
double filing_watch(editor *ed);

bool filing_is_tiled(const editor *ed);

/* For the parts of filing alone. */
file_stamp stamp_of(const char *path);
void filing_remember(editor *ed, const char *path);
void filing_proceed(editor *ed);
void filing_write(editor *ed, const char *path);

#endif
