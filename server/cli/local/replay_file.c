#include "server/cli/local/replay_file.h"

#include "server/util/files.h"

bool replay_file_read(struct replay *replay, const char *path, struct error *error)
{
    struct buffer content = {0};
    bool sound = file_read(path, REPLAY_MAX_SIZE, &content, error) &&
                 ((replay_decode(replay, content.data, content.size, error) &&
                   replay_verify(replay, error)) ||
                  FAILED_AT(error, "%s", path));
    buffer_finish(&content);
    return sound;
}
