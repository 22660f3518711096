/* The keys of the level file, and what becomes of any other: in the newest format it is bad input,
 * and in an older file it moves under "user". */
#ifndef FORMATS_LEVEL_FILE_KEYS_H
#define FORMATS_LEVEL_FILE_KEYS_H

#include "json_input.h"

enum { FP_FIRST_FORMAT = 1, FP_NEWEST_FORMAT = 3 };

typedef enum fp_key_owner {
    FP_KEY_OF_LEVEL,
    FP_KEY_OF_UNIT,
    FP_KEY_OF_ROUTE,
    FP_KEY_OF_TERRAIN,
    FP_KEY_OF_EDGE_TERRAIN,
    FP_KEY_OF_EDGES,
    FP_KEY_OF_LINK,
    FP_KEY_OF_SOURCE,
    FP_KEY_OF_FACING,
    FP_KEY_OF_SEARCH
} fp_key_owner;

/* One file's. Set the version, and leave the rest zero. */
typedef struct fp_key_checker {
    int32_t version;
    fp_message listed; /* the moved keys that deserve a warning */
    size_t unlisted;   /* and how many more there were */
    size_t latest;     /* where in `listed` those of the latest object begin */
} fp_key_checker;

/* Call it before reading an object, which then has only the keys of the file's format. `user` gets
 * the text of the user's own data, if there is any, and the caller frees it. */
bool fp_check_keys(fp_key_checker *checker, const fp_fields *fields, fp_key_owner owner,
                   char **user);

/* Adds the warning about moved keys to the message. After a failure it adds only those of the
 * latest object, which may be why a key is missing. */
void fp_report_moved_keys(const fp_key_checker *checker, const fp_fields *top, bool failed);

#endif
