#include "tests/counter/programs.h"

#include "engine/base/memory.h"

#include <string.h>

/*
 * The grammar. In a form, $E stands for a whole number, $C for a condition, $S for statements and
 * $L for those of a loop. $V is a variable, $N a digit and $A a new label, and $a is the latest
 * label of this form. $X repeats the text up to the next $ 70 times. The first form of each kind
 * has no parts.
 */
static const char *const numbers[] = {
    "1",
    "$V",
    "$V",
    "$N",
    "($E + $E)",
    "($E - $N)",
    "($N * $E % 7)",
    "($E // 2)",
    "(-$V)",
    "(~$E)",
    "($E >> 1)",
    "($E & $E)",
    "#t",
    "(t[$E] or 0)",
    "t.x",
    "($C and $E or $E)",
    "add($E, $E)",
    "add($E, same($E))",
    "(same(same($E, $E)))",
    "object:get($E)",
    "select('#', same($E, $E))",
    "(function(c) $S return $E end)($E)",
    "(function(...) $S return add(...) end)($E, $E)",
    "#('' .. $E .. 'x')",
    "#{$E, same($E, $E)}",
    "(0.5 * $E // 1 | 0)",
};

static const char *const conditions[] = {
    "true",   "$E < $E",    "$E <= $N",     "$E == $E",    "$V ~= 2",
    "$V > 1", "t.x == 'x'", "not ($C)",     "($C and $C)", "($C or $C)",
    "t[$E]",  "same($C)",   "($C) == ($C)", "false",       "nil",
};

static const char *const statements[] = {
    "note(a)",
    "$V = $E",
    "$V = $E",
    "local $V = $E",
    "t[$N] = $E",
    "t.x = $E",
    "note($E, $C)",
    "local flag = $C note(flag)",
    "local flag = t[$N] or $C note(flag)",
    "if $C then $S end",
    "if $C then $S else $S end",
    "if $C then $S elseif $C then $S else $S end",
    "for i = $N, $N do $L end",
    "for i = $N, 1, -2 do local a = i $L end",
    "for i = 1, 2, 0.5 do $L end",
    "for _, b in ipairs({$E, $E}) do $L end",
    "for c in upto, $N, 0 do $L end",
    "for _ in upto, $N, 0 do end",
    "do local n = 0 while n < $N and ($C) do n = n + 1 $L end end",
    "do local n = 0 while true do n = n + 1 if n > $N then break end $L end end",
    "do local n = 0 repeat local a = n n = n + 1 same(function() a = 1 end) $L until n > 2 end",
    "do local n = 0 repeat n = n + 1 $L until n > 2 or $C end",
    "for i = 1, $N do if $C then goto $A end do $L end ::$a:: end",
    "do local n = 0 ::$A:: n = n + 1 do $S end if n < 3 then goto $a end end",
    "if $C then return $E end",
    "if $C then return same($E) end",
    "do local _ <close> = nil $S end",
    "$Xa = a + 1 ",
    "$X\n",
    "t = {x = 1, $X2, $E}",
    /* Only in a loop. */
    "if $C then break end",
};

static const char *const wild_statements[] = {
    "note(b)",
    "note(pcall(function() $S end))",
    "note(pcall(function() $S a = t.no.field $S end))",
    "note(pcall(function() local thing = $C $S return thing + 1 end))",
    "note(pcall(function() $S t.missing($E) $S end))",
    "note(pcall(function() $S error('at', $N) end))",
    "note(pcall(function() for i = 1, t.no do $S end end))",
    "note(pcall(function() for _ in t.no do $S end end))",
    "note(pcall(function() local x = $C and t.no or nothing; return x.y end))",
    "note(pcall(function() $S local x, y = $E, $N\n x = x % y\n x = x // (y - 1) $S end))",
    "note(pcall(function() local x = $E\n return x % $N end))",
    "note(xpcall(function() $S\n return $V // 0 end, note))",
    "$V = (magic + $E) + magic[$E] + #magic",
    "if magic < magic then $S end",
    "do local _ <close> = magic $S end",
    "for _ in upto, $N, 0, magic do $L end",
    "for _ = 1, 2 do note(pcall(coroutine.wrap(function() $S pause($E) $S end))) end",
    "drain(function() $S return pause($E) end)",
    "drain(function() for _ in pause do $L end end)",
    "pause($E)",
    "if $C then while true do $L end end",
};

