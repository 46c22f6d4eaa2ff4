/* The handlers that operations.c lists, by the file that holds them. */
#pragma once

#include "server/api/operation.h"

/* accounts.c */
void start_register(struct call *call);
call_work read_account;
void start_invite(struct call *call);
void start_reset_token(struct call *call);

/* submit.c */
void start_submit(struct call *call);
void start_revert(struct call *call);
void start_withdraw(struct call *call);
void start_submission(struct call *call);

/* bots.c */
call_work read_bots, read_bot, read_source;
void start_provisional(struct call *call);

/* disqualify.c */
void start_disqualify(struct call *call);
void start_reinstate(struct call *call);

/* tournaments.c */
void start_leaderboard(struct call *call);
call_work read_tournaments;
void start_run(struct call *call);
void start_cancel(struct call *call);
void start_recount(struct call *call);

/* matches.c */
call_work read_matches, read_match, read_replay;
void start_film(struct call *call);

/* try.c */
void start_try(struct call *call);
void stop_tries(struct api *api);

/* play.c */
void start_play(struct call *call);
void start_steer(struct call *call);
void start_pause(struct call *call);

/* status.c */
void start_status(struct call *call);
void start_costs(struct call *call);

/* server.c */
void start_games(struct call *call);
void start_backup(struct call *call);
