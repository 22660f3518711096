/* FORWARD */
#include "edits/panes.h"
