#include "server/archive/kept.h"

#include "engine/base/memory.h"
#include "server/util/files.h"
#include "server/util/random.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

#define PACKS FOLDER_OWN "/" PACK_KIND

/* No name is in it, so renaming a bot costs nothing. */
static struct digest key_of(const struct job *job)
{
    struct buffer causes = {0};
    wire_put_text(&causes, setting_game_engine(job_game(job)).text);
    setting_encode(job->setting, &causes);
    wire_put_text(&causes, job->seed);
    for (int seat = 0; seat < job_game(job)->seats; seat++)
        buffer_append(&causes, &job->sources[seat]->hash, DIGEST_SIZE);
    struct digest key = digest_of(causes.data, causes.size);
    buffer_finish(&causes);
    return key;
}

static int by_key(const void *a, const void *b)
{
    return memcmp(&((const struct kept_run *)a)->key, &((const struct kept_run *)b)->key,
                  DIGEST_SIZE);
}

static void append_run(struct kept *kept, struct kept_run run)
{
    if (kept->count == kept->room) {
        kept->room *= 2;
        kept->runs = memory_resize(kept->runs, kept->room, sizeof *kept->runs);
    }
    kept->runs[kept->count++] = run;
}

static void index_pack(struct kept *kept, const char *name)
{
    struct span span = {0};
    struct buffer pack = {0};
    struct error ignored;
    snprintf(span.file.text, sizeof span.file.text, PACKS "/%s", name);
    folder_read(kept->folder->path, span.file.text, &pack, &ignored);
    struct wire in = wire_open(pack.data, pack.size);
    struct packed packed;
    for (; pack_next(&in, &packed); span.offset += span.size) {
        span.size = pack.size - in.left - span.offset;
        for (int run = 0; run < replay_run_count(&packed.replay); run++)
            append_run(kept, (struct kept_run){packed.facts[run].key, span, run});
        replay_finish(&packed.replay);
    }
    replay_finish(&packed.replay);
    buffer_finish(&pack);
}

static bool index_packs(struct kept *kept, const char *path, struct error *error)
{
    DIR *packs = opendir(path);
    if (!packs)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    for (const struct dirent *entry; (entry = readdir(packs));)
        if (entry->d_name[0] != '.')
            index_pack(kept, entry->d_name);
    closedir(packs);
    qsort(kept->runs, kept->count, sizeof *kept->runs, by_key);
    return true;
}

static bool refuse_journal(const struct kept *kept, struct error *error)
{
    return FAIL(error, "cannot write %s/%s: %s", kept->folder->path, kept->last.file.text,
                strerror(errno));
}

/* Always a new file, since an earlier one may end in half an entry. */
static bool open_journal(struct kept *kept, struct error *error)
{
    struct file_name *name = &kept->last.file;
    snprintf(name->text, sizeof name->text, PACKS "/new-%s.bin", random_short_seed().text);
    char *path = string_format("%s/%s", kept->folder->path, name->text);
    kept->journal = fopen(path, "wbex");
    bool opened = kept->journal || refuse_journal(kept, error);
    free(path);
    return opened;
}

bool kept_open(struct kept *kept, struct folder *folder, struct error *error)
{
    *kept = (struct kept){folder, memory_zeroed(1, sizeof *kept->runs), .room = 1};
    char *path = string_format("%s/" PACKS, folder->path);
    bool opened = folder_create(path, 0777, error) && index_packs(kept, path, error) &&
                  open_journal(kept, error);
    free(path);
    return opened;
}

void kept_close(struct kept *kept)
{
    if (kept->journal)
        fclose(kept->journal);
    free(kept->runs);
    *kept = (struct kept){0};
}

const struct kept_run *kept_find(const struct kept *kept, const struct job *job)
{
    struct kept_run wanted = {.key = key_of(job)};
    return bsearch(&wanted, kept->runs, kept->count, sizeof *kept->runs, by_key);
}

bool kept_add(struct kept *kept, const struct job *job, const struct result *result,
              struct kept_run *added, struct error *error)
{
    struct engine_name engine = setting_game_engine(job_game(job));
    char nameless[] = "";
    struct packed borrowed = {{*job->setting, engine.text, (char *)job->seed, job_game(job)->seats,
                               .runs = {result->run}}};
    struct run_facts *facts = &borrowed.facts[0];
    if (!result_depends_on_machine(result))
        facts->key = key_of(job);
    for (int seat = 0; seat < job_game(job)->seats; seat++) {
        borrowed.replay.names[seat] = nameless;
        facts->errors[seat] = result->reports[seat].errors;
        facts->skipped[seat] = result->reports[seat].skipped;
    }
    struct buffer entry = {0};
    pack_append(&borrowed, &entry);
    bool written =
        (fwrite(entry.data, entry.size, 1, kept->journal) == 1 && fflush(kept->journal) == 0) ||
        refuse_journal(kept, error);
    kept->last.offset += kept->last.size;
    kept->last.size = entry.size;
    *added = (struct kept_run){facts->key, kept->last};
    buffer_finish(&entry);
    return written;
}

bool kept_read(const struct kept *kept, const struct kept_run *place, struct run *run,
               struct run_facts *facts, struct error *error)
{
    const char *path = kept->folder->path;
    struct buffer entry = {0};
    struct packed packed = {0};
    bool read = folder_read_span(path, &place->span, &entry, error);
    struct wire in = wire_open(entry.data, entry.size);
    read = read && (pack_next(&in, &packed) ||
                    FAIL(error, "%s/%s changed while it was in use", path, place->span.file.text));
    if (read) {
        run_copy(run, &packed.replay.runs[place->run]);
        *facts = packed.facts[place->run];
    }
    replay_finish(&packed.replay);
    buffer_finish(&entry);
    return read;
}
