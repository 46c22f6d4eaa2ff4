games = []
subdir('pacman')
subdir('spacewar')

registry = declare_dependency(
  link_with: static_library('registry', 'registry.c', link_with: games, dependencies: base),
)
