/* FORWARD */
#include "edits/generators.h"
