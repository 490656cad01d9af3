data: $DEPSEG_DATA/SurgAI3.8K
split: given
preset: large
target: []
sams: [facebook/sam-vit-base, facebook/sam-vit-large, facebook/sam-vit-huge]
resnet: timm/resnet34.a1_in1k
grid: 32
training: {}
pictures: 3
encoders: [facebook/dinov2-large, facebook/dinov2-with-registers-large]
device: cuda
limit: 0
out: runs/full
