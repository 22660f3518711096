/* FORWARD */
#include <formats/trace.h>
