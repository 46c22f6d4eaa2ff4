subdir('counter')

# For a program's own link_args: a dependency's may be repeated, which the linker refuses.
lua_placement = cc.get_supported_link_arguments('-Wl,-T,' + meson.current_source_dir() / 'lua.ld')

sandbox = declare_dependency(
  link_with: static_library(
    'sandbox',
    'advice.c',
    'arena.c',
    'errors.c',
    'hash_seed.c',
    'inspector.c',
    'loader.c',
    'meter.c',
    'numerals.c',
    'orders.c',
    'sandbox.c',
    'self_check.c',
    'stop.c',
    'watchdog.c',
    'library/base.c',
    'library/drawing.c',
    'library/helper.c',
    'library/info.c',
    'library/library.c',
    'library/lua_value.c',
    'library/lua_view.c',
    'library/math.c',
    'library/simulation.c',
    'library/sort.c',
    'library/string.c',
    'library/table.c',
    dependencies: [base, game, bot_records, counter, lua],
  ),
  dependencies: [counter, lua],
  link_args: '-Wl,--wrap=luaO_str2num',
)
