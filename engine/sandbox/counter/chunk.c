#include "engine/sandbox/counter/chunk.h"

#include "engine/base/memory.h"
#include "engine/sandbox/counter/charges.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_SIZE = 32, /* with the count of the main function's upvalues */
    NUMBER_SIZE = 8,
    UPVALUE_SIZE = 3,
    TAG_INTEGER = 3,
    TAG_FLOAT = 19,
    TAG_SHORT_STRING = 4,
    TAG_LONG_STRING = 20,
    /* A line is a byte's difference from the one before. This one sends Lua to a second table. */
    ABSOLUTE_LINE = -128,
    MOST_RELATIVE_LINES = 128, /* Lua counts on an absolute one at least this often */
};

/* What has been read is copied by `keep`, unless `drop` is called first. */
struct copier {
    const unsigned char *kept, *at, *end;
    struct buffer *out;
};

static const unsigned char *take(struct copier *copier, size_t size)
{
    REQUIRE(size <= (size_t)(copier->end - copier->at));
    copier->at += size;
    return copier->at - size;
}

/* Seven bits a byte, the highest first. The last byte has its top bit set. */
static int take_number(struct copier *copier)
{
    for (int number = 0;;) {
        int byte = *take(copier, 1);
        number = number << 7 | (byte & 0x7f);
        if (byte & 0x80)
            return number;
    }
}

static void put_number(struct buffer *out, int number)
{
    for (int shift = 28; shift > 0; shift -= 7)
        if (number >> shift)
            buffer_append_byte(out, number >> shift & 0x7f);
    buffer_append_byte(out, 0x80 | (number & 0x7f));
}

static void take_string(struct copier *copier)
{
    int size = take_number(copier); /* one more than its length, or 0 for none */
    take(copier, size > 0 ? (size_t)size - 1 : 0);
}

static void drop(struct copier *copier)
{
    copier->kept = copier->at;
}

static void keep(struct copier *copier)
{
    buffer_append(copier->out, copier->kept, (size_t)(copier->at - copier->kept));
    drop(copier);
}

static void take_constants(struct copier *copier, bool is_zero[MOST_C + 1])
{
    static const char zero[NUMBER_SIZE];
    for (int index = 0, count = take_number(copier); index < count; index++) {
        int tag = *take(copier, 1);
        const void *value = copier->at;
        if (tag == TAG_INTEGER || tag == TAG_FLOAT)
            take(copier, NUMBER_SIZE);
        else if (tag == TAG_SHORT_STRING || tag == TAG_LONG_STRING)
            take_string(copier);
        if (tag == TAG_INTEGER && index <= MOST_C)
            is_zero[index] = memcmp(value, zero, NUMBER_SIZE) == 0;
    }
}

static void read_lines(struct copier *copier, struct slot slots[], int count, int line)
{
    REQUIRE(take_number(copier) == count);
    const signed char *differences = (const signed char *)take(copier, (size_t)count);
    take_number(copier); /* how many are absolute */
    for (int at = 0; at < count; at++) {
        if (differences[at] == ABSOLUTE_LINE) {
            REQUIRE(take_number(copier) == at);
            line = take_number(copier);
        } else {
            line += differences[at];
        }
        slots[at].line = line;
    }
}

/* A charge has the line of the instruction that it comes before. */
static void write_lines(const struct slot slots[], int count, int line, struct buffer *out)
{
    struct buffer absolutes = {0};
    int absolute_count = 0;
    int since_absolute = 0;
    put_number(out, slots[count].place);
    for (const struct slot *slot = slots; slot < slots + count; slot++) {
        for (int place = slot->place; place < slot[1].place; place++, line = slot->line) {
            int difference = slot->line - line;
            if (abs(difference) >= -ABSOLUTE_LINE || since_absolute++ >= MOST_RELATIVE_LINES) {
                put_number(&absolutes, place);
                put_number(&absolutes, slot->line);
                absolute_count++;
                since_absolute = 1;
                difference = ABSOLUTE_LINE;
            }
            buffer_append_byte(out, difference);
        }
    }
    put_number(out, absolute_count);
    buffer_append(out, absolutes.data, absolutes.size);
    buffer_finish(&absolutes);
}

/* Each has a name, and the instructions at which it comes and goes. */
static void copy_locals(struct copier *copier, const struct slot slots[], int count)
{
    for (int left = take_number(copier); left > 0; left--) {
        take_string(copier);
        keep(copier);
        for (int end = 0; end < 2; end++) {
            int at = take_number(copier);
            REQUIRE(at <= count);
            put_number(copier->out, slots[at].place);
        }
        drop(copier);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): Lua's compiler lets functions nest 200 deep at most */
static bool copy_function(struct copier *copier)
{
    take_string(copier); /* the name of its source */
    int first_line = take_number(copier);
    take_number(copier); /* its last line */
    take(copier, 3);     /* its parameters, whether it has "...", and its registers */
    keep(copier);

    int count = take_number(copier);
    struct slot *slots = memory_zeroed((size_t)count + 1, sizeof *slots);
    for (int at = 0; at < count; at++)
        memcpy(&slots[at].instruction, take(copier, sizeof(uint32_t)), sizeof(uint32_t));
    drop(copier);
    bool is_zero[MOST_C + 1] = {false};
    take_constants(copier, is_zero);
    struct buffer code = {0};
    bool is_done = charges_insert(slots, count, is_zero, &code);
    put_number(copier->out, slots[count].place);
    buffer_append(copier->out, code.data, code.size);
    buffer_finish(&code);

    take(copier, UPVALUE_SIZE * (size_t)take_number(copier));
    for (int left = take_number(copier); is_done && left > 0; left--)
        is_done = copy_function(copier);
    if (is_done) {
        keep(copier);
        read_lines(copier, slots, count, first_line);
        drop(copier);
        write_lines(slots, count, first_line, copier->out);
        copy_locals(copier, slots, count);
        for (int left = take_number(copier); left > 0; left--)
            take_string(copier); /* an upvalue's name */
    }
    free(slots);
    return is_done;
}

bool chunk_add_charges(const struct buffer *dump, struct buffer *out)
{
    const unsigned char *start = (const unsigned char *)dump->data;
    struct copier copier = {start, start, start + dump->size, out};
    take(&copier, HEADER_SIZE);
    bool is_done = copy_function(&copier);
    keep(&copier);
    return is_done;
}
