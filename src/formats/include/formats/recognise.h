/* FORWARD */
#include <formats/format.h>
