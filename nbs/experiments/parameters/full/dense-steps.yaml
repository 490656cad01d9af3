data: $DEPSEG_DATA/CholecSeg8k-full
encoder: timm/vit_large_patch16_dinov3.lvd1689m
preset: large
sam: facebook/sam2.1-hiera-large
splits: [by-clip, by-video]
memory: 250000
device: cuda
limit: 0
out: runs/full
