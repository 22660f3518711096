#include <platform/memory_stream.h>

#include <stdlib.h>

bool fp_memory_stream_open(fp_memory_stream *stream) {
    *stream = (fp_memory_stream){0};
    stream->out = open_memstream(&stream->bytes, &stream->size);
    return stream->out != NULL;
}

bool fp_memory_stream_close(fp_memory_stream *stream) {
    const bool damaged = ferror(stream->out) != 0;
    const bool whole = fclose(stream->out) == 0 && !damaged && stream->bytes != NULL;
    stream->out = NULL;
    if (!whole) {
        free(stream->bytes);
        *stream = (fp_memory_stream){0};
    }
    return whole;
}
