#include "server/league/closing.h"

#include "server/store/events/rounds.h"
#include "server/store/metadata.h"
#include "server/util/calendar.h"

int64_t closing_time(struct db *db, const struct config *config)
{
    const struct schedule_config *plan = &config->schedule;
    if (plan->close_after_idle_days == 0)
        return plan->closes_at;
    int64_t idle =
        metadata_get(db, METADATA_LAST_SUBMISSION) + plan->close_after_idle_days * SECONDS_A_DAY;
    return plan->closes_at && plan->closes_at < idle ? plan->closes_at : idle;
}

int64_t closing_time_of(struct db *db, const struct config *config, int64_t account)
{
    int64_t closes_at = closing_time(db, config);
    int64_t extended = rounds_last_extension(db, account, ROUND_FINAL);
    return closes_at && extended > closes_at ? extended : closes_at;
}
