/* What the user is told or asked, and what they are in the middle of: a drag, a change to the
 * level, a dialog, or a job that they wait for. */
#ifndef MODEL_INTERACTION_H
#define MODEL_INTERACTION_H

#include "base/camera.h"
#include "document/raster.h"
#include "input.h"
#include "state/layers.h"
#include "storage/file_chooser.h"

#include <footpath/level.h>
#include <platform/compiler.h>
#include <platform/files.h>

typedef struct editor editor;
typedef struct tool tool;

/* A drag that is under way. */
typedef struct gesture {
    const tool *with; /* NULL if there is none */
    input_button button;
    brush tip;
    fp_cell origin, previous, cell;
    fp_cell held;      /* where the thing being dragged was at first */
    size_t item;       /* the index of the goal being dragged */
    point grip;        /* from the pointer to the centre of the cell whose badge it holds */
    bool is_near_miss; /* only a drag is meant for the handle; a tap is for the cell */
    bool moving;       /* it began on something that it moves */
    bool ending;
    bool removes;       /* it takes away what the tool would otherwise add */
    bool has_travelled; /* beyond its first cell */
    cell_box outline;   /* drawn in place of a preview that would be too slow */
    /* For the edge tool: where the pointer last was on the map, and where the wall has got to. */
    point place;
    cell_side corner;
} gesture;

/* What dragging on the map does. The tools are in tools/. */
struct tool {
    const char *name;
    int key;
    unsigned modifiers;
    const char *icon; /* a character of the Material Icons font */
    const char *hint;
    feature part_of;
    bool paints, uses_brush, follows_every_move;
    bool follows_pixels;    /* `drag` follows moves within a cell too */
    bool uses_right_button; /* which otherwise erases cells */
    bool selects_links;     /* the selected link shows only while it is chosen */
    bool keeps_selection;   /* and leaves its edit open, for the next drag to go on with */

    /* Either may be NULL. `drag` follows the press, each new cell, and the release with `ending`
     * set. */
    void (*press)(editor *ed, gesture *drag);
    void (*drag)(editor *ed, gesture *drag);
};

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
    PROMPT_COSTS, /* how to read an array of numbers */
    PROMPT_PASTE
} prompt_kind;

/* Enter says yes and Esc cancels. */
typedef enum answer { ANSWER_YES, ANSWER_NO, ANSWER_CANCEL } answer;

/* A question that waits for the user's answer. */
typedef struct prompt {
    prompt_kind kind;
    const char *title;
    fp_message text;
    const char *answers[3]; /* NULL for one that is not offered */
    fp_filepath path;
    fp_file_stamp stamp; /* the version of that file which the question is about */
} prompt;

typedef enum dialog_kind {
    DIALOG_NONE,
    DIALOG_FILE_CHOOSER,
    DIALOG_NEW,
    DIALOG_RESIZE,
    DIALOG_GALLERY,
    DIALOG_RECOVERY,
    DIALOG_HELP,
    DIALOG_PICTURE,
    /* From here on a dialog shows its changes in the level, until it is confirmed or cancelled. */
    DIALOG_GENERATE,
    DIALOG_SCATTER,
    DIALOG_LEVEL,
    DIALOG_TERRAIN,
    DIALOG_UNIT,
    DIALOG_ROUTE
} dialog_kind;

typedef struct generation {
    size_t which;
    int32_t amount, seed;
} generation;

typedef enum scatter_way { SCATTER_ANYWHERE, SCATTER_ACROSS, SCATTER_BOTH_WAYS } scatter_way;

typedef struct scattering {
    int32_t count, seed;
    uint32_t sizes; /* a bit for each, from the smallest */
    bool has_own_unit;
    size_t own_unit; /* of the level */
    scatter_way way;
} scattering;

typedef struct dialog {
    dialog_kind kind;
    uint64_t serial; /* rises each time one opens */
    file_chooser files;
    bool for_picture; /* the file chooser follows the picture dialog */
    bool for_source;  /* it chooses the map that the level is linked to */
    bool saves_cells; /* of a linked level, in place of the link */
    generation generate;
    scattering scatter;
} dialog;

typedef struct notice {
    fp_message text;
    double until;
    bool is_complaint;
} notice;

typedef struct editor_job {
    fp_task *task; /* NULL if none is running */
    const char *title;
    void (*end)(editor *ed, void *data);
    void *data;
} editor_job;

/* A few seconds in the status line; a complaint also shows in the open dialog. */
void editor_tell(editor *ed, const char *format, ...) FP_PRINTF(2, 3);
void editor_complain(editor *ed, const char *format, ...) FP_PRINTF(2, 3);

/* Removes the notice if it is this one: advice that has been followed. */
void editor_withdraw(editor *ed, const char *text);

/* A message that stays until it is dismissed. */
void editor_alert(editor *ed, const char *title, const char *text);

/* For a picture, which should show neither a notice nor an alert. */
void editor_clear_messages(editor *ed);

void editor_report_out_of_memory(editor *ed);

/* Whether a page has memory for a map of this size. If not, the user has been told the limit.
 * Always true on the desktop. */
bool editor_has_room_for(editor *ed, int32_t width, int32_t height);
bool editor_has_room_for_map(editor *ed, const fp_map *map);

/* Ends a drag, keeping what it did or not. */
void editor_end_gesture(editor *ed, bool keep);

/* Ends any drag, lets go of the selection and commits the open edit. */
void editor_settle(editor *ed);

/* Ends what the user was doing, and gives the level to change; NULL when out of memory. */
fp_level *begin_change(editor *ed);

/* Commits the change if it is `whole`. */
void end_change(editor *ed, bool whole);

void editor_open_dialog(editor *ed, dialog_kind kind);

/* Closing takes back what the dialog has changed in the level. Confirming keeps it, as one undo
 * step. */
void editor_close_dialog(editor *ed);
void editor_confirm_dialog(editor *ed);

/* Work that the user waits for, such as a save or a fill. A quick job ends before job_start
 * returns. A long one shows its progress, and until it ends the editor takes no input but Cancel,
 * so the job may use the level without a copy. */
typedef struct job_def {
    const char *title;
    /* Runs in slices on the window's thread, as a job must if it changes the level or draws. */
    bool takes_turns;
    fp_task_fn *run;
    void (*end)(editor *ed, void *data);
} job_def;

/* Both functions get the same copy of `data`. */
void job_start(editor *ed, const job_def *def, const void *data, size_t size);

/* Gives the job until the clock passes `deadline`. True if one is still running. */
bool job_advance(editor *ed, double deadline);

void job_cancel(editor *ed);

#endif
