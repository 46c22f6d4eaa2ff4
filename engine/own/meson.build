own = declare_dependency(
  link_with: static_library(
    'own',
    'adapter.c',
    'bridge.c',
    'describe.c',
    'host.c',
    'picture.c',
    'script.c',
    'simulation.c',
    'stock_bots.c',
    dependencies: [base, game, bot_records, sandbox],
  ),
)
