packages:
  - packages/*
  - plugins/*

# Both ship prebuilt binaries, so installing needs no compiler.
ignoredBuiltDependencies:
  - esbuild
  - node-pty

# One version of each library that several packages use.
catalog:
  '@types/mdast': ^4.0.4
  '@xterm/headless': 6.0.0
  # The first line of releases with prebuilt files for Linux.
  node-pty: 1.2.0-beta.15
  remark-gfm: ^4.0.1
  remark-parse: ^11.0.0
  unified: ^11.0.5
  yaml: ^2.9.1
  zod: ^4.6.7
