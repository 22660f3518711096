/* What the editor remembers from one start to the next. */
#ifndef MODEL_PREFERENCES_H
#define MODEL_PREFERENCES_H

#include <footpath/level.h>
#include <platform/files.h>

enum { MAX_RECENT = 8, LEAST_SCALE = 75, MOST_SCALE = 250, SCALE_STEP = 25 };

typedef struct preferences {
    int32_t window_width, window_height; /* in points */
    int32_t scale_percent;
    int32_t speed;
    int32_t brush_size;
    bool light_theme, parent_arrows, every_control;
    fp_filepath recent[MAX_RECENT];
    size_t recent_count;
} preferences;

/* A missing or damaged file, or a value out of range, gives the default. `folder` may be NULL. */
void preferences_load(preferences *prefs, const char *folder);
bool preferences_save(const preferences *prefs, const char *folder, fp_message *message);
void preferences_add_recent(preferences *prefs, const char *path);

#endif
