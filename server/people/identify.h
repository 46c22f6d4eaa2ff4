/* Who a roster's rows are: members, newcomers, or somebody of an earlier row again. */
#pragma once

#include "engine/base/error.h"

#include <jansson.h>

/* The organiser's word on those whom no id tells apart. */
enum namesakes { NAMESAKES_ASK, NAMESAKES_SAME, NAMESAKES_NEW };

/*
 * `roster` is as roster_parse gives it, and `members` as members_list_all does. A person who is
 * known gets "member", and a new one who shares a member's name gets "has_namesake". Of one
 * person's rows the last is kept, with "replaces": the numbers of the others.
 *
 * Where it must ask, the error's code is "namesake".
 */
bool identify(json_t *roster, const json_t *members, enum namesakes answer, struct error *error);
