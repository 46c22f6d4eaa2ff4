/* The handlers that operations.c lists, by the file that holds them. */
#pragma once

#include "server/api/operation.h"

/* accounts.c */
void start_register(struct call *call);
void start_join(struct call *call);
void start_join_code(struct call *call);
call_work read_account;
void start_invite(struct call *call);
void start_reset_token(struct call *call);

/* submit.c */
void start_submit(struct call *call);
void start_enter(struct call *call);
void start_revert(struct call *call);
void start_withdraw(struct call *call);
void start_submission(struct call *call);

/* bots.c */
call_work read_bots, read_bot, read_bot_name, read_source, read_decoded;
void start_provisional(struct call *call);

/* leaderboard.c */
void start_leaderboard(struct call *call);

/* tournaments.c */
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
void start_detach(struct call *call);
void start_abandon(struct call *call);

/* status.c */
void start_status(struct call *call);
void start_costs(struct call *call);

/* games.c */
call_work read_games, read_game;

/* server.c */
void start_faults(struct call *call);
void start_about(struct call *call);
void start_notice(struct call *call);
void start_set_notice(struct call *call);
void start_backup(struct call *call);

/* organiser/disqualify.c */
void start_disqualify(struct call *call);
void start_reinstate(struct call *call);

/* organiser/house.c */
void start_house(struct call *call);

/* organiser/people.c */
void start_import(struct call *call);
void start_add(struct call *call);
call_work read_accounts;
void start_suspend(struct call *call);

/* organiser/names.c */
void start_rename(struct call *call);
void start_erase(struct call *call);

/* organiser/reveal.c */
void start_reveal(struct call *call);

/* organiser/rounds.c */
void start_extend(struct call *call);
void start_reload(struct call *call);
void finish_reload(struct call *call, const char *needs_restart, const struct error *error);

/* organiser/marks.c */
call_work read_marks, read_export;

/* organiser/similar.c */
void start_similar(struct call *call);
