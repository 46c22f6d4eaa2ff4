/* Conveniences around jansson. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

#include <jansson.h>
#include <stdint.h>

/* Appends compact JSON. */
void json_write(const json_t *value, struct buffer *out);

/* The same, with every digit that a number needs to read back unchanged. */
void json_write_exactly(const json_t *value, struct buffer *out);

/* As json_write, but a string is appended as it is, with no quotes. */
void json_write_bare(const json_t *value, struct buffer *out);

/* Reopens the object that `out` ends with, and starts a member. Append its value and a '}'. */
void json_reopen(struct buffer *out, const char *key);

/* A string from any bytes, made clean (see text.h). NULL gives null. */
json_t *json_clean(const char *text);

/* A string of these bytes in base64. */
json_t *json_base64(const struct buffer *bytes);

/* "2026-01-08T05:15:00Z" from seconds since 1970. 0 gives null. */
json_t *json_time(int64_t seconds);

/* A number to so many decimals. */
json_t *json_rounded(double value, int decimals);

/* 0 gives null. */
json_t *json_id(int64_t id);

/* {"code", "message"} */
json_t *json_from_error(const struct error *error);

/* Members of an object. What is missing, or of another type, gives "", 0 or false. */
const char *json_get_text(const json_t *object, const char *key);
int64_t json_get_integer(const json_t *object, const char *key);
double json_get_number(const json_t *object, const char *key);
bool json_get_flag(const json_t *object, const char *key);

/* True if the member is there and not null. */
bool json_has(const json_t *object, const char *key);
