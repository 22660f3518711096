/* FORWARD */
#include "state/interaction.h"
#include "state/state.h"
