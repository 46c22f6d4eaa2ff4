#include "server/pool/remote/broker.h"

#include "engine/base/text.h"

#include <inttypes.h>
#include <nats/nats.h>
#include <stdarg.h>
#include <stdlib.h>

#define NANOSECONDS(seconds) ((seconds)*INT64_C(1000000000))

enum {
    PATIENCE_MS = 3000,
    MOMENT_MS = 200,
    PING_MS = 5000,
    RETRY_MS = 20,
    MOST_ATTEMPTS = 5,
    JOB_SECONDS = 24 * 3600, /* for which the queue keeps a batch that no worker ever takes */
    MOST_WORKERS = 100000,
    MOST_AT_ONCE = 256,
    VERSION_KEY_LENGTH = 12,
};

static const char *const lane_names[LANE_COUNT] = {"urgent", "bulk"};

struct name_text {
    char text[160];
};

struct broker {
    const struct access *access;
    struct id id;
    struct name_text stream, version_key;

    struct session {
        natsConnection *connection;
        jsCtx *jetstream;
        kvStore *bucket;
        natsSubscription *pulled, *messages, *greetings, *answers;
    } session; /* all zero while there is no connection */
};

#define NAME(...) (name_format(&(struct name_text){""}, __VA_ARGS__))
#define SUBJECT(broker, format, ...) NAME("koth.%s." format, (broker)->access->queue, __VA_ARGS__)

__attribute__((format(printf, 2, 3))) static const char *name_format(struct name_text *name,
                                                                     const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(name->text, sizeof name->text, format, values);
    va_end(values);
    return name->text;
}

void deliveries_finish(struct list *deliveries)
{
    for (struct delivery *delivery; (delivery = LIST_POP(deliveries, struct delivery));) {
        buffer_finish(&delivery->body);
        free(delivery->lease);
        free(delivery);
    }
}

struct broker *broker_create(const struct access *access, struct id id)
{
    struct broker *broker = memory_zeroed(1, sizeof *broker);
    struct version version = protocol_version();
    struct digest key = digest_of(version.text, strlen(version.text));
    *broker = (struct broker){access, id};
    name_format(&broker->stream, "koth_%s", access->queue);
    name_format(&broker->version_key, "%.*s", VERSION_KEY_LENGTH, digest_hex(&key).text);
    return broker;
}

static void hang_up(struct session *session)
{
    natsConnection_Close(session->connection);
    natsSubscription *subscriptions[] = {session->pulled, session->messages, session->greetings,
                                         session->answers};
    for (size_t i = 0; i < COUNT_OF(subscriptions); i++)
        natsSubscription_Destroy(subscriptions[i]);
    kvStore_Destroy(session->bucket);
    jsCtx_Destroy(session->jetstream);
    natsConnection_Destroy(session->connection);
    *session = (struct session){0};
}

void broker_destroy(struct broker *broker)
{
    if (broker)
        hang_up(&broker->session);
    free(broker);
}

/* In our own words, since the library's may quote an address, and these are shown to anybody. */
static const char *refusal_for(const struct access *access, natsStatus status, bool is_connected)
{
    switch (status) {
    case NATS_CONNECTION_AUTH_FAILED:
    case NATS_NOT_PERMITTED:
        return access->secret ? "the broker refuses our credentials"
                              : "the broker needs credentials: give --nats-credentials FILE";
    case NATS_SECURE_CONNECTION_WANTED:
        return "the broker does not offer TLS";
    case NATS_SSL_ERROR:
    case NATS_SECURE_CONNECTION_REQUIRED:
        return is_connected ? NULL
                            : "the broker's certificate is not trusted, or not for that name";
    case NATS_MAX_PAYLOAD:
        return "the broker's max_payload must be at least 512 KB";
    default:
        return NULL;
    }
}

static bool check(struct broker *broker, natsStatus status, struct error *error)
{
    if (status == NATS_OK)
        return true;
    bool is_connected = broker->session.connection != NULL;
    const char *refusal = refusal_for(broker->access, status, is_connected);
    if (refusal)
        error_set(error, BROKER_REFUSED, "%s", refusal);
    else if (!is_connected)
        error_set(error, NULL, "the broker cannot be reached");
    else if (status == NATS_TIMEOUT)
        error_set(error, NULL, "the broker does not answer");
    else if (status == NATS_CONNECTION_CLOSED)
        error_set(error, NULL, "the connection to the broker was lost");
    else
        error_set(error, NULL, "the broker failed (%s)", natsStatus_GetText(status));
    hang_up(&broker->session);
    return false;
}

/* In place of the library's own handler, which prints. Whatever matters fails a call too. */
static void ignore_error(natsConnection *connection, natsSubscription *subscription,
                         natsStatus status, void *context)
{
}

