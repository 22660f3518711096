/* Wording errors and warnings. */
#ifndef FORMATS_MESSAGE_H
#define FORMATS_MESSAGE_H

#include <footpath/level.h>

/* Sets the message and returns false, so that a failure is one statement. The text is always one
 * line of valid UTF-8, whatever the arguments hold and wherever it is cut. */
bool fp_fail(fp_message *message, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Appends to the message, with the same guarantee. */
void fp_message_add(fp_message *message, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
