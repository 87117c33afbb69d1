name: Prepare
description: Readies an Ubuntu runner for the host tests.

inputs:
  node:
    description: The major version of Node.
    required: true

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: ${{ inputs.node }}
    - uses: actions/setup-python@v5
      with:
        python-version: '3.12'
    - name: Allow the user namespaces that bubblewrap needs
      run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      shell: bash
