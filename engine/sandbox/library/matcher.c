#include "engine/sandbox/library/matcher.h"

#include "engine/sandbox/meter.h"

#include <ctype.h>

/* A step is a try of the rest of the pattern, or a test of one character. */
enum { DEEPEST = 200, SET_BYTES_PER_STEP = 4, COMPARED_BYTES_PER_STEP = 64 };

/* What matches one character: a letter, a dot, a class such as %d, or a set in brackets. */
struct item {
    const char *start, *end;
};

void matcher_init(struct matcher *matcher, lua_State *lua, int text, int pattern)
{
    size_t size;
    matcher->lua = lua;
    matcher->text = luaL_checklstring(lua, text, &size);
    matcher->text_end = matcher->text + size;
    matcher->pattern = luaL_checklstring(lua, pattern, &size);
    matcher->pattern_end = matcher->pattern + size;
    matcher->unpaid = 0;
    matcher->capture_count = 0;
}

void matcher_pay(struct matcher *matcher)
{
    meter_charge(matcher->lua, matcher->unpaid);
    matcher->unpaid = 0;
}

static void count_steps(struct matcher *matcher, int64_t steps)
{
    matcher->unpaid += steps;
    if (matcher->unpaid > METER_LOT)
        matcher_pay(matcher);
}

/* The letter after a %. Its capital is the opposite, and any other character stands for itself. */
static bool is_in_class(unsigned char byte, unsigned char letter)
{
    static int (*const tests['z' + 1])(int) = {
        ['a'] = isalpha, ['c'] = iscntrl, ['d'] = isdigit, ['g'] = isgraph, ['l'] = islower,
        ['p'] = ispunct, ['s'] = isspace, ['u'] = isupper, ['w'] = isalnum, ['x'] = isxdigit,
    };
    bool is_capital = letter >= 'A' && letter <= 'Z';
    int small = is_capital ? letter - 'A' + 'a' : letter;
    if (small == 'z') /* Lua 5.1's name for a NUL, which 5.4 still takes */
        return (byte == '\0') != is_capital;
    if (small > 'z' || !tests[small])
        return byte == letter;
    return (tests[small](byte) != 0) != is_capital;
}

static bool is_in_set(unsigned char byte, struct item set)
{
    const unsigned char *at = (const unsigned char *)set.start + 1;
    const unsigned char *bracket = (const unsigned char *)set.end - 1;
    bool is_negated = *at == '^';
    for (at += is_negated; at < bracket; at++) {
        bool is_member = byte == *at;
        if (*at == '%') {
            is_member = is_in_class(byte, *++at);
        } else if (at[1] == '-' && at + 2 < bracket) {
            is_member = byte >= at[0] && byte <= at[2];
            at += 2;
        }
        if (is_member)
            return !is_negated;
    }
    return is_negated;
}

static bool fits(struct matcher *matcher, const char *at, struct item item)
{
    count_steps(matcher, 1 + (item.end - item.start) / SET_BYTES_PER_STEP);
    if (at == matcher->text_end)
        return false;
    if (*item.start == '%')
        return is_in_class((unsigned char)*at, (unsigned char)item.start[1]);
    if (*item.start == '[')
        return is_in_set((unsigned char)*at, item);
    return *item.start == '.' || *item.start == *at;
}

static struct item read_item(struct matcher *matcher, const char *start)
{
    if (*start == '%' && start + 1 == matcher->pattern_end)
        luaL_error(matcher->lua, "malformed pattern (ends with '%%')");
    if (*start != '[')
        return (struct item){start, start + (*start == '%' ? 2 : 1)};

    const char *at = start + (start[1] == '^' ? 2 : 1);
    do { /* so a ] that comes first is a member */
        at += *at == '%' ? 2 : 1;
        if (at >= matcher->pattern_end)
            luaL_error(matcher->lua, "malformed pattern (missing ']')");
    } while (*at != ']');
    return (struct item){start, at + 1};
}

/* These three give where the text goes on, or NULL, and move `pattern` past the % and its parts. */

static const char *pass_balanced(struct matcher *matcher, const char *at, const char **pattern)
{
    if (matcher->pattern_end - *pattern < 4)
        luaL_error(matcher->lua, "malformed pattern (missing arguments to '%%b')");
    char opening = (*pattern)[2];
    char closing = (*pattern)[3];
    *pattern += 4;
    if (*at != opening)
        return NULL;
    for (size_t open = 1; ++at < matcher->text_end; open += *at != closing && *at == opening) {
        count_steps(matcher, 1);
        if (*at == closing && --open == 0)
            return at + 1;
    }
    return NULL;
}

static const char *pass_frontier(struct matcher *matcher, const char *at, const char **pattern)
{
    if ((*pattern)[2] != '[')
        luaL_error(matcher->lua, "missing '[' after '%%f' in pattern");
    struct item set = read_item(matcher, *pattern + 2);
    *pattern = set.end;
    count_steps(matcher, 2 * (1 + (set.end - set.start) / SET_BYTES_PER_STEP));
    bool was_in = is_in_set(at == matcher->text ? '\0' : (unsigned char)at[-1], set);
    return !was_in && is_in_set((unsigned char)*at, set) ? at : NULL;
}

