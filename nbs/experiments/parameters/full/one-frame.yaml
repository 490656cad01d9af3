videos:
  - data: $DEPSEG_DATA/CholecSeg8k-full
    name: video48_00561
    every: 1
    classes: [black background, abdominal wall, liver, gastrointestinal tract, fat, grasper, gallbladder]
encoder: facebook/dinov2-with-registers-small
preset: balanced
larger_encoder: timm/vit_large_patch16_dinov3.lvd1689m
larger_preset: large
sam: facebook/sam2.1-hiera-tiny
tracker: facebook/sam2.1-hiera-tiny
device: cuda
limit: 0
out: runs/full
