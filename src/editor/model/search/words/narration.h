/* FORWARD */
#include "search/narration.h"
