/* koth --complete: what may come next on a command line, for completion.bash and completion.zsh. */
#pragma once

/*
 * `words` follow "koth", and the last is being typed. Prints a line for each thing that may stand
 * in that word after its last '=', which the shell then matches with what is there:
 *
 *     word TAB TEXT TAB DESCRIPTION    that text; the description may be empty
 *     files, bots, folders             any file, a Lua file, or a folder
 */
void completion_print(int count, char *words[]);
