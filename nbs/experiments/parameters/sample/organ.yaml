data: $DEPSEG_DATA
split: videos
preset: balanced
encoders: [facebook/dinov2-with-registers-small]
sams: [facebook/sam-vit-base]
resnet: timm/resnet34.a1_in1k
grid: 32
training: {steps: 700}
pictures: 3
target: [gallbladder]
device: auto
limit: 0
out: runs/sample
