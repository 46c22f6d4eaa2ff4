/*
 * Who takes part in an event: the versions, accounts and members as they were at a cut-off. It is
 * read from the record of changes, so whatever has happened since makes no difference.
 */
#pragma once

#include "server/store/entries.h"

#define FIELD_NOW INT64_MAX

/*
 * Bots that are disqualified now are left out. The house's are taken as they are now. In a round,
 * an account with members has one bot: the last that it chose, so that none can throw games for
 * another.
 */
struct field {
    const struct game *game;
    int64_t cut_off; /* what arrived before it counts */
    int64_t round;   /* whose extensions move it for some accounts, or 0 */
    int64_t earlier; /* an event to play again, or 0. Its house bots and its recount stand */
};

/* Notes that the entry is in play as it is now, or is withdrawn, from that moment. */
void fields_note_change(struct db *db, const struct entry *entry, int64_t arrived_at);

/* It is no choice of the author's, so it is noted only for a bot that had been withdrawn. */
void fields_note_reinstatement(struct db *db, const struct entry *entry, int64_t now);

/* {GAME: BOT}, for the one bot that the account would have in a round. Empty if it has no members.
 */
json_t *fields_list_chosen(struct db *db, int64_t account);

int64_t fields_count(struct db *db, const struct field *field);

/* Gives an event its entrants, and a tournament its people too. */
void fields_enter_bots(struct db *db, const struct field *field, int64_t event);
void fields_enter_people(struct db *db, const struct field *field, int64_t event);

/*
 * The accounts whose entry is not that of the earlier event, or may yet change after `now`, each as
 * {account}. It is empty unless that is worth playing again for: a disqualification alone is not.
 */
json_t *fields_list_changes(struct db *db, const struct field *field, int64_t now);

/* The moment of the last change that the earlier event lacks, or that may yet come. */
int64_t fields_last_change(struct db *db, const struct field *field, int64_t now);
