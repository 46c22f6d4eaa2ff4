/* What the server proves itself with. A connection holds the one that it began with. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

#include <gnutls/gnutls.h>
#include <stdint.h>

struct identity {
    struct buffer certificate, key; /* PEM */
    gnutls_certificate_credentials_t credentials;
    size_t holders;
};

/* The caller holds it. NULL on failure. */
struct identity *identity_load(const char *certificate_path, const char *key_path,
                               struct error *error);

/* Both take NULL, which stands for no TLS. */
struct identity *identity_hold(struct identity *identity);
void identity_release(struct identity *identity);

/* Fails, saying why, if a certificate of its chain is not valid at `now` or soon will not be. */
bool identity_check_dates(const struct identity *identity, int64_t now, struct error *error);
