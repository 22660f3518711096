/* What the writers of every kind of picture share: the job, the terrain that its key lists, and
 * an animation's timing. */
#ifndef VIEW_PICTURE_JOB_H
#define VIEW_PICTURE_JOB_H

#include "app_state.h"
#include "search/narration.h"

typedef struct key_entry {
    uint8_t kind;
    const char *name;
    double cost;
    /* 0 for open floor and for a wall that blocks. Other kinds count from 1, those that block apart
     * from those that do not. */
    size_t number;
} key_entry;

typedef struct terrain_key {
    key_entry entries[FP_MAX_TERRAINS + 2];
    size_t count;
} terrain_key;

void terrain_key_make(terrain_key *key, const fp_level *level, size_t unit);
const key_entry *terrain_key_find(const terrain_key *key, uint8_t kind);

/* "costs 3", or "blocked". */
short_text key_cost_text(const key_entry *entry);

/* The search's frames, then the unit's journey if the search has reached its end, and then the last
 * step, held. */
typedef struct script {
    uint32_t first, steps;
    uint32_t search_frames, frames;
    double search_time; /* in hundredths of a second, as a GIF counts */
    bool reaches_end;
    bool glides; /* the steps are a group's ticks, which may have several frames each */
} script;

/* False, with a message, if there can be no such animation. */
bool script_make(script *plan, const editor *ed, const picture_options *options,
                 fp_message *message);

playback script_moment(const script *plan, uint32_t frame);
int script_delay(const script *plan, uint32_t frame);
double script_seconds(const script *plan);

typedef struct picture_layout {
    int width, height; /* in pixels */
    double scale;      /* of text, in pixels to a point */
    camera view;       /* of each pane */
    int key_height;    /* in points */
} picture_layout;

/* It has its own widgets and colours, because the window goes on drawing while it is in use. */
typedef struct picture_job {
    app *program;
    const picture_options *options;
    const char *path;
    fp_save *save;
    picture_layout layout;
    terrain_key terrain; /* if there is a colour key or a sheet */
    playback moment;     /* of a still */
    script plan;         /* of an animation */
    surface canvas;
    ui gui;
    color_cache caches[MAX_PANES];
} picture_job;

/* The level's name or, if it has none, its file's. */
const char *picture_title(const editor *ed);

/* Readies the job's widgets. On a surface that draws nothing, they only measure. */
void picture_begin(picture_job *job, const surface *target, double scale);

#endif
