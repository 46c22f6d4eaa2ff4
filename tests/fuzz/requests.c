/*
 * What a TCP client sends: cut into lines, and each line put to a contest that has two authors,
 * their bots and a finished tournament of each game.
 *
 * What a fuzzer could never find is written as $ and a letter:
 *   $O $A $B  the tokens of the organiser and the two authors
 *   $T $I $L  the last token, invitation and live game that a reply gave
 *   $X        so much text that the request is parsed off the loop
 * A line that starts with ! is no request, and changes the contest: see `direct`.
 */
#include "server/net/lines.h"
#include "server/util/json.h"
#include "tests/fuzz/founding.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

enum { LONGEST_LINE = 512, MOST_REQUESTS = 24, BULK_SIZE = 70000, LARGEST_PACKET = 64 };
enum { LARGEST_REQUEST = 2 << 20 };

static struct buffer database;
static struct secrets {
    struct token of[UINT8_MAX + 1]; /* by letter */
} first_secrets;

static void expand(const struct secrets *secrets, const char *line, size_t size, struct buffer *out)
{
    for (size_t i = 0; i < size && out->size < LARGEST_REQUEST - BULK_SIZE; i++) {
        uint8_t letter = line[i] == '$' && i + 1 < size ? (uint8_t)line[i + 1] : 0;
        if (letter == 'X')
            buffer_format(out, "%*s", BULK_SIZE, "");
        else if (letter)
            buffer_append_text(out, secrets->of[letter].text);
        else
            buffer_append_byte(out, line[i]);
        i += letter != 0;
    }
}

static void remember(struct token *secret, const json_t *value)
{
    if (json_is_string(value))
        snprintf(secret->text, sizeof secret->text, "%s", json_string_value(value));
}

static void ask(struct contest *contest, struct secrets *secrets, const char *line, size_t size)
{
    struct buffer request = {0};
    expand(secrets, line, size, &request);
    json_t *reply = contest_ask(contest, &request);
    remember(&secrets->of['T'], json_object_get(reply, "token"));
    remember(&secrets->of['I'], json_array_get(json_object_get(reply, "invitations"), 0));
    remember(&secrets->of['L'], json_object_get(reply, "live"));
    json_decref(reply);
}

static void direct(struct contest *contest, const char *direction)
{
    struct config *config = &contest->config;
    struct quotas *quotas = &config->quotas;
    if (strcmp(direction, "finish") == 0) {
        contest_finish_events(contest);
    } else if (strcmp(direction, "invite") == 0) {
        config->registration = REGISTRATION_INVITATION;
    } else if (strcmp(direction, "close") == 0) {
        config->registration = REGISTRATION_CLOSED;
        config->schedule.closes_at = 1;
    } else if (strcmp(direction, "ration") == 0) {
        quotas->registrations_per_hour = quotas->submissions_per_hour = quotas->tries_per_hour = 1;
        quotas->bots_per_account = quotas->live_games = 1;
    }
}

/* Appends each line and an LF. One that is too long is left empty. */
static void cut(const uint8_t *data, size_t size, size_t packet, struct buffer *out)
{
    struct lines lines = {0};
    for (size_t sent = 0; sent < size;) {
        size_t piece = size - sent < packet ? size - sent : packet;
        buffer_append(&lines.input, data + sent, piece);
        sent += piece;
        while (lines_next(&lines, LONGEST_LINE, sent == size, out) != LINE_NONE)
            buffer_append_byte(out, '\n');
        REQUIRE(lines.input.size <= LONGEST_LINE + strlen("\r"));
    }
    buffer_finish(&lines.input);
}

int LLVMFuzzerInitialize(int *argument_count, char ***arguments)
{
    struct founders founders;
    founding_write(&database, &founders);
    first_secrets.of['O'] = founders.organiser;
    first_secrets.of['A'] = founders.authors[0];
    first_secrets.of['B'] = first_secrets.of['T'] = founders.authors[1];
    return 0;
}

static void converse(const struct buffer *lines)
{
    struct contest contest;
    struct secrets secrets = first_secrets;
    contest_open(&contest, &database, NULL);
    char *line = lines->data;
    for (int count = 0; count < MOST_REQUESTS && line < lines->data + lines->size; count++) {
        char *end = rawmemchr(line, '\n');
        *end = '\0';
        if (*line == '!')
            direct(&contest, line + 1);
        else
            ask(&contest, &secrets, line, (size_t)(end - line));
        line = end + 1;
    }
    contest_close(&contest, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer whole = {0};
    struct buffer in_packets = {0};
    cut(data, size, size, &whole);
    cut(data, size, 1 + size % LARGEST_PACKET, &in_packets);
    fuzz_require_equal(&whole, &in_packets);
    if (whole.size > 0)
        converse(&whole);
    buffer_finish(&whole);
    buffer_finish(&in_packets);
    return 0;
}
