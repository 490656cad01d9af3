data: phantom
split: by-video
preset: tiny
encoders: [random-encoder]
sams: [random-sam]
resnet: random-resnet
grid: 2
training: {size: [96, 128], steps: 3}
pictures: 1
target: [instrument]
shots: [1]
seeds: 1
linear_training: {size: [96, 128], steps: 3}
device: cpu
limit: 2
out: runs/smoke
