# koth(1) points to the man page of each game's own program.
see_also = []
foreach name, arguments : programs
  see_also += '.BR @0@ (6)'.format(name)
endforeach

# client/web.c loads libcurl by the name that a link would give.
libcurl = run_command(
  'objdump',
  '-p',
  curl.get_variable('libdir') / 'libcurl.so',
  check: true,
).stdout().split('SONAME')[1].split()[0]

main_source = files('main.c')
cli = declare_dependency(
  link_with: static_library(
    'cli',
    'bot_files.c',
    'bot_modules.c',
    'bots.c',
    'command.c',
    'commands.c',
    'completion.c',
    'flags.c',
    'help.c',
    'man_page.c',
    'publishing.c',
    'show.c',
    'show_match.c',
    'terminal.c',
    'admin/account.c',
    'admin/archive.c',
    'admin/heap.c',
    'admin/hosting.c',
    'admin/marks.c',
    'admin/organiser.c',
    'admin/people.c',
    'admin/roster.c',
    'admin/serve.c',
    'admin/server.c',
    'admin/service.c',
    'admin/similar.c',
    'admin/tournaments.c',
    'admin/worker.c',
    'client/challenge.c',
    'client/client.c',
    'client/leaderboard.c',
    'client/lists.c',
    'client/matches.c',
    'client/profile.c',
    'client/register.c',
    'client/replay_get.c',
    'client/status.c',
    'client/submit.c',
    'client/versions.c',
    'client/web.c',
    'game/commands.c',
    'game/examine.c',
    'game/file.c',
    'local/check.c',
    'local/choices.c',
    'local/decision.c',
    'local/knockout.c',
    'local/match.c',
    'local/new.c',
    'local/out_folder.c',
    'local/page.c',
    'local/problem_count.c',
    'local/problems.c',
    'local/replay_debug.c',
    'local/replay_file.c',
    'local/replay_html.c',
    'local/replay_verify.c',
    'local/runner.c',
    'local/tournament.c',
    'local/trace_file.c',
    'tuning/compare.c',
    'tuning/comparison.c',
    'tuning/duels.c',
    'tuning/search.c',
    'tuning/tune.c',
    c_args: [
      '-DKOTH_SEE_ALSO="@0@"'.format('\\n'.join(see_also)),
      '-DKOTH_LIBCURL="@0@"'.format(libcurl),
    ],
    dependencies: [util, archive, league, net, pool, curl.partial_dependency(compile_args: true), cc.find_library('dl'), gnutls, zip],
  ),
  dependencies: util,
)

install_data(
  'completion.bash',
  rename: 'koth',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
install_data('completion.zsh', rename: '_koth', install_dir: get_option('datadir') / 'zsh/site-functions')
