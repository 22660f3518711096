/* FORWARD */
#include "export/worksheet.h"
