/* Names that could be taken for each other, by Unicode's confusables (UTS 39) as ICU has them. */
#pragma once

#include "engine/base/names.h"

/*
 * Whether two names look alike by means of another script, as written or once case is folded.
 * Within one script they never do, so Dam may stand beside Darn.
 */
bool lookalike_passes_for(const struct name *name, const struct name *other);
