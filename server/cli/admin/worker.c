/* koth worker */
#include "engine/base/text.h"
#include "server/cli/flags.h"
#include "server/pool/remote/protocol.h"
#include "server/pool/remote/worker/remote_worker.h"

#include <unistd.h>

static const struct flag flag_name = {"name", "NAME",
                                      "what status and logs call it (default: the host's name)"};

static bool run(const struct arguments *arguments, struct error *error)
{
    char host[WORKER_NAME_SIZE] = "";
    gethostname(host, sizeof host - 1);
    const char *given = arguments_value(arguments, &flag_name);
    const char *name = given ? given : host;
    if (!*name || strlen(name) >= WORKER_NAME_SIZE || !text_is_clean(name, strlen(name)) ||
        strpbrk(name, "\n\t"))
        return REFUSE(error, USAGE, "--name must be one line of 1 to %d bytes",
                      WORKER_NAME_SIZE - 1);

    struct nats_config nats = {0};
    struct local_options workers;
    bool done = flags_nats(arguments, &nats, error) &&
                (nats.url || REFUSE(error, USAGE, "worker needs --nats URL")) &&
                flags_workers(arguments, 1, &workers, error) &&
                remote_worker_run(&nats, name, workers, error);
    nats_config_finish(&nats);
    return done;
}

const struct command command_worker = {
    .name = "worker",
    .operands = "",
    .summary = "play matches for servers and tournaments on other machines",
    .example = "koth worker --nats nats://127.0.0.1:4222 --nats-credentials nats.credentials",
    .flags = FLAGS(NATS_FLAGS, &flag_jobs, &flag_name, &flag_no_confinement),
    .run = run,
};
