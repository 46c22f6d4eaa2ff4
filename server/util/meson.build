util_dependencies = [engine, icu, jansson, uv]
util = declare_dependency(
  link_with: static_library(
    'util',
    'address.c',
    'calendar.c',
    'draft.c',
    'files.c',
    'journal.c',
    'json.c',
    'loop.c',
    'random.c',
    'signals.c',
    'threads.c',
    'output/budget.c',
    'output/content.c',
    'output/output.c',
    dependencies: util_dependencies,
  ),
  dependencies: util_dependencies,
)
