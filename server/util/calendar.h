/* Dates and local times. A moment is seconds since 1970, and a date is YYYYMMDD. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SECONDS_A_DAY = 24 * 60 * 60 };

/* An IANA name. The C library would take an unknown one for UTC, and say nothing. */
bool calendar_has_zone(const char *zone);

/* For the whole process: call it before any thread starts. NULL keeps the machine's zone. */
void calendar_use_zone(const char *zone);

/* "02:30" or "02:30:15", as seconds after midnight. */
bool calendar_parse_time(const char *text, int64_t *seconds);

/* "2027-03-01T18:00:00+01:00", with Z for UTC. Seconds are optional. A fraction is rounded up. */
bool calendar_parse_moment(const char *text, int64_t *moment);

/*
 * A night is a date's first moment at which the local clock reads `time` or later. So a date has
 * exactly one, even when the clocks skip that time or pass it twice.
 */
int64_t calendar_night_of(int64_t date, int64_t time);

/* The date of the latest night that is not after `now`. */
int64_t calendar_last_night(int64_t now, int64_t time);

int64_t calendar_add_days(int64_t date, int days);

struct moment {
    char text[32];
};

/* Such as "2027-03-01T17:00:00Z". It is empty for one that no date can hold. */
struct moment calendar_moment(int64_t moment);

struct duration {
    char text[32];
};

/* In words, to about two figures: "40 s", "12 min", "3.5 h" or "9 days". */
struct duration calendar_duration(double seconds);
