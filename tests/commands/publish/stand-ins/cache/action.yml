name: Stand-in for actions/cache, which needs the network
description: Restores a folder if one was saved under the key, and saves it when the job ends.
inputs:
  path:
    description: The folder.
  key:
    description: Its name in the cache.
runs:
  using: node20
  main: move.js
  post: move.js
