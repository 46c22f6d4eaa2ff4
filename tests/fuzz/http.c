/*
 * What an HTTP client sends, on a real connection to a contest in this process. $O stands for the
 * organiser's token. An input of odd length meets a contest that is open to other sites.
 */
#include "server/net/http/http.h"

#include "tests/fuzz/founding.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 65536, PATIENCE_SECONDS = 10, SILENT_TURNS = 8 };

static struct buffer database;
static struct founders founders;

int LLVMFuzzerInitialize(int *argument_count, char ***arguments)
{
    founding_write(&database, &founders);
    return 0;
}

static int send_request(const struct listening *listening, const uint8_t *data, size_t size)
{
    struct buffer request = {0};
    for (size_t i = 0; i < size; i++) {
        bool is_token = data[i] == '$' && i + 1 < size && data[i + 1] == 'O';
        if (is_token)
            buffer_append_text(&request, founders.organiser.text);
        else
            buffer_append_byte(&request, data[i]);
        i += is_token;
    }
    struct address address;
    struct error error;
    REQUIRE(address_parse(&address, listening->text, &error));
    int client = address_connect(&address, PATIENCE_SECONDS, &error);
    REQUIRE(client >= 0 && write(client, buffer_text(&request), request.size) >= 0);
    shutdown(client, SHUT_WR);
    buffer_finish(&request);
    return client;
}

/* Loopback delivers at once, so after a few silent turns of the loop there is no more to come. */
static void read_answers(struct contest *contest, int client, struct buffer *answers)
{
    for (int silent = 0; silent < SILENT_TURNS; silent++) {
        uv_run(&contest->loop, UV_RUN_NOWAIT);
        contest_settle(contest);
        ssize_t size = recv(client, buffer_reserve(answers, READ_SIZE), READ_SIZE, MSG_DONTWAIT);
        if (size > 0) {
            buffer_commit(answers, (size_t)size);
            silent = 0;
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct contest contest;
    struct listening listening;
    struct buffer answers = {0};
    struct error error;
    bool is_open = size % 2 == 1;
    contest_open(&contest, &database, NULL);
    contest.config.hosts = is_open ? string_copy("koth.example ") : NULL;
    REQUIRE(address_listen("127.0.0.1:0", &listening, &error));
    struct http *http = http_create(&contest.front, &listening, &error);
    REQUIRE(http);

    int client = send_request(&listening, data, size);
    read_answers(&contest, client, &answers);
    const char *text = buffer_text(&answers);
    REQUIRE(answers.size == 0 || strncmp(text, "HTTP/1.", strlen("HTTP/1.")) == 0);
    REQUIRE(!strstr(text, "{\"code\":\"internal\""));
    REQUIRE(is_open || !strstr(text, "\r\nAccess-Control-Allow-Origin:"));

    close(client);
    buffer_finish(&answers);
    http_destroy(http);
    contest_close(&contest, NULL);
    return 0;
}
