#include "server/store/people/token.h"

#include "engine/base/text.h"
#include "server/util/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TOKEN_DIGITS = 40, CODE_DIGITS = 20 };

struct token token_create(const char *prefix, int64_t holder)
{
    struct token token;
    int used = snprintf(token.text, sizeof token.text, "%s%" PRId64 "_", prefix, holder);
    random_hex(token.text + used, TOKEN_DIGITS + 1);
    return token;
}

struct token token_create_code(const char *prefix)
{
    struct token code;
    int used = snprintf(code.text, sizeof code.text, "%s", prefix);
    random_hex(code.text + used, CODE_DIGITS + 1);
    return code;
}

int64_t token_holder(const char *token, const char *prefix)
{
    return text_starts_with(token, prefix) ? strtoll(token + strlen(prefix), NULL, 10) : 0;
}

struct digest token_hash(const char *token)
{
    return digest_of(token, strlen(token));
}
