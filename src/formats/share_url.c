/* A level and its view, to and from the compressed text of a share URL. Messages call it a link, as
 * users do. */
#include <formats/share_url.h>

#include "json_input.h"
#include "tiled/syntax.h"

#include <formats/format.h>
#include <level/message.h>
#include <level/route.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

/* Where a message would name a file. */
#define URL_NAME "the link"

static const char head[] = FP_SHARE_URL_PREFIX "1.";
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
                   FP_SHARE_URL_MAX_LENGTH, FP_SHARE_URL_MAX_UNPACKED >> 20);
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

bool fp_share_url_pack(const char *bytes, size_t size, char **fragment, fp_message *message) {
    if (size > FP_SHARE_URL_MAX_UNPACKED) {
        return refuse_size(message);
    }
    uLongf room = (FP_SHARE_URL_MAX_LENGTH - sizeof head) / 4 * 3;
    uint8_t *packed = malloc(room);
    const int result =
        packed == NULL ? Z_MEM_ERROR : compress(packed, &room, (const Bytef *)bytes, (uLong)size);
    const bool made = result == Z_OK && encode(packed, room, fragment);
    free(packed);
    return made ||
           (result == Z_BUF_ERROR ? refuse_size(message) : fp_fail_memory(message, URL_NAME));
}

