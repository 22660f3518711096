/* FORWARD */
#include "document/selection.h"
