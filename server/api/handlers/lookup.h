/* Finding what a request names, from inside a read or a write. Each sets an error if it cannot. */
#pragma once

#include "server/api/operation.h"

/* The call's game must be given. `key` is the parameter that holds the bot's name. */
bool lookup_bot(struct call *call, struct db *db, const char *key, struct entry *entry,
                struct error *error);

/* The account that "name" names, which is never a built-in one; and its "member", if one is given.
 */
bool lookup_account(struct call *call, struct db *db, struct account *account, struct error *error);

/* The bot that "opponent" names, which must be in play. The caller finishes `source`. */
bool lookup_opponent(struct call *call, struct db *db, struct entry *entry, struct source *source,
                     struct error *error);

/* Whether the caller may read the source and logs of this account's bots. */
bool lookup_may_read(const struct call *call, int64_t account);

/* The one that "tournament" names, or else the game's last finished one. `record` may stay zeroed.
 */
bool lookup_tournament(struct call *call, struct db *db, struct event_record *record,
                       struct error *error);

/*
 * These refuse a tournament that has no leaderboard; one that has no standings of its own either;
 * and a hidden one. A zeroed record passes.
 */
bool lookup_check_finished(const struct event_record *record, struct error *error);
bool lookup_check_ranked(const struct event_record *record, struct error *error);
bool lookup_check_revealed(const struct event_record *record, struct error *error);

/* The "limit" of a page. */
size_t lookup_page_size(const struct call *call);

/* Whether "format" is `other`, and not JSON. Fails for any third. */
bool lookup_format(const struct call *call, const char *other, bool *is_other, struct error *error);

/* The schedule's "round", or else the close of "game". The stored rounds must be up to date. */
bool lookup_round(struct call *call, struct db *db, struct round_record *round,
                  struct error *error);

/* The request's "source", which must be whole. The caller finishes `source` either way. */
bool lookup_source(const struct call *call, const struct name *bot, struct source *source,
                   struct error *error);
