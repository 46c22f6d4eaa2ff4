config = declare_dependency(
  link_with: static_library(
    'config',
    'config.c',
    'game_keys.c', 'keys.c',
    'reload.c',
    'rule_files.c',
    'schedule_keys.c',
    dependencies: util,
  ),
)