static bool check_head(const char *fragment, size_t length, fp_message *message) {
    const size_t prefix = strlen(FP_SHARE_URL_PREFIX);
    if (length > FP_SHARE_URL_MAX_LENGTH) {
        return refuse_size(message);
    }
    if (strncmp(fragment, head, length < strlen(head) ? length : strlen(head)) == 0) {
        return length > strlen(head) || fp_fail(message, cut_short);
    }
    if (strncmp(fragment, FP_SHARE_URL_PREFIX, prefix) != 0) {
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
    while (result == Z_OK && zlib.total_out <= FP_SHARE_URL_MAX_UNPACKED) {
        uint8_t piece[1 << 14];
        zlib.next_out = piece;
        zlib.avail_out = sizeof piece;
        result = inflate(&zlib, Z_NO_FLUSH);
        fwrite(piece, 1, sizeof piece - zlib.avail_out, out);
    }
    inflateEnd(&zlib);
    return zlib.total_out > FP_SHARE_URL_MAX_UNPACKED ? Z_OK : result;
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

/* The caller frees the bytes, which end in a NUL. NULL, with a message, on failure. */
static char *unpack(const char *fragment, size_t *size, fp_message *message) {
    fp_memory_stream stream;
    if (!check_head(fragment, strlen(fragment), message)) {
        return NULL;
    }
    if (!fp_memory_stream_open(&stream)) {
        fp_fail_memory(message, URL_NAME);
        return NULL;
    }
    const int result = decode_into(fragment + strlen(head), stream.out);
    if (!fp_memory_stream_close(&stream) || result == Z_MEM_ERROR) {
        fp_fail_memory(message, URL_NAME);
    } else if (result == Z_STREAM_END) {
        *size = stream.size;
        return stream.bytes;
    } else if (result == Z_OK) {
        refuse_size(message);
    } else {
        fp_fail(message, "%s", result == Z_BUF_ERROR ? cut_short : damaged);
    }
    free(stream.bytes);
    return NULL;
}

static void write_search(const fp_shared_search *search, FILE *out) {
    const fp_search_settings *settings = &search->settings;
    fprintf(out, "{\"algorithm\":\"%s\",\"heuristic\":\"%s\",\"weight\":%s,\"ties\":\"%s\"",
            fp_word(FP_WORDS_ALGORITHM, (int)settings->algorithm),
            fp_word(FP_WORDS_HEURISTIC, (int)settings->heuristic),
            fp_number_format(settings->weight, 17).text,
            fp_word(FP_WORDS_TIES, (int)settings->ties));
    if (search->unit != SIZE_MAX) {
        fprintf(out, ",\"unit\":%u", (unsigned)search->unit);
    }
    fputs(search->prepared ? ",\"prepared\":true}" : "}", out);
}

static void write_view(const fp_shared_view *view, FILE *out) {
    fprintf(out, "{\"route\":%u,", (unsigned)view->route);
    if (view->step >= 0) {
        fprintf(out, "\"step\":%d,", view->step);
    }
    fputs(view->own_search ? "\"own_search\":true," : "", out);
    fputs(view->alone ? "\"alone\":true," : "", out);
    for (size_t i = 0; i < view->search_count; i++) {
        fputs(i == 0 ? "\"searches\":[" : ",", out);
        write_search(&view->searches[i], out);
    }
    fputs("]}\n", out);
}

bool fp_share_url_write(const fp_level *level, const fp_shared_view *view, char **fragment,
                        fp_message *message) {
    char *file = NULL;
    size_t size = 0;
    if (!fp_format_write(fp_format_at(0), URL_NAME, level, &file, &size, message)) {
        return false;
    }
    fp_memory_stream stream;
    bool joined = fp_memory_stream_open(&stream);
    if (joined) {
        write_view(view, stream.out);
        fwrite(file, 1, size, stream.out);
        joined = fp_memory_stream_close(&stream);
    }
    free(file);
    if (!joined) {
        return fp_fail_memory(message, URL_NAME);
    }
    const bool packed = fp_share_url_pack(stream.bytes, stream.size, fragment, message);
    free(stream.bytes);
    return packed;
}

static bool read_search(const fp_fields *fields, const fp_level *level, fp_shared_search *search) {
    fp_search_settings *settings = &search->settings;
    int algorithm = (int)settings->algorithm;
    int heuristic = (int)settings->heuristic;
    int ties = (int)settings->ties;
    int32_t unit = -1;
    if (!json_is_object(fields->object)) {
        return fp_field_refuse(fields, "searches", fields->object, "a list of objects");
    }
    const bool read = fp_field_word(fields, "algorithm", FP_WORDS_ALGORITHM, &algorithm) &&
                      fp_field_word(fields, "heuristic", FP_WORDS_HEURISTIC, &heuristic) &&
                      fp_field_number(fields, "weight", 0, FP_MAX_WEIGHT, &settings->weight) &&
                      fp_field_word(fields, "ties", FP_WORDS_TIES, &ties) &&
                      fp_field_boolean(fields, "prepared", &search->prepared) &&
                      fp_field_integer(fields, "unit", 0, (int32_t)level->unit_count - 1, &unit);
    settings->algorithm = (fp_algorithm)algorithm;
    settings->heuristic = (fp_heuristic)heuristic;
    settings->ties = (fp_ties)ties;
    search->unit = unit < 0 ? SIZE_MAX : (size_t)unit;
    return read;
}

static bool read_view_fields(const fp_fields *fields, const fp_level *level, fp_shared_view *view) {
    const fp_shared_search usual = {fp_default_search(FP_ALGORITHM_ASTAR), SIZE_MAX, false};
    const int32_t last_route = level->route_count > 0 ? (int32_t)level->route_count - 1 : 0;
    int32_t route = 0;
    json_t *searches = NULL;
    *view = (fp_shared_view){.step = -1, .searches = {usual}, .search_count = 1};
    if (!json_is_object(fields->object)) {
        return fp_field_refuse(fields, "its first line", fields->object, "an object");
    }
    bool read = fp_field_integer(fields, "route", 0, last_route, &route) &&
                fp_field_integer(fields, "step", 0, INT32_MAX, &view->step) &&
                fp_field_boolean(fields, "own_search", &view->own_search) &&
                fp_field_boolean(fields, "alone", &view->alone) &&
                fp_field_list(fields, "searches", FP_SHARE_URL_MAX_SEARCHES, &searches);
    view->route = (size_t)route;
    for (size_t i = 0; read && i < json_array_size(searches); i++) {
        fp_fields item = *fields;
        item.object = json_array_get(searches, i);
        view->searches[i] = usual;
        read = read_search(&item, level, &view->searches[i]);
        view->search_count = i + 1;
    }
    return read;
}

static bool read_view(const char *line, const fp_level *level, fp_shared_view *view,
                      fp_message *message) {
    const fp_input input = {.path = URL_NAME, .bytes = line, .size = strlen(line)};
    const fp_fields fields = {
        .path = URL_NAME, .object = fp_json_parse(&input, message), .message = message};
    const bool read = fields.object != NULL && read_view_fields(&fields, level, view);
    json_decref(fields.object);
    return read;
}

bool fp_share_url_read(const char *fragment, fp_level **level, fp_shared_view *view,
                       fp_message *message) {
    size_t size = 0;
    char *bytes = unpack(fragment, &size, message);
    if (bytes == NULL) {
        return false;
    }
    const size_t line = strcspn(bytes, "\n");
    const size_t file = line < size ? line + 1 : size;
    bytes[line] = '\0';
    fp_level *read = NULL;
    const bool whole = fp_format_read(fp_format_at(0), URL_NAME, bytes + file, size - file, NULL,
                                      &read, message) &&
                       read_view(bytes, read, view, message);
    free(bytes);
    return fp_read_finish(whole, read, level);
}
