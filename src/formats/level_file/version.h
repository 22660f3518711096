/* Which version of the level file a level needs, and what a later version's keys are in an earlier
 * file: the user's own, which are kept and mean nothing. */
#ifndef FORMATS_LEVEL_FILE_VERSION_H
#define FORMATS_LEVEL_FILE_VERSION_H

#include "json/fields.h"

enum { FP_FIRST_FORMAT = 1, FP_NEWEST_FORMAT = 2 };

typedef enum fp_key_owner { FP_KEY_OF_LEVEL, FP_KEY_OF_UNIT, FP_KEY_OF_ROUTE } fp_key_owner;

/* The oldest that holds all of the level, so that as many programs as possible open it. */
int fp_level_version(const fp_level *level);

/* fp_fields_keep_unknown, where `known` has the keys of the first format and `version` may add
 * others. Warns of a key that a later version would read. */
bool fp_keep_users_keys(const fp_fields *fields, fp_key_owner owner, int version,
                        const char *const *known, char **extra);

/* Renames those of the user's keys that `version` would read: "links" becomes "user_links".
 * `extra` may be NULL. False when out of memory. */
bool fp_rename_users_keys(json_t *extra, fp_key_owner owner, int version);

#endif
