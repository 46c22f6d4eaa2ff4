/*
 * The configuration file, and the broker's URL and files that it names. Nothing here acts on an
 * address, and the linker's --wrap hides every file outside the temporary folder.
 */
#include "engine/base/text.h"
#include "engine/games/pacman/presets.h"
#include "server/documents/describe.h"
#include "server/pool/remote/access.h"
#include "server/util/calendar.h"
#include "server/util/files.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static char *folder, *config_path;

static const char *confined(const char *path)
{
    return text_starts_with(path, folder) && !strstr(path, "..") ? path : "";
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(file_read) __real_file_read, __wrap_file_read;
__typeof__(file_read_text) __real_file_read_text, __wrap_file_read_text;
__typeof__(path_exists) __real_path_exists, __wrap_path_exists;

bool __wrap_file_read(const char *path, size_t most, struct buffer *out, struct error *error)
{
    return __real_file_read(confined(path), most, out, error);
}

bool __wrap_file_read_text(const char *path, size_t most, struct buffer *out, struct error *error)
{
    return __real_file_read_text(confined(path), most, out, error);
}

bool __wrap_path_exists(const char *path)
{
    return __real_path_exists(confined(path));
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void provide(const char *name, const char *text)
{
    char *path = fuzz_path(name);
    fuzz_write_file(path, text, strlen(text));
    free(path);
}

int LLVMFuzzerInitialize(int *argument_count, char ***arguments)
{
    folder = fuzz_path("");
    config_path = fuzz_path("koth.json");
    provide("maze.txt", presets_maze(1));
    provide("password", " user:secret \n");
    provide("ca.pem", "-----BEGIN CERTIFICATE-----\n");
    provide("UTC", "TZif");
    setenv("TZDIR", folder, true);
    return 0;
}

/* The URL goes into logs, so it may keep no credentials. */
static void check_access(const struct nats_config *nats)
{
    struct access access;
    struct error error = {0};
    if (fuzz_explained(access_init(&access, nats, &error), &error))
        REQUIRE(!strchr(access.url, '@'));
    access_finish(&access);
}

/* Workers and replays get a setting as bytes, and must accept whatever the configuration did. */
static void require_portable(const struct setting *setting)
{
    struct buffer bytes = {0};
    struct setting copy;
    struct error error;
    setting_encode(setting, &bytes);
    struct wire in = wire_open(bytes.data, bytes.size);
    REQUIRE(setting_decode(&copy, &in, &error) && wire_done(&in));
    REQUIRE(limits_watchdog_ms(&copy.limits) > 0);
    fuzz_require_writable(describe_rules(&copy.rules));
    setting_finish(&copy);
    buffer_finish(&bytes);
}

/* The target `game` has those, and a worker is too slow for this one. */
static const struct game *load_no_game(const char *path, const char *name, bool is_confined,
                                       struct error *error)
{
    error_set(error, NULL, "cannot read %s", path);
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct config config;
    struct error error = {0};
    fuzz_write_file(config_path, data, size);
    config_init(&config);
    if (fuzz_explained(config_read(&config, config_path, load_no_game, &error), &error)) {
        for (size_t i = 0; i < registry_count(); i++)
            require_portable(&config.games[i].setting);
        REQUIRE(config.schedule.time >= 0 && config.schedule.time < SECONDS_A_DAY);
        if (config.nats.url)
            check_access(&config.nats);
    }
    config_finish(&config);
    return 0;
}