static const char PRELUDE[] =
    "local a, b, c, t = 1, 2, 3, {4, 5, x = 6}\n"
    "local function add(x, y) return x + y end\n"
    "local function same(...) return ... end\n"
    "local function upto(last, i) if i < last then return i + 1 end end\n"
    "local object = {get = function(_, x) return x end}\n"
    "local function pause(x) if coroutine.isyieldable() then return coroutine.yield(x) end end\n"
    "local function drain(f)\n"
    "  local thread = coroutine.create(f)\n"
    "  for i = 1, 4 do note(coroutine.resume(thread, i < 3 or nil)) end\n"
    "end\n"
    "local function trick() pause() a = a + 1 return 1 end\n"
    "local magic = setmetatable({}, {\n"
    "  __add = trick, __index = trick, __len = trick, __lt = trick, __close = trick})\n";

enum { DEEPEST = 7, REPEATS = 70 };

struct writer {
    const uint8_t *choices;
    size_t left;
    bool is_wild;
    int labels;
    struct buffer *out;
};

static size_t choose(struct writer *writer, size_t among)
{
    if (writer->left == 0)
        return 0;
    writer->left--;
    return *writer->choices++ % among;
}

/* NOLINTBEGIN(misc-no-recursion): DEEPEST bounds the depth */
static void write_form(struct writer *writer, const char *form, int depth);

static void write_any(struct writer *writer, const char *const forms[], size_t count, int depth)
{
    const char *form = forms[depth < DEEPEST ? choose(writer, count) : 0];
    write_form(writer, form, depth + 1);
}

static void write_statements(struct writer *writer, bool is_in_loop, int depth)
{
    for (size_t count = choose(writer, 4); count > 0; count--) {
        if (writer->is_wild && choose(writer, 4) == 1)
            write_any(writer, wild_statements, COUNT_OF(wild_statements), depth);
        else
            write_any(writer, statements, COUNT_OF(statements) - !is_in_loop, depth);
        buffer_append_text(writer->out, ";\n");
    }
}

static void write_form(struct writer *writer, const char *form, int depth)
{
    for (int label = 0; *form; form++) {
        if (*form != '$') {
            buffer_append_byte(writer->out, *form);
            continue;
        }
        switch (*++form) {
        case 'E':
            write_any(writer, numbers, COUNT_OF(numbers), depth);
            break;
        case 'C':
            write_any(writer, conditions, COUNT_OF(conditions), depth);
            break;
        case 'S':
        case 'L':
            write_statements(writer, *form == 'L', depth);
            break;
        case 'V':
            buffer_append_byte(writer->out, "abc"[choose(writer, 3)]);
            break;
        case 'N':
            buffer_format(writer->out, "%zu", choose(writer, 5));
            break;
        case 'A':
            label = ++writer->labels;
            /* fallthrough */
        case 'a':
            buffer_format(writer->out, "label%d", label);
            break;
        default:
            for (int i = 1; i < REPEATS; i++)
                buffer_append(writer->out, form + 1, strcspn(form + 1, "$"));
        }
    }
}
/* NOLINTEND(misc-no-recursion) */

void program_write(const uint8_t *choices, size_t count, struct buffer *out)
{
    struct writer writer = {choices, count, .out = out};
    writer.is_wild = choose(&writer, 2);
    buffer_append_text(out, PRELUDE);
    while (writer.left > 0) {
        buffer_append_text(out, "do ");
        write_statements(&writer, false, 0);
        buffer_append_text(out, "end\n");
    }
    buffer_append_text(out, "note(a, b, c, t.x)\n");
}
