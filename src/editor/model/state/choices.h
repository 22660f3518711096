/* FORWARD */
#include "state/state.h"
