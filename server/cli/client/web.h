/* Asks a server over HTTP or HTTPS, through libcurl. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

struct web;

/* `site` is the address of the front page, and `authority` a certificate or NULL. Fails with NULL.
 */
struct web *web_create(const char *site, const char *authority, long timeout_seconds,
                       struct error *error);
void web_destroy(struct web *web);

bool web_is_on_this_machine(const struct web *web);

/* Appends the reply, whatever its status, and sets `*status`. It keeps the connection if it can. */
bool web_post(struct web *web, const char *op, const struct buffer *request, struct buffer *reply,
              long *status, struct error *error);
