data: phantom
split: by-video
clip_data: phantom
encoder: random-encoder
preset: tiny
device: cpu
limit: 2
out: runs/smoke
