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

/* What follows the keyword in a comment, if that starts as a number does. */
static const char *find_range(const char *comment)
{
    for (const char *word = comment; (word = strcasestr(word, KEYWORD)); word++) {
        const char *range = word + strlen(KEYWORD) + strspn(word + strlen(KEYWORD), ":= \t");
        if (word > comment && !isalnum((uint8_t)word[-1]) &&
            isdigit((uint8_t)range[strspn(range, "+-.")]))
            return range;
    }
    return NULL;
}

static bool read_number(const char *text, size_t size, double *value)
{
    char *numeral = string_format("%.*s", (int)size, text);
    bool is_read = text_to_real(numeral, value) && fabs(*value) <= LARGEST;
    free(numeral);
    return is_read;
}

static bool read_range(struct constant *constant, const char *least, struct error *error)
{
    const char *dots = strstr(least, "..");
    const char *end = dots;
    while (end && end[-1] == ' ')
        end--;
    const char *most = dots ? dots + strlen("..") + strspn(dots + strlen(".."), " ") : "";
    if (!dots || dots[2] == '.' || !read_number(least, (size_t)(end - least), &constant->least) ||
        !read_number(most, strspn(most, IN_A_RANGE), &constant->most) ||
        (most[strspn(most, IN_A_RANGE)] == ',' &&
         isdigit((uint8_t)most[strspn(most, IN_A_RANGE) + 1])))
        return FAIL(error, "a range is two numbers with two dots between them, as in " EXAMPLE);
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
    snprintf(constant->name, sizeof constant->name, "%.*s",
             token_is_name(name) ? (int)name->size : 0, name->text);
    constant->start *= first == number ? 1 : -1;
    constant->offset = (size_t)(first->text - text);
    constant->size = (size_t)(number->text + number->size - first->text);
    bool is_hexadecimal = strncasecmp(number->text, "0x", 2) == 0;
    constant->decimals = strcspn(number->text, is_hexadecimal ? ".pP" : ".eE") < number->size;
    return true;
}

static bool fit_range(struct constant *constant, struct error *error)
{
    if (constant->start < constant->least || constant->start > constant->most)
        return FAIL(error, "%s is %g, which is not in its range", constant->name, constant->start);
    if (constant->decimals == 0)
        return (constant->least == round(constant->least) &&
                constant->most == round(constant->most)) ||
               FAIL(error,
                    "%s is a whole number, and its range is not: write %.1f to allow fractions",
                    constant->name, constant->start);
    for (double steps = 10 * (constant->most - constant->least);
         steps < FINEST_STEPS && constant->decimals < MOST_DECIMALS; constant->decimals++)
        steps *= 10;
    return true;
}

/* The rest of the token's line, if no other token is on it. The caller frees it. */
static char *copy_comment(const struct token *token, const struct token *next)
{
    const char *start = token->text + token->size;
    bool is_last = next->text == token->text || next->line > token->last_line;
    return is_last ? string_format("%.*s", (int)strcspn(start, "\n"), start) : NULL;
}

static bool add(struct constants *constants, const struct token *latest, const char *range,
                const char *text, const char *main, struct error *error)
{
    int64_t line = latest->last_line;
    struct source_file file = source_locate(text, &line);
    struct constant constant = {.line = (uint32_t)line};
    memcpy(constant.path, file.path, sizeof file.path);
    if (read_range(&constant, range, error) && read_statement(&constant, latest, text, error) &&
        fit_range(&constant, error) &&
        (constants->count < CONSTANTS_MOST ||
         FAIL(error, "at most %d constants can be tuned", CONSTANTS_MOST))) {
        constants->items = memory_resize(constants->items, constants->count + 1, sizeof constant);
        constants->items[constants->count++] = constant;
        return true;
    }
    char *name = source_name_file(main, file.path);
    error_locate(error, "%s:%u", name, constant.line);
    free(name);
    return false;
}

bool constants_find(struct constants *constants, const struct source *source, const char *main,
                    struct error *error)
{
    *constants = (struct constants){0};
    const char *text = buffer_text(&source->text);
    struct token latest[LONGEST_STATEMENT];
    struct token next = token_before(text);
    for (size_t i = 0; i < COUNT_OF(latest); i++)
        latest[i] = next;
    bool is_sound = true;
    for (bool has_more = token_next(&next); has_more && is_sound;) {
        memmove(latest + 1, latest, sizeof latest - sizeof *latest);
        latest[0] = next;
        has_more = token_next(&next);
        char *comment = copy_comment(latest, &next);
        const char *range = comment ? find_range(comment) : NULL;
        is_sound = !range || add(constants, latest, range, text, main, error);
        free(comment);
    }
    return is_sound &&
           (constants->count > 0 ||
            FAIL(error, "%s has nothing to tune: mark each constant, as in " EXAMPLE, main));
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
