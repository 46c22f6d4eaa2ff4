ranking = declare_dependency(
  link_with: static_library('ranking', 'rating.c', 'standings.c', 'tally.c', dependencies: base),
)
