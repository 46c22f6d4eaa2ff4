live_session = declare_dependency(
  link_with: static_library(
    'live_session',
    'exchange.c',
    'session.c',
    'timeline.c',
    dependencies: [base, match, replay],
  ),
)
