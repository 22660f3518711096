#include "tiled/parse/cells.h"

#include "tiled/parse/base64.h"
#include "tiled/parse/fields.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum { ID_SIZE = 4, BATCH = 2048, ZLIB_OR_GZIP = MAX_WBITS + 32 };

typedef struct id_stream {
    fp_tiled_node block;
    size_t expected, seen;
    fp_tiled_ids_fn *receive;
    void *context;
    size_t waiting; /* bytes in `bytes` */
    uint8_t bytes[BATCH * ID_SIZE];
} id_stream;

static bool deliver(id_stream *stream, const uint32_t *ids, size_t count) {
    if (count > stream->expected - stream->seen) {
        return fp_tiled_fail(stream->block, "the data holds more than its %zu cells",
                             stream->expected);
    }
    stream->seen += count;
    stream->receive(stream->context, ids, count);
    return !fp_tiled_failed(stream->block);
}

/* Delivers the whole ids among the waiting bytes. */
static bool flush(id_stream *stream) {
    uint32_t ids[BATCH];
    const size_t count = stream->waiting / ID_SIZE;
    const uint8_t *bytes = stream->bytes;
    for (size_t i = 0; i < count; i++, bytes += ID_SIZE) {
        ids[i] = (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                 (uint32_t)bytes[3] << 24;
    }
    stream->waiting %= ID_SIZE;
    memmove(stream->bytes, bytes, stream->waiting);
    return deliver(stream, ids, count);
}

static void read_raw(id_stream *stream, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size; done += sizeof stream->bytes) {
        stream->waiting = size - done < sizeof stream->bytes ? size - done : sizeof stream->bytes;
        memcpy(stream->bytes, bytes + done, stream->waiting);
        if (!flush(stream)) {
            return;
        }
    }
}

static void read_deflate(id_stream *stream, const uint8_t *bytes, size_t size) {
    z_stream zlib = {.next_in = bytes, .avail_in = (uInt)size};
    int status = inflateInit2(&zlib, ZLIB_OR_GZIP);
    for (bool wanted = true; wanted && status == Z_OK; wanted = flush(stream)) {
        zlib.next_out = stream->bytes + stream->waiting;
        zlib.avail_out = (uInt)(sizeof stream->bytes - stream->waiting);
        status = inflate(&zlib, Z_NO_FLUSH);
        stream->waiting = sizeof stream->bytes - zlib.avail_out;
    }
    if (status != Z_STREAM_END) {
        fp_tiled_fail(stream->block, "cannot decompress the data: %s",
                      status == Z_BUF_ERROR ? "it is cut short"
                      : zlib.msg            ? zlib.msg
                                            : zError(status));
    }
    inflateEnd(&zlib);
}

static void read_zstd(id_stream *stream, const uint8_t *bytes, size_t size) {
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    if (!zstd) {
        fp_tiled_out_of_memory(stream->block);
        return;
    }
    ZSTD_inBuffer in = {bytes, size, 0};
    for (bool wanted = true; wanted;) {
        ZSTD_outBuffer out = {stream->bytes, sizeof stream->bytes, stream->waiting};
        const size_t unfinished = ZSTD_decompressStream(zstd, &out, &in);
        const bool drained = in.pos == in.size;
        if (ZSTD_isError(unfinished) || (unfinished && drained && out.pos < out.size)) {
            fp_tiled_fail(stream->block, "cannot decompress the data: %s",
                          ZSTD_isError(unfinished) ? ZSTD_getErrorName(unfinished)
                                                   : "it is cut short");
            break;
        }
        stream->waiting = out.pos;
        wanted = flush(stream) && (unfinished || !drained);
    }
    ZSTD_freeDCtx(zstd);
}

