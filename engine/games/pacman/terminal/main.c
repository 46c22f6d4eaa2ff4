/* koth-pacman: Pac-Man for a person at a terminal, in no more than the original's 24,576 bytes. */
#include "engine/base/memory.h"
#include "engine/games/pacman/generator.h"
#include "engine/games/pacman/terminal/picture.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define USAGE "usage: koth-pacman [--arcade] [MAZE_FILE]\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { EXIT_USAGE = 2, MAX_FILE_BYTES = 1 << 20 };

static const char help[] =
    USAGE "\n"
          "Plays Pac-Man in the terminal, in a newly generated maze or the one in MAZE_FILE.\n"
          "\n"
          "  --arcade   restore four rules of the arcade game\n"
          "  --help     show this help\n"
          "\n"
          "The arrow keys steer, p or space pauses, and q quits. NO_COLOR turns colour off.\n"
          "A ghost is M while it is dangerous, w while you can eat it, and \" once eaten.\n";

/* Into MAX_FILE_BYTES + 1 zeroed bytes, with LF for CRLF or CR. */
static bool read_text(const char *path, char *text, struct error *error)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return FAIL(error, "%s", strerror(errno));
    size_t size = fread(text, 1, MAX_FILE_BYTES, file);
    int problem = ferror(file) ? errno : 0;
    fclose(file);
    if (problem)
        return FAIL(error, "%s", strerror(problem));
    if (size == MAX_FILE_BYTES || strlen(text) != size)
        return FAIL(error, "this is not a maze: it is too large, or is not UTF-8 text");

    size_t mark = strlen(BYTE_ORDER_MARK);
    char *end = text;
    for (char *next = text + (strncmp(text, BYTE_ORDER_MARK, mark) ? 0 : mark); *next; next++)
        if (next[0] != '\r' || next[1] != '\n')
            *end++ = (char)(*next == '\r' ? '\n' : *next);
    *end = '\0';
    return true;
}

static struct maze *read_maze(const char *path, struct error *error)
{
    char *text = memory_zeroed(MAX_FILE_BYTES + 1, 1);
    struct maze *maze = read_text(path, text, error) ? maze_parse(text, error) : NULL;
    if (!maze)
        error_locate(error, "%s", path);
    free(text);
    return maze;
}

static double draw(void *seed)
{
    return erand48(seed);
}

static struct maze *generate_maze(void)
{
    int64_t now = tty_now();
    unsigned short seed[3] = {(uint16_t)now, (uint16_t)(now >> 16), (uint16_t)getpid()};
    char text[GENERATED_TEXT_SIZE];
    struct error error;
    generator_make_maze(text, draw, seed);
    struct maze *maze = maze_parse(text, &error);
    REQUIRE(maze);
    return maze;
}

static struct style choose_style(void)
{
    const char *no_colour = getenv("NO_COLOR");
    setlocale(LC_CTYPE, "");
    return (struct style){.colour = !no_colour || !*no_colour,
                          .unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0};
}

/* False if the player quits, and true for another game. */
static bool play(struct tty *tty, struct player *player, struct style style)
{
    for (;;) {
        picture_draw(player, style, tty_size());
        enum event event = tty_wait(tty, player->deadline);
        if (event == EVENT_QUIT || (event == EVENT_ENTER && pacman_is_over(player->game)))
            return event == EVENT_ENTER;
        player_handle(player, event, tty_now());
    }
}

/* With no maze given, each game has a new one. */
static bool play_games(const struct maze *given, bool arcade, struct error *error)
{
    struct tty tty;
    if (!tty_init(&tty, error))
        return false;
    struct style style = choose_style();
    int best = 0;
    for (bool again = true; again;) {
        struct maze *generated = given ? NULL : generate_maze();
        struct player player;
        player_init(&player, given ? given : generated, arcade);
        again = play(&tty, &player, style);
        if (player.game->score > best)
            best = player.game->score;
        player_finish(&player);
        free(generated);
    }
    tty_finish(&tty);
    printf("Best score: %d\n", best);
    return true;
}

int main(int count, char **words)
{
    const char *path = NULL;
    bool arcade = false;
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            fputs(help, stdout);
            return EXIT_SUCCESS;
        }
        if (strcmp(words[i], "--arcade") == 0) {
            arcade = true;
        } else if (words[i][0] != '-' && !path) {
            path = words[i];
        } else {
            fprintf(stderr, "koth-pacman: unexpected argument '%s'\n" USAGE, words[i]);
            return EXIT_USAGE;
        }
    }

    struct error error;
    struct maze *maze = path ? read_maze(path, &error) : NULL;
    bool played = (maze || !path) && play_games(maze, arcade, &error);
    if (!played)
        fprintf(stderr, "koth-pacman: %s\n", error.message);
    free(maze);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
