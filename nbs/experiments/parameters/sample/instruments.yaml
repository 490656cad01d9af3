data: $DEPSEG_DATA
split: videos
preset: balanced
encoders: [facebook/dinov2-with-registers-small]
sams: [facebook/sam-vit-base]
resnet: timm/resnet34.a1_in1k
grid: 32
training: {steps: 700}
pictures: 3
target: [grasper, l-hook electrocautery]
shots: [1, 5, 50]
seeds: 1
linear_training: {}
device: auto
limit: 0
out: runs/sample