static void read_base64(id_stream *stream, fp_tiled_node layer, fp_tiled_text text) {
    static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd", NULL};
    static void (*const READERS[])(id_stream *, const uint8_t *,
                                   size_t) = {read_raw, read_deflate, read_deflate, read_zstd};
    const size_t compression = fp_tiled_choice(fp_tiled_member(layer, "compression"), COMPRESSIONS);
    uint8_t *bytes = malloc(text.size / 4 * 3 + 3);
    size_t size = 0;
    if (!bytes) {
        fp_tiled_out_of_memory(layer);
    } else if (!fp_base64_decode(text.bytes, text.size, bytes, &size)) {
        fp_tiled_fail(stream->block, "the data is not base64");
    } else if (!fp_tiled_failed(layer)) {
        READERS[compression](stream, bytes, size);
    }
    free(bytes);
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
        at++;
    }
    return at;
}

static void read_csv(id_stream *stream, fp_tiled_text text) {
    const char *end = text.bytes + text.size;
    uint32_t ids[BATCH];
    size_t count = 0;
    for (const char *at = skip_blanks(text.bytes, end); at < end;) {
        const char *first = at;
        uint64_t id = 0;
        for (; at < end && *at >= '0' && *at <= '9' && id <= UINT32_MAX; at++) {
            id = id * 10 + (uint64_t)(*at - '0');
        }
        const bool has_digits = at > first;
        at = skip_blanks(at, end);
        if (!has_digits || id > UINT32_MAX || (at < end && *at != ',')) {
            fp_tiled_fail(stream->block,
                          "cell %zu of the data: expected a tile id and a comma, found \"%.*s\"",
                          stream->seen + count + 1, end - first < 12 ? (int)(end - first) : 12,
                          first);
            return;
        }
        at = skip_blanks(at + (at < end), end);
        ids[count++] = (uint32_t)id;
        if (count == BATCH || at == end) {
            if (!deliver(stream, ids, count)) {
                return;
            }
            count = 0;
        }
    }
}

static fp_tiled_text data_text(fp_tiled_node block) {
    const json_t *data = fp_tiled_required(block, "data").value;
    if (json_is_string(data)) {
        return (fp_tiled_text){json_string_value(data), json_string_length(data)};
    }
    const fp_tiled_text all = fp_tiled_cell_text(block.reader);
    const size_t offset = (size_t)json_integer_value(json_array_get(data, 0));
    const size_t size = (size_t)json_integer_value(json_array_get(data, 1));
    if (json_array_size(data) != 2 || !json_is_integer(json_array_get(data, 0)) ||
        !json_is_integer(json_array_get(data, 1)) || offset > all.size ||
        size > all.size - offset) {
        fp_tiled_fail(block, "\"data\" must be a list of tile ids or base64 text");
        return (fp_tiled_text){"", 0};
    }
    return (fp_tiled_text){all.bytes + offset, size};
}

bool fp_tiled_has_cells(fp_tiled_node layer) {
    if (!fp_tiled_member(layer, "data").value) {
        return false;
    }
    const fp_tiled_text text = data_text(layer);
    return skip_blanks(text.bytes, text.bytes + text.size) < text.bytes + text.size;
}

bool fp_tiled_read_cells(fp_tiled_node layer, fp_tiled_node block, size_t count,
                         fp_tiled_ids_fn *receive, void *context) {
    static const char *const ENCODINGS[] = {"", "csv", "base64", NULL};
    const size_t encoding = fp_tiled_choice(fp_tiled_member(layer, "encoding"), ENCODINGS);
    const fp_tiled_text text = data_text(block);
    if (fp_tiled_failed(block)) {
        return false;
    }
    id_stream stream = {.block = block, .expected = count, .receive = receive, .context = context};
    if (strcmp(ENCODINGS[encoding], "base64") == 0) {
        read_base64(&stream, layer, text);
    } else {
        read_csv(&stream, text);
    }
    if (stream.seen < count) {
        fp_tiled_fail(block, "the data holds %zu of its %zu cells", stream.seen, count);
    } else if (stream.waiting > 0) {
        fp_tiled_fail(block, "the data holds more than its %zu cells", count);
    }
    return !fp_tiled_failed(block);
}
