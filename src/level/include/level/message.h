/* Wording errors and warnings. */
#ifndef LEVEL_MESSAGE_H
#define LEVEL_MESSAGE_H

#include <footpath/level.h>
#include <platform/compiler.h>
#include <stdarg.h>

/* Sets the message and returns false, so that a failure is one statement. The text is always one
 * line of valid UTF-8, whatever the arguments hold and wherever it is cut. */
FP_PRINTF(2, 3)
bool fp_fail(fp_message *message, const char *format, ...);

/* Appends to the message, with the same guarantee. */
FP_PRINTF(2, 3)
void fp_message_add(fp_message *message, const char *format, ...);

FP_PRINTF(2, 0)
void fp_message_add_list(fp_message *message, const char *format, va_list arguments);

/* True for FP_OK. Otherwise fails with the path and the engine's words for the error. */
bool fp_succeeded(fp_error error, const char *path, fp_message *message);
bool fp_fail_memory(fp_message *message, const char *path);

/* How many bytes the character has, or 0 if they are not UTF-8. */
size_t fp_utf8_length(const char *character);

typedef struct fp_character_text {
    char text[16];
} fp_character_text;

/* For a message: the character in quotes, or its code if it is not printable ASCII. */
fp_character_text fp_character_name(char character);

#endif
