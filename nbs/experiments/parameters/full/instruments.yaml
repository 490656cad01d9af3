data: $DEPSEG_DATA/ART-Net
split: given
preset: large
target: []
sams: [facebook/sam-vit-base, facebook/sam-vit-large, facebook/sam-vit-huge]
resnet: timm/resnet34.a1_in1k
grid: 32
training: {}
pictures: 3
encoders: [facebook/dino-vitb8, facebook/dino-vitb16, facebook/dinov2-large, facebook/dinov2-with-registers-large]
shots: [1, 5, 50]
seeds: 3
linear_training: {}
device: cuda
limit: 0
out: runs/full
