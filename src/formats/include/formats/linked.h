/* FORWARD */
#include <formats/source_map.h>
