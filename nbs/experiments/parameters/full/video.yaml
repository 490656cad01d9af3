data: $DEPSEG_DATA/CholecSeg8k-full
split: by-video
clip_data: $DEPSEG_DATA/CholecSeg8k-full
clip: video48_00561
encoder: timm/vit_large_patch16_dinov3.lvd1689m
preset: large
classes: [black background, abdominal wall, liver, gastrointestinal tract, fat, grasper, gallbladder]
device: cuda
limit: 0
out: runs/full
