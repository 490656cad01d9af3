data: $DEPSEG_DATA
split: videos
encoder: facebook/dinov2-with-registers-small
preset: balanced
sam: facebook/sam2.1-hiera-tiny
depth: shading
counts: [1, 3, 9, 27, 81]
seeds: 5
device: auto
limit: 0
out: runs/sample
