similarity = declare_dependency(
  link_with: static_library(
    'similarity',
    'fingerprints.c',
    'hashes.c',
    'index.c',
    'similarity.c',
    'vocabulary.c',
    dependencies: [base, source],
  ),
)
