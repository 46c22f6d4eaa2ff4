# What goes into a sandbox and comes out of it. The sandbox is built on these.
bot_records = declare_dependency(
  link_with: static_library(
    'bot_records',
    'bot_limits.c',
    'log.c',
    'report.c',
    dependencies: [base],
  ),
  dependencies: source,
)

# The rest needs the sandbox and the games, so engine/meson.build builds it after them.
match_sources = files('blame.c', 'job.c', 'play.c', 'referee.c', 'run.c', 'setting.c')