static natsStatus dial(struct broker *broker)
{
    const struct access *access = broker->access;
    natsOptions *options = NULL;
    natsStatus status = natsOptions_Create(&options);
    if (status != NATS_OK)
        return status;
    natsOptions_SetName(options, "koth");
    natsOptions_SetURL(options, access->url);
    natsOptions_SetAllowReconnect(options, false);
    natsOptions_SetTimeout(options, PATIENCE_MS);
    natsOptions_SetWriteDeadline(options, PATIENCE_MS);
    natsOptions_SetPingInterval(options, PING_MS);
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetErrorHandler(options, ignore_error, NULL);
    if (access->user)
        natsOptions_SetUserInfo(options, access->user, access->secret);
    else if (access->secret)
        natsOptions_SetToken(options, access->secret);
    if (access->has_tls)
        status = natsOptions_SetSecure(options, true);
    if (status == NATS_OK && access->authority)
        status = natsOptions_LoadCATrustedCertificates(options, access->authority);
    if (status == NATS_OK)
        status = natsConnection_Connect(&broker->session.connection, options);
    natsOptions_Destroy(options);
    return status;
}

static natsStatus add_stream(struct broker *broker)
{
    jsStreamConfig stream;
    jsStreamConfig_Init(&stream);
    stream.Name = broker->stream.text;
    const char *subject = SUBJECT(broker, "%s", "jobs.>");
    stream.Subjects = &subject;
    stream.SubjectsLen = 1;
    stream.Retention = js_WorkQueuePolicy;
    stream.Storage = js_MemoryStorage;
    stream.MaxAge = NANOSECONDS(JOB_SECONDS);
    jsErrCode code = 0;
    natsStatus status = js_AddStream(NULL, broker->session.jetstream, &stream, NULL, &code);
    return code == JSStreamNameExistErr ? NATS_OK : status;
}

static natsStatus add_bucket(struct broker *broker)
{
    struct session *session = &broker->session;
    kvConfig bucket;
    kvConfig_Init(&bucket);
    bucket.Bucket = broker->stream.text;
    bucket.StorageType = js_MemoryStorage;
    bucket.TTL = NANOSECONDS(BROKER_TEXT_SECONDS);
    natsStatus status = js_KeyValue(&session->bucket, session->jetstream, bucket.Bucket);
    return status == NATS_NOT_FOUND
               ? js_CreateKeyValue(&session->bucket, session->jetstream, &bucket)
               : status;
}

/* Of two connections that add the same stream at once, one is refused. Then it finds it there. */
static natsStatus furnish(struct broker *broker)
{
    for (int attempt = 1;; attempt++) {
        natsStatus status = add_stream(broker);
        if (status == NATS_OK)
            status = add_bucket(broker);
        if (status != NATS_ERR || attempt == MOST_ATTEMPTS)
            return status;
        nats_Sleep(RETRY_MS);
    }
}

static bool connect_if_need_be(struct broker *broker, struct error *error)
{
    struct session *session = &broker->session;
    if (session->connection)
        return true;
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = PATIENCE_MS;
    if (!check(broker, dial(broker), error) ||
        !check(broker, natsConnection_JetStream(&session->jetstream, session->connection, &options),
               error))
        return false;
    natsStatus status = furnish(broker);
    if (check(broker, status, error))
        return true;
    if (status == NATS_NO_RESPONDERS || status == NATS_ERR)
        error_set(error, BROKER_REFUSED, "the broker needs JetStream, with room in memory");
    return false;
}

static bool subscribe(struct broker *broker, natsSubscription **subscription, const char *subject,
                      struct error *error)
{
    return connect_if_need_be(broker, error) &&
           (*subscription ||
            check(broker,
                  natsConnection_SubscribeSync(subscription, broker->session.connection, subject),
                  error));
}

static struct delivery *deliver(struct list *deliveries, const natsMsg *message)
{
    struct delivery *delivery = memory_zeroed(1, sizeof *delivery);
    buffer_append(&delivery->body, natsMsg_GetData(message),
                  (size_t)natsMsg_GetDataLength(message));
    list_append(deliveries, &delivery->link);
    return delivery;
}

/* Takes what has arrived, after waiting so long for the first. */
static bool collect(struct broker *broker, natsSubscription *subscription, int64_t wait_ms,
                    struct list *deliveries, struct error *error)
{
    natsStatus status = NATS_OK;
    for (int count = 0; count < MOST_AT_ONCE && status == NATS_OK; count++) {
        natsMsg *message = NULL;
        status = natsSubscription_NextMsg(&message, subscription, count == 0 ? wait_ms : 0);
        if (status != NATS_OK)
            break;
        deliver(deliveries, message);
        if (natsMsg_GetReply(message))
            status = natsConnection_PublishString(
                broker->session.connection, natsMsg_GetReply(message), protocol_version().text);
        natsMsg_Destroy(message);
    }
    return status == NATS_TIMEOUT || status == NATS_NO_RESPONDERS || check(broker, status, error);
}

