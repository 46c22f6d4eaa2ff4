live = declare_dependency(
  link_with: static_library(
    'live',
    'ending.c',
    'inputs.c',
    'live.c',
    dependencies: [util, pool],
  ),
)
