similarity = declare_dependency(
  link_with: static_library(
    'similarity',
    'fingerprints.c',
    'hashes.c',
    'index.c',
    'similarity.c',
    'tokens.c',
    'vocabulary.c',
    dependencies: [base],
  ),
)
