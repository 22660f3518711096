/* FORWARD */
#include <platform/process.h>
