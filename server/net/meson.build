net = declare_dependency(
  link_with: static_library(
    'net',
    'channel.c',
    'gate.c',
    'http.c',
    'lines.c',
    'metrics.c',
    'origin.c',
    'pipeline.c',
    'routes.c',
    'sse.c',
    'tcp.c',
    dependencies: [util, api, gnutls, microhttpd],
  ),
)
