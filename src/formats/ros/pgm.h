/* Decodes a PGM picture, in binary (P5) or as text (P2). */
#ifndef FORMATS_ROS_PGM_H
#define FORMATS_ROS_PGM_H

#include <footpath/level.h>

typedef struct fp_pgm {
    int32_t width, height; /* at most FP_MAX_SIDE */
    uint8_t *greys;        /* row after row, from 0 for black to 255; the caller frees them */
} fp_pgm;

/* `name` is for the message. */
bool fp_pgm_decode(const void *bytes, size_t size, const char *name, fp_pgm *pgm,
                   fp_message *message);

#endif
