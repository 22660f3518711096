/* The table of generators. */
#ifndef MODEL_GENERATORS_H
#define MODEL_GENERATORS_H

#include "generators/generator.h"

/* NULL past the last. */
const generator *generator_at(size_t index);

#endif
