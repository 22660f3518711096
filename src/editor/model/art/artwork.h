/* FORWARD */
#include "document/artwork.h"
