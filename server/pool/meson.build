pool = declare_dependency(
  link_with: static_library(
    'pool',
    'confine.c',
    'local.c',
    'message.c',
    'worker.c',
    'worker_main.c',
    dependencies: [support, seccomp],
  ),
)
