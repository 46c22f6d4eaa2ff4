/* Answers to an HTTP exchange, with their status, headers and encoding. Each ends the exchange. */
#pragma once

#include "server/net/http/exchange.h"

/* Takes over `body`. One that has a shared content is compressed, if the client takes that. */
void answer_output(struct exchange *exchange, struct output *body, const char *media_type);

/* The same with an ETag, and so perhaps with no body. */
void answer_document(struct exchange *exchange, struct output *body, const char *media_type);

/* Takes over `stream`, a response that is written as time goes by. */
void answer_stream(struct exchange *exchange, struct MHD_Response *stream, const char *media_type);

/* Tells a browser what another site's page may ask. */
void answer_preflight(struct exchange *exchange);

/* Takes over `body`, which is the refusal as JSON. */
void answer_failure(struct exchange *exchange, struct output *body, const struct error *error,
                    int64_t retry_after);

void answer_refusal(struct exchange *exchange, const struct error *error);
