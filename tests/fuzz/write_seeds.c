/* Writes each target's first inputs to FOLDER/TARGET/. Run it from the top of the source tree. */
#include "engine/base/text.h"
#include "engine/games/pacman/presets.h"
#include "engine/games/registry.h"
#include "engine/live/exchange.h"
#include "engine/match/referee.h"
#include "engine/replay/film.h"
#include "server/embedded/house.h"
#include "server/pool/local/message.h"
#include "server/pool/remote/protocol.h"
#include "server/util/files.h"
#include "tests/counter/programs.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/own_game.h"
#include "tests/fuzz/sample.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define BODY_MARK "<BODY>"

static const char *folder;

/* Takes over `seed`. */
static void write_seed(const char *target, struct buffer *seed)
{
    static int count;
    struct error error;
    char *parent = string_format("%s/%s", folder, target);
    char *path = string_format("%s/%03d", parent, count++);
    REQUIRE(folder_create(parent, 0777, &error) && file_write(path, seed, &error));
    buffer_finish(seed);
    free(parent);
    free(path);
}

static void copy_files(const char *target, const char *pattern)
{
    glob_t found;
    REQUIRE(glob(pattern, 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct buffer seed = {0};
        struct error error;
        REQUIRE(file_read(found.gl_pathv[i], REPLAY_MAX_SIZE, &seed, &error));
        write_seed(target, &seed);
    }
    globfree(&found);
}

/* ASCII text, as UTF-8, UTF-16 and UTF-32. */
static void write_encodings(const char *target, const char *text)
{
    for (size_t width = 1; width <= 4; width *= 2) {
        struct buffer seed = {0};
        for (const char *next = text; *next; next++)
            buffer_append(&seed, (char[4]){*next}, width);
        write_seed(target, &seed);
    }
}

/* The job that was played, one that films its run, and the reply to that. */
static void write_jobs(struct job job, const struct run *run)
{
    struct buffer seed = {0};
    struct result filmed;
    job_encode(&job, &seed);
    write_seed("jobs", &seed);
    job = (struct job){job.setting, job.seed, .script = run, .kind = JOB_FILM};
    job_encode(&job, &seed);
    write_seed("jobs", &seed);
    film_do_job(&job, &filmed);
    job_encode_reply(&job, &filmed, &seed);
    write_seed("jobs", &seed);
    result_finish(&filmed);
}

/* A bot that fills every part of a report, and then runs out of fuel. */
static void play_sample(struct referee *referee, struct match *match, struct result *result)
{
    struct buffer text = {0};
    struct source source;
    struct error error;
    REQUIRE(file_read("tests/fuzz/seeds/talker.lua", SOURCE_MAX_SIZE, &text, &error));
    source_init(&source, text.data, text.size);
    struct job job = match_job(match, 0, (const struct source *const[]){&source, &source});
    job.inspects = true;
    referee_play(referee, &job, result);
    write_jobs(job, &result->run);
    REQUIRE((result->run.finishes[0].forfeit || result->run.finishes[1].forfeit) &&
            result->reports[0].drawings.size > 0);
    source_finish(&source);
    buffer_finish(&text);
}

static void write_local_messages(const struct result *result, const struct game *game)
{
    struct buffer seed = {0};
    message_begin(&seed, MESSAGE_RESULT);
    result_encode(result, game, &seed);
    message_seal(&seed);
    write_seed("results", &seed);
    message_begin(&seed, MESSAGE_UPDATE);
    update_encode(&(struct update){.first_scene = 1, .step_seconds = 0.03}, &seed);
    frame_encode(&(struct frame){{"{}", 2}, {"[1]", 3}}, &seed);
    message_seal(&seed);
    write_seed("results", &seed);
}

/* The same message, whole and in two pieces. */
static void write_messages(const struct result *result, const struct game *game)
{
    struct card card = {{"0123456789abcdef"}, "worker", protocol_version(), .slots = 2};
    struct buffer message = {0};
    outcome_encode(&(struct outcome){true, *result}, game, &message);
    outcome_encode(&(struct outcome){.was_played = false}, game, &message);
    for (size_t count = 1; count <= 2; count++) {
        struct buffer seed = {0};
        for (size_t i = 0; i < count; i++) {
            size_t start = message.size * i / count;
            size_t end = message.size * (i + 1) / count;
            struct buffer delivery = {0};
            card_encode(&card, &delivery);
            piece_encode(&(struct piece){registry_index(game), start, end - start, message.size,
                                         message.data + start},
                         &delivery);
            buffer_append(&seed, delivery.data, delivery.size);
            buffer_append_text(&seed, SAMPLE_SEPARATOR);
            buffer_finish(&delivery);
        }
        write_seed("messages", &seed);
    }
    buffer_finish(&message);
}

static void write_manifest(void)
{
    struct buffer seed = {0};
    manifest_encode(&(struct manifest){{"0123456789abcdef"}, 1, 1, {{.seed = "fuzz"}}}, &seed);
    write_seed("messages", &seed);
}

static void write_for_game(struct referee *referee, const struct game *game)
{
    struct match match;
    struct buffer replay = {0};
    sample_match_init(&match, game, MATCH_MAX_RUNS);
    for (int run = 0; run < replay_run_count(&match.replay); run++) {
        struct result result;
        play_sample(referee, &match, &result);
        if (run == 0) {
            write_local_messages(&result, game);
            write_messages(&result, game);
        }
        match_take_result(&match, run, &result);
    }
    replay_encode(&match.replay, &replay);
    write_seed("replay", &replay);
    write_encodings("source", house_starter(game)->data);
    match_finish(&match);
}

/* With the replay's second format, which carries its game. */
static void write_for_own_game(struct referee *referee)
{
    static const char bot[] = "function getActions(g) return { g.left, x = 'y', [0.5] = true } end";
    struct match match;
    struct source source;
    struct result result;
    struct buffer seed = {0};
    source_init(&source, bot, strlen(bot));
    sample_match_init(&match, own_game_sample(), MATCH_MAX_RUNS);
    struct job job = match_job(&match, 0, (const struct source *const[]){&source, &source});
    referee_play(referee, &job, &result);
    write_jobs(job, &result.run);
    match_take_result(&match, 0, &result);
    replay_encode(&match.replay, &seed);
    write_seed("replay", &seed);
    buffer_append(&seed, "B\x05\x01\x01\x02\x02\x04\x01x\x01", 10);
    write_seed("actions", &seed);
    source_finish(&source);
    match_finish(&match);
}

/* HTTP's lines end in CRLF, and an empty one, written <BODY> in a paragraph, ends its headers. */
static void turn_into_http(struct buffer *seed)
{
    struct buffer request = {0};
    for (const char *next = seed->data; *next; next++) {
        bool is_break = text_starts_with(next, BODY_MARK);
        if (is_break || *next == '\n')
            buffer_append_text(&request, "\r\n");
        else
            buffer_append_byte(&request, *next);
        next += is_break ? strlen(BODY_MARK) - 1 : 0;
    }
    buffer_append_text(&request, "\r\n");
    buffer_finish(seed);
    *seed = request;
}

/* Each paragraph of the target's file is one connection. `convert` may be NULL. */
static void write_paragraphs(const char *target, void (*convert)(struct buffer *seed))
{
    struct buffer text = {0};
    struct error error;
    char *path = string_format("tests/fuzz/seeds/%s.txt", target);
    REQUIRE(file_read(path, REPLAY_MAX_SIZE, &text, &error));
    for (char *rest = text.data, *end; (end = strstr(rest, "\n\n")) || *rest;) {
        struct buffer seed = {0};
        buffer_append(&seed, rest, end ? (size_t)(end + 2 - rest) : strlen(rest));
        rest += seed.size;
        if (convert)
            convert(&seed);
        write_seed(target, &seed);
    }
    buffer_finish(&text);
    free(path);
}

/* For the counter. Each is also read as the choices that make another. */
static void write_programs(void)
{
    struct stream dice;
    stream_init(&dice, "programs", STREAM_GAME);
    for (int i = 0; i < 40; i++) {
        uint8_t choices[40];
        struct buffer seed = {0};
        for (size_t k = 0; k < sizeof choices; k++)
            choices[k] = (uint8_t)stream_bits(&dice);
        program_write(choices, sizeof choices, &seed);
        write_seed("counter", &seed);
    }
}

int main(int argument_count, char *arguments[])
{
    struct referee referee;
    struct crash_marker crash_marker;
    struct error error;
    REQUIRE(argument_count == 2 && referee_init(&referee, &crash_marker, &error));
    folder = arguments[1];
    for (size_t i = 0; i < registry_count(); i++)
        write_for_game(&referee, registry_game(i));
    for (size_t i = 1; maze_names[i]; i++)
        write_encodings("maze", presets_maze(i));
    write_for_own_game(&referee);
    write_manifest();
    write_paragraphs("actions", NULL);
    write_paragraphs("requests", NULL);
    write_paragraphs("replies", NULL);
    write_paragraphs("archive", NULL);
    write_paragraphs("roster", NULL);
    write_paragraphs("http", turn_into_http);
    write_programs();
    copy_files("source", "bots/*/*.lua");
    copy_files("source", "bots/*/classic/*.lua");
    copy_files("source", "tests/fuzz/seeds/*.lua");
    copy_files("maze", "tests/fuzz/seeds/*.maze");
    copy_files("replay", "tests/fixtures/replays/*.koth");
    copy_files("archive", "tests/fixtures/archive-1/koth/replays/*");
    copy_files("config", "config/*.json");
    copy_files("config", "tests/fuzz/seeds/*.json");
    referee_finish(&referee);
    return 0;
}
