store = declare_dependency(
  link_with: static_library(
    'store',
    'accounts.c',
    'costs.c',
    'db.c',
    'entries.c',
    'events.c',
    'metadata.c',
    'naming.c',
    'results.c',
    'schema.c',
    'store.c',
    'submissions.c',
    dependencies: [util, sqlite],
  ),
)
