data: $DEPSEG_DATA
split: clips
encoder: facebook/dinov2-with-registers-small
preset: balanced
sam: facebook/sam2.1-hiera-tiny
depth: shading
grid: 32
pictures: 4
mask2former: {encoder: facebook/dinov2-with-registers-small}
training: {steps: 800}
device: auto
limit: 0
out: runs/sample
