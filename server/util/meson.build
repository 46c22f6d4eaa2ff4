embedded = custom_target(
  output: 'embedded.c',
  depfile: 'embedded.d',
  command: [
    find_program('../../scripts/embed'),
    '@OUTPUT@',
    '@DEPFILE@',
    meson.project_source_root(),
    'bots',
    'docs',
    'server/web',
  ],
)

util_dependencies = [engine, jansson, uv]
util = declare_dependency(
  link_with: static_library(
    'util',
    'address.c',
    'assets.c',
    'calendar.c',
    'files.c',
    'house.c',
    'journal.c',
    'json.c',
    'loop.c',
    'random.c',
    'signals.c',
    'threads.c',
    embedded,
    dependencies: util_dependencies,
  ),
  dependencies: util_dependencies,
)
