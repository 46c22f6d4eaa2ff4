/* What a local worker writes to its parent, taken as the answer to a job of each game. */
#include "engine/games/registry.h"
#include "engine/match/play.h"
#include "server/pool/local/message.h"
#include "tests/fuzz/consume.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/sample.h"

static void take_result(const struct game *game, struct wire body)
{
    struct result result;
    result_decode(&result, game, &body);
    if (wire_done(&body))
        consume_result(game, &result);
    result_finish(&result);
}

/* In a live game, the worker's bytes are a move. */
static void take_turn(const struct game *game, struct message message)
{
    struct action actions[GAME_MAX_SEATS];
    if (!message_decode_turn(&message, actions))
        return;
    struct rules rules;
    struct play play;
    rules_init(&rules, game);
    play_init(&play, &rules, SAMPLE_SEED);
    play_step(&play, actions);
    play_finish(&play);
    rules_finish(&rules);
}

static void take_message(struct message message)
{
    for (size_t i = 0; i < registry_count(); i++) {
        if (message.kind == MESSAGE_RESULT)
            take_result(registry_game(i), message.body);
        else
            take_turn(registry_game(i), message);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer input = {0};
    struct message message;
    buffer_append(&input, data, size);
    for (; message_peek(&input, &message) == MESSAGE_WHOLE; buffer_drop_front(&input, message.size))
        take_message(message);

    /* A mutation that changes the length seldom mends the header too. */
    if (input.size >= MESSAGE_HEADER_SIZE) {
        message_seal(&input);
        REQUIRE(message_peek(&input, &message) == MESSAGE_WHOLE);
        take_message(message);
    }
    buffer_finish(&input);
    return 0;
}
