if not cmocka.found()
  subdir_done()
endif

subdir('sample_games')

both_ways = declare_dependency(
  link_with: static_library(
    'both_ways',
    'counter/both_ways.c',
    'counter/programs.c',
    dependencies: [base, sandbox],
  ),
  dependencies: [base, sandbox],
)

# Each suite is unit/test_NAME.c, and links only the layer that it tests.
suites = {
  'arena': [base, sandbox],
  'bracket': [base, ranking],
  'config': [util, config],
  'debut': [engine],
  'deal': [engine],
  'decode': [base],
  'games': [engine, sample_games],
  'hash_seed': [base, sandbox],
  'live': [engine, sample_games],
  'lobby': [util, league],
  'luck': [engine],
  'luck_of_the_deal': [engine],
  'maths': [base],
  'names': [base],
  'patterns': [base, bot_records, sandbox],
  'priority': [util, league],
  'ranking': [base, ranking],
  'roster': [util, people],
  'round_robin': [engine],
  'schedule': [util, store, league],
  'secrecy': [engine, sample_games],
  'sequential': [base, ranking],
  'similarity': [base, bot_records, similarity],
  'stream': [base],
  'text': [base],
  'views': [engine, sample_games],
  'wire': [base],
}

# A sanitizer's own system calls would break the filter.
if get_option('b_sanitize') == 'none'
  suites += {'confine': [util, pool]}
endif

# Its bots fall back on the hook whenever it makes lua_dump fail.
if counter_works
  suites += {'counter': [engine, both_ways, declare_dependency(link_args: '-Wl,--wrap=lua_dump')]}
endif

# For the end-to-end tests, which run after these.
without_seccomp = executable(
  'without_seccomp',
  'without_seccomp.c',
  dependencies: seccomp,
  override_options: ['b_sanitize=none'],
)

sources = {}
foreach name, layers : suites
  sources += {name: 'unit/test_@0@.c'.format(name)}
endforeach

# A game lists its own suites in unit/games/GAME/meson.build.
foreach game_name : game_names
  subdir('unit/games' / game_name)
  foreach name : game_suites
    suites += {game_name + '_' + name: [engine]}
    sources += {game_name + '_' + name: 'unit/games/@0@/test_@1@.c'.format(game_name, name)}
  endforeach
endforeach

foreach name, layers : suites
  test(
    name,
    executable('test_' + name, sources[name], dependencies: [cmocka, layers], link_args: quick_link),
    depends: [without_seccomp, sample_koth],
    protocol: 'tap',
    env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP', 'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'},
    workdir: meson.current_source_dir(),
    timeout: 300,
  )
endforeach

# What a build without libnats or the counter uses, so that the compiler and linters see it too.
static_library('counter_absent', '../engine/sandbox/counter/absent.c', dependencies: [base, lua])
static_library('remote_absent', '../server/pool/remote/absent.c', dependencies: util)

executable(
  'bench_engine',
  'bench/engine.c',
  dependencies: [util, lua],
  link_args: '-Wl,--wrap=lua_pcallk',
)

subdir('fuzz')
