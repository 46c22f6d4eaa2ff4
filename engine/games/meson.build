# Each line of registry.txt names a folder here, which adds its libraries to `games`.
game_names = fs.read('registry.txt').split()
games = []
foreach name : game_names
  subdir(name)
endforeach

registry_template = files('registered.c.in')
registered = configure_file(
  input: registry_template,
  output: 'registered.c',
  configuration: {'NAMES': ') X('.join(game_names)},
)

registry = declare_dependency(
  link_with: static_library(
    'registry',
    'registry.c',
    registered,
    link_with: games,
    dependencies: base,
  ),
)
