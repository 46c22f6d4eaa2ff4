/* Operations on the server as a whole. */
#include "engine/base/text.h"
#include "server/api/handlers/handlers.h"
#include "server/documents/markdown.h"
#include "server/store/metadata.h"
#include "server/util/draft.h"
#include "server/util/files.h"
#include "server/util/journal.h"
#include "server/util/random.h"

#include <stdlib.h>
#include <time.h>

enum { LARGEST_NOTICE = 16 << 10 };

void start_about(struct call *call)
{
    const struct config *config = call_config(call);
    call_reply(call, "title", json_clean(config->title));
    call_reply(call, "visibility", json_string(visibility_names[config->visibility]));
    call_reply(call, "registration", json_string(registration_names[config->registration]));
    call_reply(call, "tcp_port", json_integer(call->api->tcp_port));
    call_reply(call, "tls", json_boolean(config->tls.key));
    call_succeed(call);
}

static void reply_with_html(struct call *call)
{
    char *html = markdown_to_html(json_get_text(call->reply, "notice"));
    call_reply(call, "html", json_string(html));
    free(html);
    call_succeed(call);
}

static bool read_notice(struct call *call, struct db *db, struct error *error)
{
    call_reply(call, "notice", metadata_notice(db));
    return true;
}

void start_notice(struct call *call)
{
    call_read(call, read_notice, reply_with_html);
}

static bool write_notice(struct call *call, struct db *db, struct error *error)
{
    metadata_set_notice(db, json_get_text(call->reply, "notice"));
    return true;
}

void start_set_notice(struct call *call)
{
    const char *text = call_text(call, "text");
    call_reply(call, "notice", text[strspn(text, " \t\n")] ? json_string(text) : json_null());
    if (strlen(text) > LARGEST_NOTICE)
        call_refuse(call, "too_large", "a notice may be at most %d KiB", LARGEST_NOTICE >> 10);
    else if (!text_is_clean(text, strlen(text)))
        call_refuse(call, "bad_request", "the notice has a control character in it");
    else if (call->is_dry_run)
        reply_with_html(call);
    else
        call_write(call, write_notice, reply_with_html);
}

void start_faults(struct call *call)
{
    json_t *faults = call->api->league->faults.list;
    call_reply(call, "faults", faults ? json_deep_copy(faults) : json_array());
    call_succeed(call);
}

/* The server chooses the place, so that a token cannot be used to write anywhere else. */
static bool back_up(struct call *call, struct db *db, struct error *error)
{
    struct tm parts;
    char stamp[32];
    char mark[7];
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%SZ", gmtime_r(&(time_t){time(NULL)}, &parts));
    random_hex(mark, sizeof mark);
    char *data = realpath(call_config(call)->data, NULL);
    char *backups = string_format("%s/" STORE_BACKUPS, data ? data : call_config(call)->data);
    char *folder = string_format("%s/%s-%s", backups, stamp, mark);
    struct draft draft = {.lock = -1};
    bool copied = folder_create(backups, 0700, error) && draft_begin(&draft, backups, error) &&
                  store_copy(db, draft.path, error) && draft_commit(&draft, folder, error);
    if (!copied)
        error->code = "storage_full";
    call_reply(call, "folder", json_clean(folder));
    draft_finish(&draft);
    free(folder);
    free(backups);
    free(data);
    return copied;
}

static void on_backed_up(struct call *call)
{
    journal("backed-up", "folder=%s", json_get_text(call->reply, "folder"));
    call_succeed(call);
}

void start_backup(struct call *call)
{
    call_read(call, back_up, on_backed_up);
}
