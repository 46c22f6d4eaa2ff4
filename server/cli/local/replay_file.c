#include "server/cli/local/replay_file.h"

#include "server/archive/reader.h"
#include "server/cli/flags.h"
#include "server/util/files.h"

bool replay_file_read(struct replay *replay, struct doer *doer, const struct arguments *arguments,
                      struct error *error)
{
    const char *name = arguments->operands[0];
    const char *folder = arguments_value(arguments, &flag_from);
    struct buffer content = {0};
    bool sound = (folder ? reader_read_replay(folder, name, &content, error)
                         : file_read(name, REPLAY_MAX_SIZE, &content, error)) &&
                 ((replay_decode(replay, content.data, content.size, error) &&
                   replay_verify(replay, doer, error)) ||
                  FAILED_AT(error, "%s", name));
    buffer_finish(&content);
    return sound;
}
