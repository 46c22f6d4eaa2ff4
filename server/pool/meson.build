remote_sources = files('remote/absent.c')
if nats.found()
  remote_sources = files(
    'remote/access.c',
    'remote/broker.c',
    'remote/catalogue.c',
    'remote/outage.c',
    'remote/protocol.c',
    'remote/coordinator/batch.c',
    'remote/coordinator/fallback.c',
    'remote/coordinator/inbox.c',
    'remote/coordinator/outbox.c',
    'remote/coordinator/remote.c',
    'remote/coordinator/crew.c',
    'remote/worker/fetcher.c',
    'remote/worker/load.c',
    'remote/worker/remote_worker.c',
    'remote/worker/sender.c',
  )
endif

pool = declare_dependency(
  link_with: static_library(
    'pool',
    'local/confine.c',
    'local/local.c',
    'local/message.c',
    'local/queue.c',
    'local/worker.c',
    'local/worker_main.c',
    remote_sources,
    dependencies: [util, config, nats, seccomp],
  ),
)
