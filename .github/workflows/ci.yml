name: CI

# The release workflow calls this one for every push to main.
on: [pull_request, workflow_call]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22]
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          node: ${{ matrix.node }}
      - run: .ci/run
