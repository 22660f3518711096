/* FORWARD */
#include <platform/strings.h>
