data: $DEPSEG_DATA
split: videos
encoder: facebook/dinov2-with-registers-small
preset: balanced
counts: [5, 9]
seeds: 5
device: auto
limit: 0
out: runs/sample