/* A text is kept in pieces, of which the last is short. */
struct piece_key {
    char text[sizeof(struct digest_hex) + 24];
};

static struct piece_key key_of_piece(const struct digest *hash, size_t offset)
{
    struct piece_key key;
    snprintf(key.text, sizeof key.text, "%s.%zu", digest_hex(hash).text, offset);
    return key;
}

bool broker_put_text(struct broker *broker, const struct digest *hash, const struct buffer *text,
                     struct error *error)
{
    if (!connect_if_need_be(broker, error))
        return false;
    natsStatus status = NATS_OK;
    for (size_t offset = 0; offset <= text->size && status == NATS_OK;
         offset += BROKER_PIECE_SIZE) {
        size_t left = text->size - offset;
        status = kvStore_Put(NULL, broker->session.bucket, key_of_piece(hash, offset).text,
                             buffer_text(text) + offset,
                             left < BROKER_PIECE_SIZE ? (int)left : BROKER_PIECE_SIZE);
    }
    return check(broker, status, error);
}

bool broker_post(struct broker *broker, enum lane lane, uint64_t number, const struct buffer *batch,
                 struct error *error)
{
    const char *subject = SUBJECT(broker, "jobs.%s.%s.%s.%" PRIu64, broker->version_key.text,
                                  lane_names[lane], broker->id.text, number);
    return connect_if_need_be(broker, error) &&
           check(broker,
                 js_Publish(NULL, broker->session.jetstream, subject, batch->data, (int)batch->size,
                            NULL, NULL),
                 error);
}

bool broker_list_posted(struct broker *broker, struct buffer *numbers, struct error *error)
{
    jsOptions options;
    jsOptions_Init(&options);
    options.Stream.Info.SubjectsFilter = SUBJECT(broker, "jobs.*.*.%s.*", broker->id.text);
    jsStreamInfo *info = NULL;
    if (!connect_if_need_be(broker, error) ||
        !check(
            broker,
            js_GetStreamInfo(&info, broker->session.jetstream, broker->stream.text, &options, NULL),
            error))
        return false;
    const jsStreamStateSubjects *subjects = info->State.Subjects;
    for (int i = 0; subjects && i < subjects->Count; i++) {
        const char *dot = strrchr(subjects->List[i].Subject, '.');
        int64_t number;
        if (dot && text_to_integer(dot + 1, &number))
            buffer_append(numbers, &number, sizeof number);
    }
    jsStreamInfo_Destroy(info);
    return true;
}

bool broker_listen(struct broker *broker, struct list *deliveries, struct error *error)
{
    struct session *session = &broker->session;
    if (!session->messages)
        return subscribe(broker, &session->messages, SUBJECT(broker, "letters.%s", broker->id.text),
                         error) &&
               subscribe(broker, &session->greetings, SUBJECT(broker, "%s", "greetings"), error) &&
               check(broker, natsConnection_FlushTimeout(session->connection, PATIENCE_MS), error);
    return collect(broker, session->greetings, 0, deliveries, error) &&
           collect(broker, session->messages, deliveries->count ? 0 : MOMENT_MS, deliveries, error);
}

static const char *consumer_of(const struct broker *broker, enum lane lane, struct name_text *name)
{
    return name_format(name, "%s_%s", broker->version_key.text, lane_names[lane]);
}

/* Every worker adds the same durable consumers. If that fails and it matters, a pull will tell. */
static void add_consumer(struct broker *broker, enum lane lane)
{
    struct name_text name;
    jsConsumerConfig consumer;
    jsConsumerConfig_Init(&consumer);
    consumer.Durable = consumer_of(broker, lane, &name);
    consumer.FilterSubject =
        SUBJECT(broker, "jobs.%s.%s.>", broker->version_key.text, lane_names[lane]);
    consumer.AckPolicy = js_AckExplicit;
    consumer.AckWait = NANOSECONDS(broker_lease_seconds());
    consumer.MaxWaiting = MOST_WORKERS;
    consumer.MaxAckPending = -1; /* coordinators set the bound */
    js_AddConsumer(NULL, broker->session.jetstream, broker->stream.text, &consumer, NULL, NULL);
}

/*
 * A pull ends with its last batch, or with a status, which has no lease. The request is made here
 * because libnats 3.4, told not to wait for jobs, does not wait for the broker's answer either.
 */
