/* The flags that several commands share, and reading them. */
#pragma once

#include "engine/match/setting.h"
#include "server/cli/command.h"
#include "server/config/config.h"
#include "server/pool/local/local.h"

extern const struct flag flag_json, flag_seed, flag_rule, flag_limit, flag_seats, flag_games,
    flag_jobs, flag_no_confinement, flag_board_format, flag_from;

extern const struct flag flag_nats, flag_nats_credentials, flag_nats_ca, flag_nats_queue,
    flag_audit;

#define NATS_FLAGS &flag_nats, &flag_nats_credentials, &flag_nats_ca, &flag_nats_queue

/* Named by the first operand: a built-in game, or the file of a host's own. Fails with NULL. */
const struct game *flags_game(const struct arguments *arguments, struct error *error);

/* The game, --seats, --rule and --limit. The caller finishes `setting`, which starts zeroed, either
 * way. */
bool flags_setting(const struct arguments *arguments, struct setting *setting, struct error *error);

/* Applies --seats. */
bool flags_seats(const struct arguments *arguments, struct rules *rules, struct error *error);

/* Applies every --limit. */
bool flags_limits(const struct arguments *arguments, struct limits *limits, struct error *error);

/* --jobs, which must be at least `least`, and --no-confinement. */
bool flags_workers(const struct arguments *arguments, int64_t least, struct local_options *options,
                   struct error *error);

/* One worker, for playing a game with no bot. It takes --no-confinement. */
struct local_options flags_one_worker(const struct arguments *arguments);

/* --seed, or one drawn at random. The caller frees it. */
char *flags_seed(const struct arguments *arguments);

/* --format: "csv", "markdown" or NULL. */
bool flags_board_format(const struct arguments *arguments, const char **format,
                        struct error *error);

/* Frees and replaces `*value` if the flag was given. */
void flags_override(const struct arguments *arguments, const struct flag *flag, char **value);

/* Lays NATS_FLAGS and --audit-one-in over `config`. */
bool flags_nats(const struct arguments *arguments, struct nats_config *config, struct error *error);
