/* FORWARD */
#include "search/analysis.h"
