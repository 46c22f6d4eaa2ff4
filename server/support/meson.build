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

support_dependencies = [engine, jansson, uv]
support = declare_dependency(
  link_with: static_library(
    'support',
    'address.c',
    'assets.c',
    'calendar.c',
    'config.c',
    'files.c',
    'house.c',
    'journal.c',
    'json.c',
    'keys.c',
    'loop.c',
    'names.c',
    'rule_files.c',
    'sideline.c',
    'signals.c',
    embedded,
    dependencies: support_dependencies,
  ),
  dependencies: support_dependencies,
)
