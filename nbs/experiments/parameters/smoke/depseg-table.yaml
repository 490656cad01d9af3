data: phantom
split: by-video
encoder: random-encoder
preset: tiny
sam: random-sam
depth: shading
grid: 2
tuned_grid: 2
qualities: [0.8, -1]
stabilities: [0]
trial_frames: 1
pictures: 1
mask2former: {encoder: random-encoder}
training: {size: [96, 128], steps: 3}
device: cpu
limit: 2
out: runs/smoke
