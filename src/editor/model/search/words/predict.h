/* Predict: the student names the cell that the search takes next, and is told why it does or not.
 */
#ifndef MODEL_PREDICT_H
#define MODEL_PREDICT_H

#include "state/state.h"

void predict_toggle(editor *ed);

/* A right guess, or one that ties, takes the step. */
void predict_cell(editor *ed, fp_cell cell);

/* Whether the latest verdict is about the step that is shown. */
bool prediction_is_current(const editor *ed);

#endif
