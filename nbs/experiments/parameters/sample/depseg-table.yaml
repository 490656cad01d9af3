data: $DEPSEG_DATA
split: clips
encoder: facebook/dinov2-with-registers-small
preset: balanced
sam: facebook/sam2.1-hiera-tiny
depth: shading
grid: 32
tuned_grid: 16
qualities: [0.8, 0.6, 0.4, 0.2]
stabilities: [0.95, 0.85, 0.7, 0.5]
trial_frames: 16
pictures: 4
mask2former: {encoder: facebook/dinov2-with-registers-small}
training: {steps: 800}
device: auto
limit: 0
out: runs/sample
