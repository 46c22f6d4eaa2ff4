/* The flags that several commands share, and reading them. */
#pragma once

#include "engine/setting.h"
#include "server/cli/command.h"
#include "server/pool/local.h"

extern const struct flag flag_json, flag_seed, flag_rule, flag_limit, flag_games, flag_jobs,
    flag_no_confinement;

/* Named by the first operand. */
const struct game *flags_game(const struct arguments *arguments, struct error *error);

/* The game, --rule and --limit. The caller finishes `setting`, which starts zeroed, either way. */
bool flags_setting(const struct arguments *arguments, struct setting *setting, struct error *error);

/* Applies every --limit. */
bool flags_limits(const struct arguments *arguments, struct limits *limits, struct error *error);

/* --jobs, which must be at least `least`, and --no-confinement. */
bool flags_workers(const struct arguments *arguments, int64_t least, struct local_options *options,
                   struct error *error);

/* --seed, or one drawn at random. The caller frees it. */
char *flags_seed(const struct arguments *arguments);
