#include "engine/source/constants.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/source/tokens.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define KEYWORD "tune"
#define IN_A_RANGE "0123456789.+-eE"
#define EXAMPLE "local LEAD = 0.5 -- " KEYWORD " 0..2"

enum {
    LONGEST_STATEMENT = 8, /* in tokens: NAME < const > = - NUMBER , */
    FINEST_STEPS = 1000,   /* a range has at least so many values */
    MOST_DECIMALS = 15,
};

static const double LARGEST = 1e15; /* whole numbers up to here are exact */

/*
 * What follows the keyword, if a comment is meant as a mark, well written or not. It is if it has a
 * number, and either starts with the keyword or has two dots after it.
 */
static const char *find_range(const char *comment)
{
    const char *opening = comment + strspn(comment, "- \t");
    for (const char *word = opening; (word = strcasestr(word, KEYWORD)); word++) {
        const char *rest = word + strlen(KEYWORD);
        const char *digit = strpbrk(rest, "0123456789");
        if (digit && !isalpha((uint8_t)*rest) && word > comment && !isalnum((uint8_t)word[-1]) &&
            (word == opening || strstr(digit, "..")))
            return rest + strspn(rest, ":= \t");
    }
    return NULL;
}

/* Whether words may follow, and not more of a number or a sum: 1,5 or 10k or 2 * math.pi. */
static bool is_end_of_range(const char *rest)
{
    const char *next = rest + strspn(rest, " \t");
    return !isalpha((uint8_t)*rest) && !(*next && strchr("*/^%+", *next)) &&
           !(*rest == ',' && isdigit((uint8_t)rest[1]));
}

static bool read_number(const char *text, size_t size, double *value)
{
    char *numeral = string_format("%.*s", (int)size, text);
    bool is_read = text_to_real(numeral, value) && fabs(*value) <= LARGEST;
    free(numeral);
    return is_read;
}

static bool read_range(struct constant *constant, const char *least, bool *has_fraction,
                       struct error *error)
{
    const char *dots = strstr(least, "..");
    const char *end = dots;
    while (end && end[-1] == ' ')
        end--;
    const char *most = dots ? dots + strlen("..") + strspn(dots + strlen(".."), " ") : "";
    size_t size = strspn(most, IN_A_RANGE);
    if (!dots || dots[2] == '.' || !read_number(least, (size_t)(end - least), &constant->least) ||
        !read_number(most, size, &constant->most) || !is_end_of_range(most + size))
        return FAIL(error, "a range is two numbers with two dots between them, as in " EXAMPLE);
    *has_fraction = strchr(least, '.') < dots || memchr(most, '.', size);
    return constant->least < constant->most ||
           FAIL(error, "a range goes from the lower number to the higher");
}

/* `latest` has the tokens before the mark, with the last of them first. */
static bool read_statement(struct constant *constant, const struct token *latest, const char *text,
                           struct error *error)
{
    const struct token *number = latest + token_is_mark(latest, ",;");
    const struct token *first = number + token_is(number + 1, "-");
    const struct token *name = first + (token_is(first + 2, ">") ? 5 : 2);
    if (number->kind != TOKEN_NUMBER || !token_is(first + 1, "=") ||
        !read_number(number->text, number->size, &constant->start))
        return FAIL(error, "only a plain number can be tuned, as in " EXAMPLE);
    static const struct token nameless = {.text = "(no name)", .size = sizeof "(no name)"};
    name = token_is_name(name) ? name : &nameless;
    snprintf(constant->name, sizeof constant->name, "%.*s", (int)name->size, name->text);
    constant->start *= first == number ? 1 : -1;
    constant->offset = (size_t)(first->text - text);
    constant->size = (size_t)(number->text + number->size - first->text);
    bool is_hexadecimal = strncasecmp(number->text, "0x", 2) == 0;
    constant->decimals = strcspn(number->text, is_hexadecimal ? ".pP" : ".eE") < number->size;
    return true;
}

static bool fit_range(struct constant *constant, bool has_fraction, struct error *error)
{
    if (constant->start < constant->least || constant->start > constant->most)
        return FAIL(error, "%s is %g, which is not in its range", constant->name, constant->start);
    if (constant->decimals == 0)
        return (!has_fraction && constant->least == round(constant->least) &&
                constant->most == round(constant->most)) ||
               FAIL(error,
                    "%s is a whole number, and its range is not: write %.1f to allow fractions",
                    constant->name, constant->start);
    for (double steps = 10 * (constant->most - constant->least);
         steps < FINEST_STEPS && constant->decimals < MOST_DECIMALS; constant->decimals++)
        steps *= 10;
    return true;
}

