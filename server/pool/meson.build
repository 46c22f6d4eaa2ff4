remote_sources = files('remote/absent.c')
if nats.found()
  remote_sources = files(
    'remote/access.c',
    'remote/batch.c',
    'remote/broker.c',
    'remote/catalogue.c',
    'remote/fetcher.c',
    'remote/home.c',
    'remote/inbox.c',
    'remote/load.c',
    'remote/mail.c',
    'remote/outage.c',
    'remote/outbox.c',
    'remote/outpost.c',
    'remote/remote.c',
    'remote/roster.c',
    'remote/sender.c',
  )
endif

pool = declare_dependency(
  link_with: static_library(
    'pool',
    'confine.c',
    'local.c',
    'message.c',
    'worker.c',
    'worker_main.c',
    remote_sources,
    dependencies: [support, nats, seccomp],
  ),
)
