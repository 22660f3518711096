/* A level and a moment of its search as the fragment of a web address: "level=1." and then, in
 * URL-safe base64, a zlib stream of one line of JSON for the view followed by a level file. */
#ifndef FORMATS_SHARE_URL_H
#define FORMATS_SHARE_URL_H

#include <footpath/level.h>

#define FP_SHARE_URL_PREFIX "level="

/* The longest fragment is one that every current browser takes. */
enum {
    FP_SHARE_URL_MAX_LENGTH = 1000000,
    FP_SHARE_URL_MAX_UNPACKED = 32 << 20,
    FP_SHARE_URL_MAX_SEARCHES = 4
};

typedef struct fp_shared_search {
    fp_search_settings settings;
    size_t unit; /* SIZE_MAX for the route's */
    bool prepared;
} fp_shared_search;

typedef struct fp_shared_view {
    size_t route; /* 0 in a level that has none */
    int32_t step; /* negative for the end of the search */
    fp_shared_search searches[FP_SHARE_URL_MAX_SEARCHES];
    size_t search_count; /* at least 1 */
    bool own_search;     /* of a route in a group; otherwise `step` is a tick of the group */
    bool alone;          /* each unit of that group goes alone */
} fp_shared_view;

/* The fragment, without its "#". The caller frees it. */
bool fp_share_url_write(const fp_level *level, const fp_shared_view *view, char **fragment,
                        fp_message *message);

/* The last step of writing: the fragment for any bytes. The caller frees it. */
bool fp_share_url_pack(const char *bytes, size_t size, char **fragment, fp_message *message);

/* `message` is used as by fp_level_load. What the view names is in the level. */
bool fp_share_url_read(const char *fragment, fp_level **level, fp_shared_view *view,
                       fp_message *message);

#endif
