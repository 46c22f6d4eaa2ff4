#include "server/util/calendar.h"

#include "engine/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MINUTE = 60, WIDEST_OFFSET = 15 * 60 * MINUTE };

bool calendar_has_zone(const char *zone)
{
    const char *folder = getenv("TZDIR");
    char path[512];
    char magic[4];
    snprintf(path, sizeof path, "%s/%s", folder ? folder : "/usr/share/zoneinfo", zone);
    FILE *file = strstr(zone, "..") ? NULL : fopen(path, "rbe");
    bool known = file && fread(magic, sizeof magic, 1, file) == 1 &&
                 memcmp(magic, "TZif", sizeof magic) == 0;
    if (file)
        fclose(file);
    return known;
}

void calendar_use_zone(const char *zone)
{
    if (zone)
        setenv("TZ", zone, true);
    tzset();
}

/* True if one of the two formats takes all of `text`. */
static bool parse(const char *text, const char *with_seconds, const char *without, struct tm *parts)
{
    *parts = (struct tm){0};
    const char *end = strptime(text, with_seconds, parts);
    if (!end)
        end = strptime(text, without, parts);
    return end && *end == '\0';
}

bool calendar_parse_time(const char *text, int64_t *seconds)
{
    struct tm parts;
    bool valid = parse(text, "%H:%M:%S", "%H:%M", &parts) && parts.tm_sec < MINUTE;
    *seconds = (parts.tm_hour * 60L + parts.tm_min) * MINUTE + parts.tm_sec;
    return valid;
}

/* Removes a fraction that follows the seconds. Returns whether it was more than nothing. */
static bool cut_fraction(char *text)
{
    char *point = strpbrk(text, ".,");
    size_t digits = point ? strspn(point + 1, "0123456789") : 0;
    if (digits == 0 || point - text < (ptrdiff_t)strlen("HH:MM:SS") || point[-3] != ':' ||
        point[-6] != ':')
        return false;
    bool is_more = strspn(point + 1, "0") < digits;
    memmove(point, point + 1 + digits, strlen(point + digits));
    return is_more;
}

bool calendar_parse_moment(const char *text, int64_t *moment)
{
    struct tm parts;
    char *whole = string_copy(text);
    bool has_fraction = cut_fraction(whole);
    bool is_read = parse(whole, "%Y-%m-%dT%H:%M:%S%z", "%Y-%m-%dT%H:%M%z", &parts) ||
                   parse(whole, "%Y-%m-%d %H:%M:%S%z", "%Y-%m-%d %H:%M%z", &parts);
    free(whole);
    if (!is_read)
        return false;
    long offset = parts.tm_gmtoff;
    int day = parts.tm_mday;
    *moment = timegm(&parts) - offset + has_fraction;
    return parts.tm_mday == day && *moment > 0; /* timegm turns 30 February into a day in March */
}

/* What a clock reads is written as the moment at which a clock in UTC would read the same. */
static int64_t reading_at(int64_t moment)
{
    struct tm parts;
    return moment + localtime_r(&(time_t){moment}, &parts)->tm_gmtoff;
}

static int64_t midnight_reading(int64_t date)
{
    struct tm parts = {
        .tm_year = (int)(date / 10000 - 1900),
        .tm_mon = (int)(date / 100 % 100 - 1),
        .tm_mday = (int)(date % 100),
    };
    return timegm(&parts);
}

static int64_t date_of_reading(int64_t reading)
{
    struct tm parts;
    gmtime_r(&(time_t){reading}, &parts);
    return (parts.tm_year + 1900L) * 10000 + (parts.tm_mon + 1L) * 100 + parts.tm_mday;
}

int64_t calendar_add_days(int64_t date, int days)
{
    return date_of_reading(midnight_reading(date) + (int64_t)days * SECONDS_A_DAY);
}

/* Offsets, and the moments at which they change, are whole minutes. */
int64_t calendar_night_of(int64_t date, int64_t time)
{
    int64_t wanted = midnight_reading(date) + time;
    int64_t moment = wanted - WIDEST_OFFSET;
    while (reading_at(moment) < wanted)
        moment += MINUTE;
    return reading_at(moment) == wanted ? moment : moment - moment % MINUTE;
}

int64_t calendar_last_night(int64_t now, int64_t time)
{
    int64_t date = calendar_add_days(date_of_reading(reading_at(now)), 1);
    while (calendar_night_of(date, time) > now)
        date = calendar_add_days(date, -1);
    return date;
}

struct duration calendar_duration(double seconds)
{
    struct duration duration;
    double hours = seconds / MINUTE / MINUTE;
    if (seconds < 100)
        snprintf(duration.text, sizeof duration.text, "%.0f s", seconds);
    else if (seconds < 100 * MINUTE)
        snprintf(duration.text, sizeof duration.text, "%.0f min", seconds / MINUTE);
    else if (seconds < 2 * SECONDS_A_DAY)
        snprintf(duration.text, sizeof duration.text, "%.1f h", hours);
    else
        snprintf(duration.text, sizeof duration.text, "%.0f days", seconds / SECONDS_A_DAY);
    return duration;
}

struct moment calendar_moment(int64_t moment)
{
    struct tm parts;
    struct moment written = {""};
    if (gmtime_r(&(time_t){moment}, &parts))
        strftime(written.text, sizeof written.text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return written;
}
