/* FORWARD */
#include "tools/place_tools.h"