struct finding {
    struct constants *constants;
    const char *text, *main;
    struct token latest[LONGEST_STATEMENT]; /* before the comment in hand, the last first */
};

static bool read_mark(const struct finding *finding, struct constant *constant, const char *range,
                      struct error *error)
{
    bool has_fraction;
    return (finding->constants->count < CONSTANTS_MOST ||
            FAIL(error, "at most %d constants can be tuned", CONSTANTS_MOST)) &&
           read_range(constant, range, &has_fraction, error) &&
           read_statement(constant, finding->latest, finding->text, error) &&
           fit_range(constant, has_fraction, error);
}

static bool add(struct finding *finding, int64_t line, const char *range, bool has_code,
                struct error *error)
{
    struct source_file file = source_locate(finding->text, &line);
    struct constant constant = {.line = (uint32_t)line};
    memcpy(constant.path, file.path, sizeof file.path);
    if (has_code ? read_mark(finding, &constant, range, error)
                 : FAIL(error, "a mark goes on its constant's line, as in " EXAMPLE)) {
        struct constants *constants = finding->constants;
        constants->items = memory_resize(constants->items, constants->count + 1, sizeof constant);
        constants->items[constants->count++] = constant;
        return true;
    }
    char *name = source_name_file(finding->main, file.path);
    error_locate(error, "%s:%u", name, constant.line);
    free(name);
    return false;
}

/* A comment with a line to itself may be prose, or code that is left out, and is then no mark. */
static const char *find_lone_range(const char *line)
{
    const char *range = find_range(line);
    bool is_mark = range &&
                   strncasecmp(line + strspn(line, "- \t"), KEYWORD, strlen(KEYWORD)) == 0 &&
                   strspn(range, IN_A_RANGE) > 0 && strstr(range, "..");
    return is_mark ? range : NULL;
}

/* Those from the latest token up to `end`. */
static bool read_comments(struct finding *finding, const char *end, struct error *error)
{
    const struct token *latest = finding->latest;
    const char *start = latest->text + latest->size;
    bool is_sound = true;
    for (int64_t line = latest->last_line; start < end && is_sound; line++) {
        const char *stop = memchr(start, '\n', (size_t)(end - start));
        char *comment = string_format("%.*s", (int)((stop ? stop : end) - start), start);
        bool has_code = latest->size > 0 && line == latest->last_line;
        const char *range = has_code ? find_range(comment) : find_lone_range(comment);
        is_sound = !range || add(finding, line, range, has_code, error);
        free(comment);
        start = stop ? stop + 1 : end;
    }
    return is_sound;
}

bool constants_find(struct constants *constants, const struct source *source, const char *main,
                    struct error *error)
{
    *constants = (struct constants){0};
    struct finding finding = {constants, buffer_text(&source->text), main};
    struct token next = token_before(finding.text);
    for (size_t i = 0; i < LONGEST_STATEMENT; i++)
        finding.latest[i] = next;
    for (bool has_more = true; has_more;) {
        has_more = token_next(&next);
        if (!read_comments(&finding, has_more ? next.text : finding.text + source->text.size,
                           error))
            return false;
        memmove(finding.latest + 1, finding.latest, sizeof finding.latest - sizeof next);
        finding.latest[0] = next;
    }
    return constants->count > 0 ||
           FAIL(error, "%s has nothing to tune: mark each constant, as in " EXAMPLE, main);
}

void constants_finish(struct constants *constants)
{
    free(constants->items);
    *constants = (struct constants){0};
}

double constant_round(const struct constant *constant, double value)
{
    double scale = 1;
    for (int i = 0; i < constant->decimals; i++)
        scale *= 10;
    return fmin(fmax(round(value * scale) / scale, constant->least), constant->most) + 0.0;
}

void constants_apply(const struct constants *constants, const struct source *source,
                     const double values[], struct source *copy)
{
    *copy = (struct source){0};
    struct buffer *out = &copy->text;
    size_t copied = 0;
    for (size_t i = 0; i < constants->count; i++) {
        const struct constant *constant = &constants->items[i];
        if (values[i] == constant->start)
            continue;
        buffer_append(out, source->text.data + copied, constant->offset - copied);
        size_t start = out->size;
        buffer_format(out, constant->decimals ? "%.15g" : "%.0f", values[i]);
        if (constant->decimals && !strpbrk(out->data + start, ".e"))
            buffer_append_text(out, ".0");
        copied = constant->offset + constant->size;
    }
    buffer_append(out, source->text.data + copied, source->text.size - copied);
    copy->hash = digest_of(out->data, out->size);
}