static bool pull(struct broker *broker, enum lane lane, int most, int wait_ms,
                 struct list *deliveries, struct error *error)
{
    struct name_text name;
    natsSubscription *pulled = broker->session.pulled;
    natsStatus status = natsConnection_PublishRequestString(
        broker->session.connection,
        NAME("$JS.API.CONSUMER.MSG.NEXT.%s.%s", broker->stream.text,
             consumer_of(broker, lane, &name)),
        natsSubscription_GetSubject(pulled),
        wait_ms ? NAME("{\"batch\": %d, \"expires\": %d000000}", most, wait_ms)
                : NAME("{\"batch\": %d, \"no_wait\": true}", most));
    for (bool goes_on = status == NATS_OK; goes_on;) {
        natsMsg *message = NULL;
        status = natsSubscription_NextMsg(&message, pulled, PATIENCE_MS);
        const char *lease = status == NATS_OK ? natsMsg_GetReply(message) : NULL;
        if (lease) {
            struct delivery *delivery = deliver(deliveries, message);
            delivery->lane = lane;
            delivery->lease = string_copy(lease);
        }
        goes_on = lease && --most > 0;
        natsMsg_Destroy(message);
    }
    return check(broker, status, error);
}

bool broker_take(struct broker *broker, int most, struct list *deliveries, struct error *error)
{
    if (!broker->session.pulled) {
        const char *inbox = SUBJECT(broker, "pulled.%s", id_at_random().text);
        if (!subscribe(broker, &broker->session.pulled, inbox, error))
            return false;
        for (enum lane lane = 0; lane < LANE_COUNT; lane++)
            add_consumer(broker, lane);
    }
    for (enum lane lane = 0; lane < LANE_COUNT && deliveries->count == 0; lane++)
        if (!pull(broker, lane, most, 0, deliveries, error))
            return false;
    return deliveries->count > 0 || pull(broker, LANE_BULK, 1, MOMENT_MS, deliveries, error);
}

bool broker_get_text(struct broker *broker, const struct digest *hash, struct buffer *text,
                     struct error *error)
{
    if (!connect_if_need_be(broker, error))
        return false;
    natsStatus status = NATS_OK;
    for (size_t offset = 0; offset == text->size && offset <= SOURCE_MAX_SIZE && status == NATS_OK;
         offset += BROKER_PIECE_SIZE) {
        kvEntry *entry = NULL;
        status = kvStore_Get(&entry, broker->session.bucket, key_of_piece(hash, offset).text);
        if (status == NATS_OK)
            buffer_append(text, kvEntry_Value(entry), (size_t)kvEntry_ValueLen(entry));
        kvEntry_Destroy(entry);
    }
    if (status != NATS_OK)
        buffer_finish(text);
    return status == NATS_NOT_FOUND || check(broker, status, error);
}

/* These are JetStream's own words, which any connection may say for a message. */
bool broker_update_lease(struct broker *broker, const char *lease, enum lease_news news,
                         struct error *error)
{
    static const char *const words[] = {
        [LEASE_RENEW] = "+WPI", [LEASE_END] = "+ACK", [LEASE_RETURN] = "-NAK"};
    return connect_if_need_be(broker, error) &&
           check(broker,
                 natsConnection_PublishString(broker->session.connection, lease, words[news]),
                 error);
}

bool broker_greet(struct broker *broker, const struct buffer *greeting, struct list *answers,
                  struct error *error)
{
    struct session *session = &broker->session;
    const char *address = SUBJECT(broker, "answers.%s", broker->id.text);
    return subscribe(broker, &session->answers, address, error) &&
           check(broker,
                 natsConnection_PublishRequest(session->connection,
                                               SUBJECT(broker, "%s", "greetings"), address,
                                               greeting->data, (int)greeting->size),
                 error) &&
           collect(broker, session->answers, 0, answers, error);
}

enum reception broker_write_to(struct broker *broker, struct id coordinator,
                               const struct buffer *message)
{
    struct error error;
    if (!connect_if_need_be(broker, &error))
        return RECEPTION_UNKNOWN;
    natsMsg *answer = NULL;
    natsStatus status = natsConnection_Request(&answer, broker->session.connection,
                                               SUBJECT(broker, "letters.%s", coordinator.text),
                                               message->data, (int)message->size, PATIENCE_MS);
    natsMsg_Destroy(answer);
    if (status == NATS_NO_RESPONDERS)
        return RECEPTION_NOBODY_THERE;
    return check(broker, status, &error) ? RECEPTION_TAKEN : RECEPTION_UNKNOWN;
}

int64_t broker_lease_seconds(void)
{
    const char *text = getenv("KOTH_LEASE_SECONDS");
    int64_t seconds;
    return text && text_to_integer(text, &seconds) && seconds > 1 ? seconds : 8;
}
