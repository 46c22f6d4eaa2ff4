/* What a local worker writes to its parent, taken as the answer to a job of each game. */
#include "engine/games/registry.h"
#include "engine/live/exchange.h"
#include "server/pool/local/message.h"
#include "tests/fuzz/consume.h"
#include "tests/fuzz/fuzz.h"

static void take_result(const struct game *game, struct wire body)
{
    struct result result;
    result_decode(&result, game, &body);
    if (wire_done(&body))
        consume_result(game, &result);
    result_finish(&result);
}

/* What a live game's worker sends after each step. */
static void take_update(struct wire body)
{
    struct update update;
    update_decode(&update, &body);
    while (body.left > 0 && !body.broken) {
        struct frame frame;
        frame_decode(&frame, &body);
        REQUIRE(body.broken || (frame.scene.size > 0 && !strchr(frame.scene.data, '\n')));
        frame_finish(&frame);
    }
}

static void take_message(struct message message)
{
    if (message.kind == MESSAGE_UPDATE)
        take_update(message.body);
    for (size_t i = 0; i < registry_count() && message.kind == MESSAGE_RESULT; i++)
        take_result(registry_game(i), message.body);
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
