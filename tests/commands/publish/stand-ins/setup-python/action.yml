name: Stand-in for actions/setup-python, which needs the network
description: Hands over the Python that the test runs on.
inputs:
  python-version:
    description: Ignored.
  update-environment:
    description: Ignored.
outputs:
  python-path:
    description: The interpreter.
    value: ${{ steps.find.outputs.path }}
runs:
  using: composite
  steps:
    - id: find
      shell: bash
      run: echo "path=$STAND_IN_PYTHON" >>"$GITHUB_OUTPUT"
