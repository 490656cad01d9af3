data: $DEPSEG_DATA/CholecSeg8k-full
split: by-video
encoder: timm/vit_large_patch16_dinov3.lvd1689m
preset: large
counts: [5, 9]
seeds: 10
classes: [black background, abdominal wall, liver, gastrointestinal tract, fat, grasper, l-hook electrocautery, gallbladder]
device: cuda
limit: 0
out: runs/full
