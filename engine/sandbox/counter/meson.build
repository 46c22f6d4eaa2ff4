# The counter is used if it passes the test that each worker makes, with this Lua and this linker.
counter_sources = ['charges.c', 'chunk.c', 'counter.c']
counter_link_args = ['-Wl,--wrap=luaF_close']

counter_works = false
if get_option('counter').allowed() and meson.can_run_host_binaries()
  sources = []
  foreach file : counter_sources + ['../../base/buffer.c', '../../base/memory.c']
    sources += meson.current_source_dir() / file
  endforeach
  trial = cc.run(
    '''#include "engine/sandbox/counter/counter.h"
    #include <lauxlib.h>
    int main(void) { return !counter_agrees_with_hook(luaL_newstate()); }''',
    args: ['-D_GNU_SOURCE', sources, counter_link_args],
    include_directories: root,
    dependencies: [lua, sodium],
    name: 'the instruction counter',
  )
  counter_works = trial.compiled() and trial.returncode() == 0
endif
get_option('counter').require(counter_works, error_message: 'it does not work with this Lua')

counter = declare_dependency(
  link_with: static_library(
    'counter',
    counter_works ? counter_sources : 'absent.c',
    dependencies: [base, lua],
  ),
  link_args: counter_works ? counter_link_args : [],
)
