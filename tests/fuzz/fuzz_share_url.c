/* Reads any bytes as a share URL, and again as what one holds, since nearly every change to the
 * first would end at the checksum. A URL that is read must be one that can be written. */
#include <formats/share_url.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void follow(const char *fragment) {
    fp_level *level = NULL;
    fp_shared_view view;
    fp_message message = {""};
    char *again = NULL;
    const bool sound = fp_share_url_read(fragment, &level, &view, &message)
                           ? fp_share_url_write(level, &view, &again, &message)
                           : message.text[0] != '\0';
    if (!sound) {
        abort();
    }
    free(again);
    fp_level_destroy(level);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    char *packed = NULL;
    fp_message message;
    if (text == NULL || !fp_share_url_pack(memcpy(text, data, size), size, &packed, &message)) {
        abort();
    }
    follow(text);
    follow(packed);
    free(text);
    free(packed);
    return 0;
}
