/* FORWARD */
#include "edits/map.h"
