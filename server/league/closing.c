#include "server/league/closing.h"

#include "server/store/events/rounds.h"
#include "server/store/metadata.h"
#include "server/util/calendar.h"

int64_t closing_of_schedule(struct db *db, const struct config *config)
{
    const struct schedule_config *plan = &config->schedule;
    if (plan->close_after_idle_days == 0)
        return plan->closes_at;
    int64_t idle =
        metadata_get(db, METADATA_LAST_SUBMISSION) + plan->close_after_idle_days * SECONDS_A_DAY;
    return plan->closes_at && plan->closes_at < idle ? plan->closes_at : idle;
}

int64_t closing_time(struct db *db, const struct config *config, const struct game *game)
{
    int64_t own = config_of_game(config, game)->closes_at;
    return own ? own : closing_of_schedule(db, config);
}

int64_t closing_time_of(struct db *db, const struct config *config, const struct game *game,
                        int64_t account)
{
    struct round_record close;
    rounds_find_close(db, game, &close);
    int64_t closes_at = closing_time(db, config, game);
    int64_t extended = rounds_last_extension(db, account, close.id);
    return closes_at && extended > closes_at ? extended : closes_at;
}
