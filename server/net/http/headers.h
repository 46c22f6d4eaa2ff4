/* Reads the values of a request's headers, as RFC 9110 has them. */
#pragma once

#include "engine/base/deflated.h"

/* What Accept-Encoding likes best. Of equals, deflate wins if it is named. */
enum wrapper headers_choose_encoding(const char *accepted);

/* Whether If-None-Match covers `tag`, which has its quotes. */
bool headers_match_tag(const char *known, const char *tag);
