ranking = declare_dependency(
  link_with: static_library('ranking', 'rating.c', 'sequential.c', 'standings.c', 'tally.c', dependencies: base),
)
