/* An immediate-mode widget kit, which knows nothing of pathfinding. This includes all of it. */
#ifndef UI_UI_H
#define UI_UI_H

#include "focus.h"
#include "icons.h"
#include "interaction.h"
#include "layout.h"
#include "paint.h"
#include "pass.h"
#include "widgets/controls.h"
#include "widgets/field.h"
#include "widgets/popup.h"
#include "widgets/scroll.h"

#endif
