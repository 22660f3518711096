/* What a writer is given, and how it tells a person what its format could not hold. */
#ifndef FORMATS_OUTPUT_H
#define FORMATS_OUTPUT_H

#include <formats/saving.h>

typedef struct fp_sink {
    const char *path; /* for messages */
    FILE *out;        /* its errors are the caller's to check */
    fp_save *save;    /* for fp_save_progress; may be NULL */
} fp_sink;

/* `message` comes in empty, and is used as by fp_level_save. */
typedef bool fp_write_fn(const fp_level *level, const fp_sink *sink, fp_message *message);

/* If `lost`, adds `what` to the list in the message. */
void fp_note_loss(fp_message *message, const char *path, bool lost, const char *what);

/* Notes what every bare map loses: the name, a hex grid, edges, heights, links, the user's data,
 * and any rules but those that the format's reader assumes. */
void fp_note_setting_losses(fp_message *message, const char *path, const fp_level *level,
                            const fp_rules *assumed);

/* Notes what the route and its unit lose in a format that has only one start and one goal. */
void fp_note_route_losses(fp_message *message, const char *path, const fp_level *level,
                          const fp_route *route);

bool fp_routes_have_user_data(const fp_level *level);
bool fp_links_have_user_data(const fp_level *level);

/* Whether a unit on squares moves alike under both. */
bool fp_same_rules(const fp_rules *first, const fp_rules *second);

/* Whether the level has more than the one plain unit that a new level has. */
bool fp_has_own_units(const fp_level *level);

#endif
