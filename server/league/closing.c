#include "server/league/closing.h"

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

bool closing_has_passed(struct db *db, const struct config *config, int64_t moment)
{
    int64_t closes_at = closing_time(db, config);
    return closes_at && closes_at <= moment;
}
