/* How to reach a broker, with the secrets kept apart from whatever may be shown. */
#pragma once

#include "server/config/config.h"

struct access {
    char *url;       /* with no credentials in it */
    char *user;      /* NULL if the secret is a token. Both are escaped as libnats needs */
    char *secret;    /* may be NULL */
    char *authority; /* a PEM file; NULL for the system's */
    char *queue;
    bool has_tls;
};

/* No error repeats a secret. The caller finishes `access` either way. */
bool access_init(struct access *access, const struct nats_config *config, struct error *error);
void access_finish(struct access *access);

/* Whether access_init would succeed. It does not try the broker. */
bool access_check(const struct nats_config *config, struct error *error);
