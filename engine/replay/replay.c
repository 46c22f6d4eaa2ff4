#include "engine/replay/replay.h"

#include "engine/base/text.h"

#include <stdlib.h>

/* The line ends and the high byte show up a file that was carried as text. */
static const char MAGIC[] = "\x89KOTH\r\n\x1a\n";

enum {
    MAGIC_SIZE = sizeof MAGIC - 1,
    FIRST_FORMAT = 1,
    FORMAT_VERSION = 2, /* it carries its game. Other replays keep the first, for older readers */
    CHECKSUM_SIZE = 8,
    LONGEST_LABEL = 256,
};

void replay_finish(struct replay *replay)
{
    setting_finish(&replay->setting);
    free(replay->engine);
    free(replay->seed);
    for (int bot = 0; bot < replay->bot_count; bot++)
        free(replay->names[bot]);
    for (int run = 0; run < MATCH_MAX_RUNS; run++)
        run_finish(&replay->runs[run]);
    *replay = (struct replay){0};
}

int replay_run_count(const struct replay *replay)
{
    return replay->bot_count / replay_game(replay)->seats;
}

const struct run *replay_run_of(const struct replay *replay, int bot)
{
    return &replay->runs[bot / replay_game(replay)->seats];
}

const struct finish *replay_finish_of(const struct replay *replay, int bot)
{
    return &replay_run_of(replay, bot)->finishes[bot % replay_game(replay)->seats];
}

int replay_winner(const struct replay *replay)
{
    struct finish finishes[MATCH_MAX_BOTS];
    for (int bot = 0; bot < replay->bot_count; bot++)
        finishes[bot] = *replay_finish_of(replay, bot);
    return replay->bot_count < 2 ? MATCH_DRAWN : finish_winner(finishes, replay->bot_count);
}

int replay_place(const struct replay *replay, int bot)
{
    int place = 1;
    for (int other = 0; other < replay->bot_count; other++)
        place += finish_compare(replay_finish_of(replay, other), replay_finish_of(replay, bot)) > 0;
    return place;
}

struct digest replay_hash(const struct replay *replay)
{
    struct digest hashes[] = {replay->runs[0].hash, replay->runs[1].hash};
    return replay_run_count(replay) == 1 ? hashes[0] : digest_of(hashes, sizeof hashes);
}

void replay_encode(const struct replay *replay, struct buffer *out)
{
    size_t start = out->size;
    buffer_append(out, MAGIC, MAGIC_SIZE);
    wire_put_unsigned(out, replay_game(replay)->script ? FORMAT_VERSION : FIRST_FORMAT);
    setting_encode(&replay->setting, out);
    wire_put_text(out, replay->engine);
    wire_put_text(out, replay->seed);
    wire_put_unsigned(out, (uint64_t)replay->bot_count);
    for (int bot = 0; bot < replay->bot_count; bot++)
        wire_put_text(out, replay->names[bot]);
    for (int run = 0; run < replay_run_count(replay); run++)
        run_encode(&replay->runs[run], replay_game(replay), out);
    struct digest checksum = digest_of(out->data + start, out->size - start);
    buffer_append(out, &checksum, CHECKSUM_SIZE);
}

/* Leaves `in` on what lies between the version and the checksum. */
static bool open_envelope(const char *data, size_t size, struct wire *in, struct error *error)
{
    if (size < MAGIC_SIZE || memcmp(data, MAGIC, MAGIC_SIZE) != 0)
        return FAIL(error, "this is not a koth replay, or it was copied as text");
    *in = wire_open(data + MAGIC_SIZE, size - MAGIC_SIZE);
    unsigned version = (unsigned)wire_get_unsigned(in, UINT32_MAX);
    if (version > FORMAT_VERSION)
        return FAIL(error, "the replay has format %u, and this koth reads up to %d: upgrade koth",
                    version, FORMAT_VERSION);
    if (version == 0 || in->left < CHECKSUM_SIZE)
        return FAIL(error, "the replay is damaged: it is cut short");
    in->left -= CHECKSUM_SIZE;
    struct digest checksum = digest_of(data, size - CHECKSUM_SIZE);
    return memcmp(&checksum, data + size - CHECKSUM_SIZE, CHECKSUM_SIZE) == 0 ||
           FAIL(error, "the replay is damaged or cut short: its checksum is wrong");
}

static char *get_label(struct wire *in)
{
    char *label = wire_get_text(in, LONGEST_LABEL);
    wire_check(in, text_is_clean(label, strlen(label)));
    return label;
}

bool replay_decode(struct replay *replay, const char *data, size_t size, struct error *error)
{
    *replay = (struct replay){0};
    struct wire in;
    if (!open_envelope(data, size, &in, error))
        return false;
    if (!setting_decode(&replay->setting, &in, error))
        return FAILED_AT(error, "the replay cannot be played");
    replay->engine = get_label(&in);
    replay->seed = wire_get_text(&in, SEED_MAX_SIZE);
    replay->bot_count = (int)wire_get_unsigned(&in, (uint64_t)match_size(replay_game(replay)));
    wire_check(&in, replay->bot_count >= replay_game(replay)->seats);
    for (int bot = 0; bot < replay->bot_count; bot++)
        replay->names[bot] = get_label(&in);
    for (int run = 0; run < replay_run_count(replay); run++)
        run_decode(&replay->runs[run], replay_game(replay), &in);
    return wire_done(&in) || FAIL(error, "the replay is damaged: its parts do not fit together");
}

struct job replay_job(const struct replay *replay, int run, enum job_kind kind)
{
    return (struct job){&replay->setting, replay->seed, .script = &replay->runs[run],
                        .run = kind == JOB_TRACE ? (uint32_t)run : 0, .kind = kind};
}

bool replay_check_library(const struct replay *replay, struct error *error)
{
    const char *ours = replay_game(replay)->library;
    const char *comma = strrchr(replay->engine, ',');
    const char *theirs = comma && comma[1] == ' ' ? comma + 2 : replay->engine;
    return !ours || strcmp(ours, theirs) == 0 ||
           REFUSE(error, "other_library",
                  "this match can be neither checked nor shown here: it was played with %s, and "
                  "this koth has %s. Results differ between its versions and between processors, "
                  "so use a koth whose --version names the same one",
                  theirs, ours);
}

bool replay_verify(const struct replay *replay, struct doer *doer, struct error *error)
{
    bool sound = true;
    for (int run = 0; run < replay_run_count(replay) && sound; run++) {
        struct result result = {0};
        struct job job = replay_job(replay, run, JOB_CHECK);
        sound = doer->run(doer, &job, &result, error) &&
                (result.flaw.size == 0 ||
                 (replay_check_library(replay, error) &&
                  FAIL(error, "the replay does not verify: %s", result.flaw.data)));
        result_finish(&result);
    }
    return sound;
}
