/* FORWARD */
#include <platform/files.h>
