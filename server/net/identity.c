#include "server/net/identity.h"

#include "engine/base/memory.h"
#include "server/util/calendar.h"
#include "server/util/files.h"

#include <gnutls/x509.h>
#include <stdlib.h>

enum {
    LARGEST_PEM = 1 << 20,
    NOTICE_DAYS = 21, /* certbot renews with 30 left, so this is quiet while that works */
};

static gnutls_datum_t datum_of(const struct buffer *buffer)
{
    return (gnutls_datum_t){(unsigned char *)buffer_text(buffer), (unsigned)buffer->size};
}

static bool read_files(struct identity *identity, const char *certificate_path,
                       const char *key_path, struct error *error)
{
    if (!file_read_text(certificate_path, LARGEST_PEM, &identity->certificate, error) ||
        !file_read_text(key_path, LARGEST_PEM, &identity->key, error))
        return FAILED_AT(error, "tls");
    gnutls_datum_t certificate = datum_of(&identity->certificate);
    gnutls_datum_t key = datum_of(&identity->key);
    int status = gnutls_certificate_allocate_credentials(&identity->credentials);
    if (status >= 0)
        status = gnutls_certificate_set_x509_key_mem(identity->credentials, &certificate, &key,
                                                     GNUTLS_X509_FMT_PEM);
    return status >= 0 || FAIL(error, "tls: cannot use %s with %s: %s", certificate_path, key_path,
                               gnutls_strerror(status));
}

struct identity *identity_load(const char *certificate_path, const char *key_path,
                               struct error *error)
{
    struct identity *identity = identity_hold(memory_zeroed(1, sizeof *identity));
    if (read_files(identity, certificate_path, key_path, error))
        return identity;
    identity_release(identity);
    return NULL;
}

struct identity *identity_hold(struct identity *identity)
{
    if (identity)
        identity->holders++;
    return identity;
}

void identity_release(struct identity *identity)
{
    if (!identity || --identity->holders > 0)
        return;
    if (identity->credentials)
        gnutls_certificate_free_credentials(identity->credentials);
    buffer_finish(&identity->certificate);
    buffer_finish(&identity->key);
    free(identity);
}

static bool check_dates(gnutls_x509_crt_t certificate, const char *name, int64_t now,
                        struct error *error)
{
    int64_t until_start = gnutls_x509_crt_get_activation_time(certificate) - now;
    int64_t until_end = gnutls_x509_crt_get_expiration_time(certificate) - now;
    if (until_start > 0)
        return FAIL(error, "%s is not valid for another %s, so clients will refuse it", name,
                    calendar_duration((double)until_start).text);
    if (until_end <= 0)
        return FAIL(error, "%s expired %s ago, so clients will refuse it", name,
                    calendar_duration((double)-until_end).text);
    return until_end > (int64_t)NOTICE_DAYS * SECONDS_A_DAY ||
           FAIL(error, "%s expires in %s: renew it, and send the server SIGHUP", name,
                calendar_duration((double)until_end).text);
}

bool identity_check_dates(const struct identity *identity, int64_t now, struct error *error)
{
    gnutls_x509_crt_t *chain = NULL;
    unsigned count = 0;
    bool is_valid = true;
    if (!identity || gnutls_certificate_get_x509_crt(identity->credentials, 0, &chain, &count) < 0)
        return true;
    for (unsigned i = 0; i < count; i++) {
        const char *name = i == 0 ? "the TLS certificate" : "an intermediate TLS certificate";
        is_valid = is_valid && check_dates(chain[i], name, now, error);
        gnutls_x509_crt_deinit(chain[i]);
    }
    gnutls_free(chain);
    return is_valid;
}
