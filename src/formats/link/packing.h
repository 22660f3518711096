/* Bytes to and from the compressed text of a link. */
#ifndef FORMATS_LINK_PACKING_H
#define FORMATS_LINK_PACKING_H

#include <footpath/level.h>

/* What messages call a link, where they would name a file. */
#define FP_LINK_NAME "the link"

/* The caller frees what either gives, which ends in a NUL. */
bool fp_link_pack(const char *bytes, size_t size, char **fragment, fp_message *message);
bool fp_link_unpack(const char *fragment, char **bytes, size_t *size, fp_message *message);

#endif
