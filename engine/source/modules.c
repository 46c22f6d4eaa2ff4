#include "engine/source/modules.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/source/tokens.h"

#include <stdlib.h>

#define REQUIRE_NAME "require"
#define BAD_SOURCE "bad_source"

struct gathering {
    struct buffer *text;
    const char *main;
    struct shelf *shelf;
    size_t most;
    struct error *error; /* the first */
    bool has_failed;

    struct module {
        char path[SOURCE_MAX_PATH + 1];
        enum { UNVISITED, OPEN, VISITED } state;
        const struct module *required_by;
    } modules[1 + MODULES_MOST]; /* the first is the main file */
    size_t count;
};

/* One use of the name `require`. */
struct mention {
    struct token token;
    const char *name; /* of the module, if it is written out. It does not end in a NUL */
    int size;
    bool is_call; /* require "name", or require("name") */
};

static void read_argument(struct mention *mention)
{
    struct token opener = mention->token;
    token_next(&opener);
    struct token string = opener;
    bool is_bare = opener.kind == TOKEN_STRING;
    if (token_is_mark(&opener, "(,"))
        token_next(&string);
    struct token closer = string;
    token_next(&closer);
    size_t quote = *string.text == '[' ? 2 + strspn(string.text + 1, "=") : 1;
    if (string.kind != TOKEN_STRING || string.size < 2 * quote ||
        !(is_bare || token_is(&closer, ")")))
        return;
    mention->name = string.text + quote;
    mention->size = (int)(string.size - 2 * quote);
    mention->is_call = !token_is(&opener, ",");
}

static bool next_mention(struct mention *mention)
{
    for (struct token token = mention->token, last = token; token_next(&token); last = token) {
        if (token_is(&token, REQUIRE_NAME) && !token_is_mark(&last, ".:")) {
            *mention = (struct mention){token};
            read_argument(mention);
            return true;
        }
    }
    return false;
}

static bool has_only_calls(const char *text)
{
    for (struct mention mention = {token_before(text)}; next_mention(&mention);)
        if (!mention.is_call)
            return false;
    return true;
}

static struct module *find(struct gathering *gathering, const char *path)
{
    for (size_t i = 0; i < gathering->count; i++)
        if (strcmp(gathering->modules[i].path, path) == 0)
            return &gathering->modules[i];
    return NULL;
}

static bool enlist(struct gathering *gathering, const struct source_file *file, struct error *error)
{
    if (find(gathering, file->path))
        return REFUSE(error, BAD_SOURCE, "%s has the file %s twice", gathering->main, file->path);
    if (gathering->count == COUNT_OF(gathering->modules))
        return REFUSE(error, BAD_SOURCE, "a bot may have %d modules, and %s is one more",
                      MODULES_MOST, file->path);
    memcpy(gathering->modules[gathering->count++].path, file->path, sizeof file->path);
    return true;
}

/* `file` has only its path so far. */
static bool join(struct gathering *gathering, struct source_file *file, struct error *error)
{
    if (!gathering->shelf)
        return REFUSE(error, MODULE_MISSING,
                      "the file %s did not come with this bot; koth submit sends it along, and "
                      "the site's Upload takes several files",
                      file->path);
    struct buffer bytes = {0};
    struct source module = {0};
    bool is_read =
        gathering->shelf->read(gathering->shelf, file->path, &bytes, error) &&
        (source_decode(&module, buffer_text(&bytes), bytes.size, gathering->most, error) ||
         FAILED_AT(error, "%s", file->path));
    file->text = buffer_text(&module.text);
    file->size = module.text.size;
    bool fits = is_read &&
                (source_main_file(file->text).size == file->size ||
                 REFUSE(error, BAD_SOURCE, "%s has other files joined to it, so it is a whole bot",
                        file->path)) &&
                source_check_size(gathering->text->size + file->size, gathering->most, error) &&
                enlist(gathering, file, error);
    if (fits)
        source_append_file(gathering->text, file);
    source_finish(&module);
    buffer_finish(&bytes);
    return fits;
}

static bool refuse_circle(const struct module *from, const struct module *to, struct error *error)
{
    error_set(error, BAD_SOURCE, "%s", to->path);
    for (const struct module *link = from; link != to->required_by; link = link->required_by) {
        struct error rest = *error;
        error_set(error, BAD_SOURCE, "%s requires %s", link->path, rest.message);
    }
    return FAILED_AT(error, "this makes a circle");
}

static void visit(struct gathering *gathering, struct module *module);

/* NOLINTNEXTLINE(misc-no-recursion): each module is visited once */
static bool follow(struct gathering *gathering, const struct module *from,
                   const struct mention *mention, struct error *error)
{
    struct source_file file;
    if (!source_module_path(mention->name, (size_t)mention->size, file.path))
        return REFUSE(error, MODULE_MISSING,
                      "a module must be inside the bot's folder, with a name such as \"lib.aim\" "
                      "for lib/aim.lua, and a path of at most %d bytes",
                      SOURCE_MAX_PATH);
    if (!find(gathering, file.path) && !join(gathering, &file, error))
        return false;
    struct module *module = find(gathering, file.path);
    if (module->state == OPEN)
        return refuse_circle(from, module, error);
    if (module->state == UNVISITED) {
        module->required_by = from;
        visit(gathering, module);
    }
    return true;
}

static void note_failure(struct gathering *gathering, const struct module *module,
                         const struct mention *mention, const struct error *error)
{
    if (gathering->has_failed)
        return;
    char *file = source_name_file(gathering->main, module->path);
    bool is_large = error->code && strcmp(error->code, "too_large") == 0;
    error_set(gathering->error, is_large ? error->code : BAD_SOURCE,
              "%s:%u: cannot require \"%.*s\": %s", file, mention->token.line,
              mention->size < 2 * SOURCE_MAX_PATH ? mention->size : 2 * SOURCE_MAX_PATH,
              mention->name, error->message);
    gathering->has_failed = true;
    free(file);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void visit(struct gathering *gathering, struct module *module)
{
    struct source_file file;
    source_find_file(buffer_text(gathering->text), module->path, &file);
    /* A copy, since the whole may move as it grows. Most files need no closer look. */
    bool may_require = memmem(file.text, file.size, REQUIRE_NAME, strlen(REQUIRE_NAME));
    char *text = string_format("%.*s", may_require ? (int)file.size : 0, file.text);
    bool needs_all = has_only_calls(text);
    module->state = OPEN;
    for (struct mention mention = {token_before(text)}; next_mention(&mention);) {
        struct error error;
        if (mention.name && !follow(gathering, module, &mention, &error) &&
            (needs_all || !error.code || strcmp(error.code, MODULE_MISSING) != 0))
            note_failure(gathering, module, &mention, &error);
    }
    module->state = VISITED;
    free(text);
}

bool modules_gather(struct source *source, const char *main, struct shelf *shelf, size_t most,
                    struct error *error)
{
    struct gathering gathering = {&source->text, main, shelf, most, error};
    struct source_file file = source_main_file(buffer_text(&source->text));
    do {
        if (!enlist(&gathering, &file, error))
            return false;
    } while (source_next_file(&file));
    size_t given = gathering.count;
    visit(&gathering, &gathering.modules[0]);
    if (gathering.count > given)
        source->hash = digest_of(source->text.data, source->text.size);
    return !gathering.has_failed &&
           (source_check_size(source->text.size, most, error) || FAILED_AT(error, "%s", main));
}
