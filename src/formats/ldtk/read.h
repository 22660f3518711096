/* Reads one level of an LDtk project. */
#ifndef FORMATS_LDTK_READ_H
#define FORMATS_LDTK_READ_H

#include "import/builder.h"

fp_import_fn fp_import_ldtk;

#endif
