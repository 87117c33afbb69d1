packages:
  - packages/*
  - plugins/*

# Both ship prebuilt binaries, so installing needs no compiler.
ignoredBuiltDependencies:
  - esbuild
  - node-pty

# One version of each library that several packages use. The two published libraries spell out
# their `dependencies`, since `npm pack` would leave `catalog:` in the tarball.
catalog:
  '@xterm/headless': 6.0.0
  # The first line of releases with prebuilt files for Linux.
  node-pty: 1.2.0-beta.15
  remark-gfm: ^4.0.1
  remark-parse: ^11.0.0
  unified: ^11.0.5
  yaml: ^2.9.1
  zod: ^4.6.7
