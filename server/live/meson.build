live = declare_dependency(
  link_with: static_library(
    'live',
    'live.c',
    dependencies: [util, pool],
  ),
)
