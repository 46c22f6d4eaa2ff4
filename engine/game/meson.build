game = declare_dependency(
  link_with: static_library(
    'game',
    'json_view.c',
    'rules.c',
    'value.c',
    dependencies: base,
  ),
)
