/* Moves as the public interface gives them. */
#ifndef ENGINE_MOVES_DESCRIBE_H
#define ENGINE_MOVES_DESCRIBE_H

#include "moves/moves.h"

fp_move fp_describe_move(const pose_graph *graph, edge next);

#endif
