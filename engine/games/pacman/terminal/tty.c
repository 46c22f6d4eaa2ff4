#include "engine/games/pacman/terminal/tty.h"

#include "engine/base/memory.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <time.h>
#include <unistd.h>

/* The alternate screen, and the cursor hidden. */
#define TAKE_SCREEN "\033[?1049h\033[?25l"
#define RETURN_SCREEN "\033[m\033[?25h\033[?1049l"

enum { FRAME_BYTES = 1 << 18, USUAL_COLUMNS = 80, USUAL_ROWS = 24, CONTROL_D = 4 };

static void take(struct tty *tty)
{
    /* A job in the background stops here, while a signal can still end it. */
    tcdrain(STDIN_FILENO);
    sigprocmask(SIG_BLOCK, &tty->watched, &tty->old_mask);
    tcgetattr(STDIN_FILENO, &tty->old_settings);
    struct termios settings = tty->old_settings;
    settings.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    settings.c_iflag &= ~(tcflag_t)IXON;
    settings.c_cc[VMIN] = 1;
    settings.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &settings);
    fputs(TAKE_SCREEN, stdout);
}

static void give_back(const struct tty *tty)
{
    fputs(RETURN_SCREEN, stdout);
    fflush(stdout);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &tty->old_settings);
    sigprocmask(SIG_SETMASK, &tty->old_mask, NULL);
}

bool tty_init(struct tty *tty, struct error *error)
{
    static const uint8_t watched[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    static char frame[FRAME_BYTES];
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return FAIL(error, "this game needs a terminal for both its input and its output");
    const char *kind = getenv("TERM");
    if (kind && strcmp(kind, "dumb") == 0)
        return FAIL(error, "this game needs a terminal that can move its cursor, but TERM is dumb");

    sigemptyset(&tty->watched);
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        sigaddset(&tty->watched, watched[i]);
    tty->signals = signalfd(-1, &tty->watched, SFD_CLOEXEC);
    if (tty->signals < 0)
        return FAIL(error, "cannot watch for signals: %s", strerror(errno));
    tty->is_escape = false;
    setvbuf(stdout, frame, _IOFBF, sizeof frame);
    take(tty);
    return true;
}

void tty_finish(struct tty *tty)
{
    give_back(tty);
    close(tty->signals);
}

struct size tty_size(void)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return (struct size){size.ws_col ? size.ws_col : USUAL_COLUMNS,
                         size.ws_row ? size.ws_row : USUAL_ROWS};
}

int64_t tty_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static enum event read_signal(struct tty *tty)
{
    struct signalfd_siginfo info;
    if (read(tty->signals, &info, sizeof info) != sizeof info)
        return EVENT_NONE;
    if (info.ssi_signo == SIGWINCH)
        return EVENT_RESIZED;
    give_back(tty);
    raise((int)info.ssi_signo);
    take(tty);
    return EVENT_RESUMED;
}

/* An arrow is ESC, then [ or O, then digits if a key such as Shift is held, then A to D. */
static enum event read_key(struct tty *tty)
{
    static const uint8_t arrows[] = {UP, DOWN, RIGHT, LEFT};
    char key;
    if (read(STDIN_FILENO, &key, 1) != 1)
        return EVENT_QUIT;
    bool was_escape = tty->is_escape;
    tty->is_escape =
        key == '\033' || (was_escape && (key == '[' || key == 'O' || (key >= '0' && key <= ';')));
    if (was_escape && key >= 'A' && key <= 'Z')
        return key <= 'D' ? arrows[key - 'A'] : EVENT_NONE;
    if (key == 'q' || key == 'Q' || key == CONTROL_D)
        return EVENT_QUIT;
    if (key == 'p' || key == 'P' || key == ' ')
        return EVENT_PAUSE;
    return key == '\n' || key == '\r' ? EVENT_ENTER : EVENT_NONE;
}

enum event tty_wait(struct tty *tty, int64_t deadline)
{
    enum event event = EVENT_NONE;
    while (event == EVENT_NONE) {
        struct pollfd sources[] = {{tty->signals, POLLIN}, {STDIN_FILENO, POLLIN}};
        int64_t left = deadline - tty_now();
        if (left <= 0)
            return EVENT_DEADLINE;
        if (poll(sources, COUNT_OF(sources), left > INT32_MAX ? -1 : (int)left) > 0)
            event = sources[0].revents ? read_signal(tty) : read_key(tty);
    }
    return event;
}
