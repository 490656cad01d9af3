data: phantom
split: by-video
encoder: random-encoder
preset: tiny
counts: [1, 2]
seeds: 1
device: cpu
limit: 6
out: runs/smoke
