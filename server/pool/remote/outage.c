#include "server/pool/remote/outage.h"

#include "server/pool/remote/broker.h"
#include "server/util/journal.h"

bool outage_note(struct outage *outage, const struct access *access, const struct error *trouble)
{
    bool was_working = outage->is_working;
    outage->is_working = !trouble;
    outage->has_ever_worked |= !trouble;
    if (!trouble && !was_working)
        journal("broker-connected", "url=%s queue=%s", access->url, access->queue);
    if (!trouble || (!was_working && strcmp(trouble->message, outage->last.message) == 0))
        return true;
    outage->last = *trouble;
    if (!outage->has_ever_worked && trouble->code && strcmp(trouble->code, BROKER_REFUSED) == 0)
        return false;
    journal("broker-waiting", "url=%s: %s", access->url, trouble->message);
    return true;
}
