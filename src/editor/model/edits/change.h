/* FORWARD */
#include "search/narration.h"
#include "state/gesture.h"
#include "state/state.h"
