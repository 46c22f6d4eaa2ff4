net = declare_dependency(
  link_with: static_library(
    'net',
    'channel.c',
    'events.c',
    'gate.c',
    'http.c',
    'lines.c',
    'metrics.c',
    'origin.c',
    'routes.c',
    'tcp.c',
    dependencies: [util, api, gnutls, microhttpd],
  ),
)
