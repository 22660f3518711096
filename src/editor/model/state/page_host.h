/* FORWARD */
#include "state/host.h"
