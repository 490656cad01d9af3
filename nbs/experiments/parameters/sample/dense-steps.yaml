data: $DEPSEG_DATA
encoder: facebook/dinov2-with-registers-small
preset: balanced
larger_preset: accurate
larger_encoder: facebook/dinov2-with-registers-base
sam: facebook/sam2.1-hiera-tiny
splits: [clips, videos, shots, endoscapes]
memory: 250000
device: auto
limit: 0
out: runs/sample
