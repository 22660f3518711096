/* FORWARD */
#include "update/source.h"
