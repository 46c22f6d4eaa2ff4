#include "server/cli/local/replay_file.h"

#include "server/archive/reader.h"
#include "server/cli/bots.h"
#include "server/cli/flags.h"
#include "server/cli/local/page.h"
#include "server/cli/local/trace_file.h"
#include "server/util/files.h"

bool replay_file_read(struct replay *replay, struct doer *doer, const struct arguments *arguments,
                      struct error *error)
{
    const char *name = arguments->operands[0];
    const char *folder = arguments_value(arguments, &flag_from);
    struct buffer content = {0};
    for (const struct flag *const *flag = FLAGS(&flag_trace, &flag_html); *flag; flag++) {
        const char *output = arguments_value(arguments, *flag);
        if (!bots_spare(output, error))
            return false;
        if (output && !folder && path_is_same(output, name))
            return REFUSE(error, USAGE, "%s is the replay: give another file to write to", output);
    }
    bool sound = (folder ? reader_read_replay(folder, name, &content, error)
                         : file_read(name, REPLAY_MAX_SIZE, &content, error)) &&
                 ((replay_decode(replay, content.data, content.size, error) &&
                   replay_verify(replay, doer, error)) ||
                  FAILED_AT(error, "%s", name));
    buffer_finish(&content);
    return sound;
}
