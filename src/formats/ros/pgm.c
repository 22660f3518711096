#include "ros/pgm.h"

#include <level/message.h>
#include <stdlib.h>
#include <string.h>

enum { WHITE = 255, DEEPEST = 65535, TOO_LARGE = 100000000 };

typedef struct pgm_reader {
    const uint8_t *at, *end;
    bool is_text, has_crlf;
    int32_t white;
} pgm_reader;

static bool is_blank(uint8_t byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* The next number, after blanks and comments; -1 if something else comes. */
static int32_t next_number(pgm_reader *reader) {
    for (bool in_comment = false; reader->at < reader->end; reader->at++) {
        const uint8_t byte = *reader->at;
        in_comment = byte == '#' || (in_comment && byte != '\n' && byte != '\r');
        if (!in_comment && !is_blank(byte)) {
            break;
        }
    }
    int32_t number = -1;
    for (; reader->at < reader->end && *reader->at >= '0' && *reader->at <= '9'; reader->at++) {
        number = number < TOO_LARGE ? (number < 0 ? 0 : number * 10) + (*reader->at - '0') : number;
    }
    return number;
}

static int32_t next_sample(pgm_reader *reader) {
    if (reader->is_text) {
        return next_number(reader);
    }
    const int32_t first = *reader->at++;
    return reader->white > WHITE ? first << 8 | *reader->at++ : first;
}

static bool read_header(pgm_reader *reader, const char *name, fp_pgm *pgm, fp_message *message) {
    if (reader->end - reader->at >= 3 && memcmp(reader->at, "\xEF\xBB\xBF", 3) == 0) {
        reader->at += 3;
    }
    const uint8_t *magic = reader->at;
    if (reader->end - magic < 3 || magic[0] != 'P' || (magic[1] != '2' && magic[1] != '5')) {
        return fp_fail(message, "%s: not a PGM picture: it must begin with P5 or P2", name);
    }
    reader->is_text = magic[1] == '2';
    reader->has_crlf = magic[2] == '\r';
    reader->at += 2;
    pgm->width = next_number(reader);
    pgm->height = next_number(reader);
    reader->white = next_number(reader);
    if (pgm->width < 1 || pgm->height < 1 || reader->white < 1 || reader->white > DEEPEST) {
        return fp_fail(message, "%s: the header must give a width, a height and a white of 1 to %d",
                       name, DEEPEST);
    }
    if (pgm->width > FP_MAX_SIDE || pgm->height > FP_MAX_SIDE) {
        return fp_fail(message, "%s: the picture is %d x %d pixels; the limit is %d x %d", name,
                       pgm->width, pgm->height, FP_MAX_SIDE, FP_MAX_SIDE);
    }
    /* One blank ends the header, or two if its lines end in CRLF. */
    const bool is_pair =
        reader->has_crlf && reader->end - reader->at >= 2 && memcmp(reader->at, "\r\n", 2) == 0;
    reader->at += (reader->at < reader->end) + is_pair;
    const int64_t sample_size = !reader->is_text && reader->white > WHITE ? 2 : 1;
    return reader->end - reader->at >= sample_size * pgm->width * pgm->height ||
           fp_fail(message, "%s: the file is too short for its %d x %d pixels", name, pgm->width,
                   pgm->height);
}

bool fp_pgm_decode(const void *bytes, size_t size, const char *name, fp_pgm *pgm,
                   fp_message *message) {
    pgm_reader reader = {.at = bytes, .end = (const uint8_t *)bytes + size, .white = WHITE};
    fp_pgm made = {0};
    if (!read_header(&reader, name, &made, message)) {
        return false;
    }
    const int32_t count = made.width * made.height;
    made.greys = malloc((size_t)count + 1);
    if (made.greys == NULL) {
        return fp_fail_memory(message, name);
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t sample = next_sample(&reader);
        if (sample < 0 || sample > reader.white) {
            free(made.greys);
            return fp_fail(message, "%s: pixel [%d, %d] is missing, or not a number from 0 to %d",
                           name, i % made.width, i / made.width, reader.white);
        }
        made.greys[i] =
            (uint8_t)(reader.white == WHITE ? sample
                                            : (sample * WHITE + reader.white / 2) / reader.white);
    }
    *pgm = made;
    return true;
}
