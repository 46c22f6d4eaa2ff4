/* How a call's reply is written. */
#pragma once

#include "server/api/api.h"

/* Fills the call's `output`, which must be empty. It uses up the document. */
void reply_write(struct call *call);
