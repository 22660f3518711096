/* FORWARD */
#include "edits/legend.h"
