/* FORWARD */
#include "document/source_map.h"
