# What the languages on Node share.
comment: //

environment:
  NODE_OPTIONS: --max-old-space-size={heap_mb} --no-warnings
setup: [node, --stack-size=1000000, --min-semi-space-size=32, --snapshot-blob=/opt/prepared/node.blob, --build-snapshot, /opt/support/warm.js]
speed_files: [warm.js]

out_of_memory: JavaScript heap out of memory|JavaScript (?:out of memory|OOM)|Array buffer allocation failed
