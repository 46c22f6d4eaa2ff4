#include "engine/match/source.h"

#include "engine/base/decode.h"

#include <lua.h>
#include <string.h>

bool source_decode(struct source *source, const char *data, size_t size, struct error *error)
{
    *source = (struct source){0};
    const size_t signature_size = strlen(LUA_SIGNATURE);
    if (size >= signature_size && memcmp(data, LUA_SIGNATURE, signature_size) == 0)
        return REFUSE(error, "bad_source", "this is compiled Lua; a bot must be source text");
    if (!decode_text_loosely(data, size, &source->text, error)) {
        error->code = "bad_source";
        return error_advise(error, "save it as UTF-8");
    }
    if (source->text.size > SOURCE_MAX_SIZE)
        return REFUSE(error, "too_large", "the source is %zu bytes, and the limit is %d (256 KiB)",
                      source->text.size, SOURCE_MAX_SIZE);
    source->hash = digest_of(source->text.data, source->text.size);
    return true;
}

void source_init(struct source *source, const char *text, size_t size)
{
    *source = (struct source){.hash = digest_of(text, size)};
    buffer_append(&source->text, text, size);
}

void source_finish(struct source *source)
{
    buffer_finish(&source->text);
}
