/* FORWARD */
#include "state/feedback.h"
