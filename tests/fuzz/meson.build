# The seeds and two of the targets need the code for many machines.
if not nats.found()
  subdir_done()
endif

# Each target is NAME.c, with what it needs beyond the shared code. scripts/fuzz runs them.
targets = {
  'actions': {},
  'archive': {'sources': ['json_mutator.c']},
  'config': {
    'sources': ['json_mutator.c'],
    'wraps': ['file_read', 'file_read_text', 'path_exists'],
  },
  'http': {
    'sources': ['contest.c', 'founding.c', 'idle_pool.c'],
    'wraps': ['local_pool_create', 'worker_start'],
  },
  'jobs': {},
  'messages': {'sources': ['consume.c']},
  'maze': {},
  'replay': {},
  'replies': {'sources': ['json_mutator.c'], 'wraps': ['address_connect', 'usleep']},
  'requests': {
    'sources': ['contest.c', 'founding.c', 'idle_pool.c', 'json_mutator.c'],
    'wraps': ['local_pool_create', 'worker_start'],
  },
  'results': {'sources': ['consume.c']},
  'roster': {},
  'source': {'sources': ['consume.c']},
}

if counter_works
  targets += {'counter': {}}
endif

fuzz_layers = [both_ways, util, archive, pool, store, league, live, api, net, cli]
fuzz = static_library('fuzz', 'fuzz.c', 'own_game.c', dependencies: fuzz_layers)

# Other builds only compile them, which keeps them in step with the code.
has_libfuzzer = '-fsanitize=fuzzer-no-link' in get_option('c_args')
kind = has_libfuzzer ? 'executable' : 'static_library'

fuzzers = [build_target('write_seeds', 'write_seeds.c', target_type: kind, link_with: fuzz, dependencies: fuzz_layers)]

foreach name, needs : targets
  link_args = ['-fsanitize=fuzzer']
  foreach function : needs.get('wraps', [])
    link_args += '-Wl,--wrap=' + function
  endforeach
  fuzzers += build_target(
    'fuzz_' + name,
    name + '.c',
    needs.get('sources', []),
    target_type: kind,
    link_with: fuzz,
    dependencies: fuzz_layers,
    link_args: link_args,
  )
endforeach
alias_target('fuzzers', fuzzers)
