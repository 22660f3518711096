/* FORWARD */
#include "state/interaction.h"
