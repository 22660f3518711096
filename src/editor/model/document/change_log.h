/* FORWARD */
#include "document/document.h"
