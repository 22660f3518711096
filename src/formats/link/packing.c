#include "link/packing.h"

#include "tiled/parse/base64.h"

#include <formats/link.h>
#include <level/message.h>
#include <platform/memory_stream.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

static const char head[] = FP_LINK_PREFIX "1.";
static const char url_safe[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
static const char cut_short[] =
    "The link is cut short. Mail and chat programs do that to long links: ask for it in a file.";
static const char damaged[] = "The link is damaged: it has been changed since it was made.";

static void replace(char *text, char old, char replacement) {
    for (text = strchr(text, old); text != NULL; text = strchr(text + 1, old)) {
        *text = replacement;
    }
}

static bool refuse_size(fp_message *message) {
    return fp_fail(message,
                   "The level is too large for a link, which holds at most %d characters, or %d "
                   "MiB before it is compressed. Send the level as a file.",
                   FP_LINK_MAX_LENGTH, FP_LINK_MAX_UNPACKED >> 20);
}

static bool encode(const uint8_t *packed, size_t size, char **fragment) {
    fp_memory_stream stream;
    if (!fp_memory_stream_open(&stream)) {
        return false;
    }
    fputs(head, stream.out);
    fp_base64_write(packed, size, stream.out);
    if (!fp_memory_stream_close(&stream)) {
        return false;
    }
    char *digits = stream.bytes + strlen(head);
    replace(digits, '+', '-');
    replace(digits, '/', '_');
    digits[strcspn(digits, "=")] = '\0';
    *fragment = stream.bytes;
    return true;
}

bool fp_link_pack(const char *bytes, size_t size, char **fragment, fp_message *message) {
    if (size > FP_LINK_MAX_UNPACKED) {
        return refuse_size(message);
    }
    uLongf room = (FP_LINK_MAX_LENGTH - sizeof head) / 4 * 3;
    uint8_t *packed = malloc(room);
    const int result =
        packed == NULL ? Z_MEM_ERROR : compress(packed, &room, (const Bytef *)bytes, (uLong)size);
    const bool made = result == Z_OK && encode(packed, room, fragment);
    free(packed);
    return made ||
           (result == Z_BUF_ERROR ? refuse_size(message) : fp_fail_memory(message, FP_LINK_NAME));
}

static bool check_head(const char *fragment, size_t length, fp_message *message) {
    const size_t prefix = strlen(FP_LINK_PREFIX);
    if (length > FP_LINK_MAX_LENGTH) {
        return refuse_size(message);
    }
    if (strncmp(fragment, head, length < strlen(head) ? length : strlen(head)) == 0) {
        return length > strlen(head) || fp_fail(message, cut_short);
    }
    if (strncmp(fragment, FP_LINK_PREFIX, prefix) != 0) {
        return fp_fail(message, "What follows the # in the address is not a link to a level.");
    }
    const int digits = (int)strspn(fragment + prefix, "0123456789");
    if (digits == 0 || digits > 4 || fragment[prefix + (size_t)digits] != '.') {
        return fp_fail(message, damaged);
    }
    return fp_fail(message, "The link has version %.*s, and this Footpath reads only version 1.",
                   digits, fragment + prefix);
}

/* Returns zlib's last result, or Z_OK once there is more than the limit. */
static int inflate_into(const uint8_t *packed, size_t size, FILE *out) {
    z_stream zlib = {.next_in = packed, .avail_in = (uInt)size};
    int result = inflateInit(&zlib);
    while (result == Z_OK && zlib.total_out <= FP_LINK_MAX_UNPACKED) {
        uint8_t piece[1 << 14];
        zlib.next_out = piece;
        zlib.avail_out = sizeof piece;
        result = inflate(&zlib, Z_NO_FLUSH);
        fwrite(piece, 1, sizeof piece - zlib.avail_out, out);
    }
    inflateEnd(&zlib);
    return zlib.total_out > FP_LINK_MAX_UNPACKED ? Z_OK : result;
}

/* The digits end at the first other character, such as the full stop of a sentence. */
static int decode_into(const char *text, FILE *out) {
    const size_t length = strspn(text, url_safe);
    char *digits = fp_string_copy(text);
    uint8_t *packed = malloc(length + 1);
    size_t size = 0;
    int result = Z_MEM_ERROR;
    if (digits != NULL && packed != NULL) {
        replace(digits, '-', '+');
        replace(digits, '_', '/');
        fp_base64_decode(digits, length, packed, &size);
        result = inflate_into(packed, size, out);
    }
    free(digits);
    free(packed);
    return result == Z_BUF_ERROR && strpbrk(text + length, url_safe) != NULL ? Z_DATA_ERROR
                                                                             : result;
}

bool fp_link_unpack(const char *fragment, char **bytes, size_t *size, fp_message *message) {
    fp_memory_stream stream;
    if (!check_head(fragment, strlen(fragment), message)) {
        return false;
    }
    if (!fp_memory_stream_open(&stream)) {
        return fp_fail_memory(message, FP_LINK_NAME);
    }
    const int result = decode_into(fragment + strlen(head), stream.out);
    if (!fp_memory_stream_close(&stream) || result == Z_MEM_ERROR) {
        fp_fail_memory(message, FP_LINK_NAME);
    } else if (result == Z_STREAM_END) {
        *bytes = stream.bytes;
        *size = stream.size;
        return true;
    } else if (result == Z_OK) {
        refuse_size(message);
    } else {
        fp_fail(message, "%s", result == Z_BUF_ERROR ? cut_short : damaged);
    }
    free(stream.bytes);
    return false;
}
