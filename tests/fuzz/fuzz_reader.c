/* Feeds one reader any bytes. It must either name the cause or give a level that can be saved.
 * FUZZ_PATH chooses the reader, and the folder in which it finds the files that an input names. */
#include <formats/format.h>
#include <platform/paths.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Saving a large map finds nothing more, and would take most of the time. */
enum { MAX_SAVED_CELLS = 10000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const char *promise, const fp_message *message) {
    if (!holds) {
        fprintf(stderr, "broken: %s (%s)\n", promise, message->text);
        abort();
    }
}

/* Otherwise nearly every change to a PNG would end at its chunk's checksum. */
static void mend_checksums(uint8_t *bytes, size_t size) {
    for (size_t at = 8; at + 12 <= size;) {
        const size_t length = (size_t)bytes[at + 2] << 8 | bytes[at + 3];
        if (length > size - at - 12) {
            return;
        }
        const uLong sum = crc32(0, bytes + at + 4, (uInt)length + 4);
        at += length + 12;
        for (size_t i = 0; i < 4; i++) {
            bytes[at - 1 - i] = (uint8_t)(sum >> 8 * i);
        }
    }
}

static void save_and_read(const fp_level *level, const char *path) {
    const fp_format *format = fp_format_of(path);
    char *bytes = NULL;
    size_t size = 0;
    fp_message message = {""};
    require(fp_format_write(format, path, level, &bytes, &size, &message), "it saves", &message);
    fp_level *again = NULL;
    require(fp_level_load_memory(path, bytes, size, NULL, &again, &message), "it reads back",
            &message);
    const size_t cells = (size_t)fp_map_width(level->map) * (size_t)fp_map_height(level->map);
    require(memcmp(fp_map_cells(level->map), fp_map_cells(again->map), cells) == 0,
            "it has the same cells", &message);
    fp_level_destroy(again);
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fp_message message = {""};
    uint8_t *bytes = calloc(size + 1, 1);
    require(bytes != NULL, "there is memory", &message);
    memcpy(bytes, data, size);
    if (fp_path_has_extension(FUZZ_PATH, ".png")) {
        mend_checksums(bytes, size);
    }
    fp_level *level = NULL;
    if (!fp_level_load_memory(FUZZ_PATH, bytes, size, NULL, &level, &message)) {
        require(message.text[0] != '\0', "an error has a message", &message);
    } else if (fp_map_width(level->map) * fp_map_height(level->map) <= MAX_SAVED_CELLS) {
        save_and_read(level, "saved.json");
        /* An export draws its tiles, which is slow, so only some inputs get one. */
        if (size % 8 == 0) {
            save_and_read(level, "saved.tmx");
        }
    }
    fp_level_destroy(level);
    free(bytes);
    return 0;
}
