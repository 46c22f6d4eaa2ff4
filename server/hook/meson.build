hook = declare_dependency(
  link_with: static_library(
    'hook',
    'hook.c',
    dependencies: [util, config],
  ),
)
