/*
 * Runs one bot at a time: its own Lua state in its own arena, an allowed library, and a budget of
 * fuel. Nothing a bot does makes a call here fail. What happened is in the report, and a bot that
 * has forfeited is not called again.
 */
#pragma once

#include "engine/game/game.h"
#include "engine/match/bot_limits.h"
#include "engine/match/report.h"

/* Everything here must outlive the match. */
struct seating {
    const struct game *game;
    const void *state;
    int seat;
    const char *seed;
    const struct limits *limits;
    bool inspects;           /* see inspector.h */
    int64_t dissected_step;  /* if it inspects: see inspector_dissect. -1 for none */
    struct report *report;   /* zeroed; the sandbox fills it in */
    const char *out_of_fuel; /* the message, for what is no bot and is always loading */
};

struct sandbox;

/*
 * Fails where matches could not be repeated exactly. Starts the process's watchdog. `place` is the
 * seat that it is for, or GAME_MAX_SEATS for a host's game.
 */
struct sandbox *sandbox_create(int place, struct error *error);

/* The same, without checking Lua again. */
struct sandbox *sandbox_create_another(const struct sandbox *first, int place, struct error *error);

void sandbox_destroy(struct sandbox *sandbox);

/* Throws away the last bot, then compiles this one, runs its file and calls its setup. */
enum forfeit sandbox_load(struct sandbox *sandbox, const struct seating *seating,
                          const struct buffer *source);

/* Asks the bot for its action, which is "do nothing" if it errs, overdraws or sits out. */
enum forfeit sandbox_decide(struct sandbox *sandbox, int64_t step, struct action *action);

/* Tells the bot's author why its last action was ignored. */
void sandbox_reject(struct sandbox *sandbox, const char *why);