static const char *pass_copy(struct matcher *matcher, const char *at, const char **pattern)
{
    int number = (*pattern)[1] - '0';
    *pattern += 2;
    if (number == 0 || number > matcher->capture_count ||
        matcher->captures[number - 1].kind == CAPTURE_OPEN) {
        luaL_error(matcher->lua, "invalid capture index %%%d", number);
        return NULL;
    }
    const struct capture *capture = &matcher->captures[number - 1];
    ptrdiff_t size = capture->end - capture->start;
    if (capture->kind == CAPTURE_POSITION || size > matcher->text_end - at)
        return NULL;
    count_steps(matcher, 1 + size / COMPARED_BYTES_PER_STEP);
    return memcmp(at, capture->start, (size_t)size) == 0 ? at + size : NULL;
}

/* NOLINTBEGIN(misc-no-recursion): DEEPEST bounds it */

static const char *try_rest(struct matcher *matcher, const char *at, const char *pattern);

static const char *open_capture(struct matcher *matcher, const char *at, const char *bracket)
{
    if (matcher->capture_count == MATCHER_MOST_CAPTURES) {
        luaL_error(matcher->lua, "too many captures");
        return NULL;
    }
    bool is_position = bracket[1] == ')';
    matcher->captures[matcher->capture_count++] =
        (struct capture){is_position ? CAPTURE_POSITION : CAPTURE_OPEN, at, at};
    const char *end = try_rest(matcher, at, bracket + 1 + is_position);
    matcher->capture_count -= !end;
    return end;
}

static const char *close_capture(struct matcher *matcher, const char *at, const char *bracket)
{
    for (int i = matcher->capture_count - 1; i >= 0; i--) {
        struct capture *capture = &matcher->captures[i];
        if (capture->kind != CAPTURE_OPEN)
            continue;
        *capture = (struct capture){CAPTURE_CLOSED, capture->start, at};
        const char *end = try_rest(matcher, at, bracket + 1);
        capture->kind = end ? CAPTURE_CLOSED : CAPTURE_OPEN;
        return end;
    }
    luaL_error(matcher->lua, "invalid pattern capture");
    return NULL;
}

/* An item with *, + or - after it, which is known to fit at `at`, and then the rest. */
static const char *repeat(struct matcher *matcher, const char *at, struct item item)
{
    const char *rest = item.end + 1;
    const char *end;
    if (*item.end == '-') {
        while (!(end = try_rest(matcher, at, rest)) && fits(matcher, at, item))
            at++;
        return end;
    }
    const char *fewest = at + (*item.end == '+');
    do
        at++;
    while (fits(matcher, at, item));
    while (!(end = try_rest(matcher, at, rest)) && at > fewest)
        at--;
    return end;
}

static const char *follow(struct matcher *matcher, const char *at, const char *pattern)
{
    while (at && pattern < matcher->pattern_end) {
        if (*pattern == '(')
            return open_capture(matcher, at, pattern);
        if (*pattern == ')')
            return close_capture(matcher, at, pattern);
        if (*pattern == '$' && pattern + 1 == matcher->pattern_end)
            return at == matcher->text_end ? at : NULL;

        if (*pattern == '%' && pattern[1] == 'b') {
            at = pass_balanced(matcher, at, &pattern);
        } else if (*pattern == '%' && pattern[1] == 'f') {
            at = pass_frontier(matcher, at, &pattern);
        } else if (*pattern == '%' && pattern[1] >= '0' && pattern[1] <= '9') {
            at = pass_copy(matcher, at, &pattern);
        } else {
            struct item item = read_item(matcher, pattern);
            char suffix = *item.end;
            bool is_optional = suffix == '*' || suffix == '-' || suffix == '?';
            const char *end;
            pattern = item.end + is_optional;
            if (!fits(matcher, at, item))
                at = is_optional ? at : NULL;
            else if (suffix == '*' || suffix == '+' || suffix == '-')
                return repeat(matcher, at, item);
            else if (!is_optional)
                at++;
            else if ((end = try_rest(matcher, at + 1, pattern)))
                return end;
        }
    }
    return at;
}

static const char *try_rest(struct matcher *matcher, const char *at, const char *pattern)
{
    if (++matcher->depth > DEEPEST)
        luaL_error(matcher->lua, "pattern too complex");
    count_steps(matcher, 1);
    const char *end = follow(matcher, at, pattern);
    matcher->depth--;
    return end;
}

/* NOLINTEND(misc-no-recursion) */

const char *matcher_try(struct matcher *matcher, const char *at)
{
    matcher->depth = matcher->capture_count = 0;
    return try_rest(matcher, at, matcher->pattern);
}
