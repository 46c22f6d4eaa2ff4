subdir('counter')

# For a program's own link_args: a dependency's may be repeated, which the linker refuses.
lua_placement = cc.get_supported_link_arguments('-Wl,-T,' + meson.current_source_dir() / 'lua.ld')

# What vm/ intercepts. Each -u brings in ours, though no file but Lua's asks for it.
intercepts = []
foreach symbol : [
  'fmod',
  'luaH_get',
  'luaH_getint',
  'luaK_codeABCk',
  'luaK_exp2val',
  'luaK_posfix',
  'luaO_str2num',
  'luaO_tostring',
  'luaS_eqlngstr',
  'luaS_hashlongstr',
  'luaS_newlstr',
  'luaT_gettm',
  'luaT_getvarargs',
  'luaT_tryconcatTM',
  'pow',
  'strcoll',
]
  intercepts += '-Wl,--wrap=@0@,-u,__wrap_@0@'.format(symbol)
endforeach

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
    'library/matcher.c',
    'library/patterns.c',
    'library/simulation.c',
    'library/sort.c',
    'library/string.c',
    'library/table.c',
    'vm/repairs.c',
    'vm/tolls.c',
    dependencies: [base, game, bot_records, counter, lua],
  ),
  dependencies: [counter, lua],
  link_args: intercepts
)
