/* Windows has no stream into memory. A file marked as temporary stays in the system's cache. */
#include <platform/memory_stream.h>

#include "windows/wide.h"

#include <platform/files.h>

bool fp_memory_stream_open(fp_memory_stream *stream) {
    *stream = (fp_memory_stream){0};
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH];
    if (GetTempPathW(ARRAYSIZE(folder), folder) != 0 && GetTempFileNameW(folder, L"fp", 0, path)) {
        /* T is for temporary, and D deletes it when it is closed. */
        stream->out = _wfopen(path, L"w+bTD");
        if (stream->out == NULL) {
            DeleteFileW(path);
        }
    }
    return stream->out != NULL;
}

bool fp_memory_stream_close(fp_memory_stream *stream) {
    FILE *file = stream->out;
    *stream = (fp_memory_stream){0};
    const bool whole =
        fflush(file) == 0 && !ferror(file) && fseek(file, 0, SEEK_SET) == 0 &&
        fp_stream_read(file, SIZE_MAX - 1, &stream->bytes, &stream->size) == FP_IO_OK;
    fclose(file);
    return whole;
}
