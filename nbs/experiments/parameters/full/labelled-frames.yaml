data: $DEPSEG_DATA/CholecSeg8k-full
split: by-video
encoder: timm/vit_large_patch16_dinov3.lvd1689m
preset: large
sam: facebook/sam2.1-hiera-large
depth: depth-anything/Depth-Anything-V2-Large-hf
counts: [1, 3, 9, 27, 81, 243]
seeds: 5
classes: [black background, abdominal wall, liver, gastrointestinal tract, fat, grasper, l-hook electrocautery, gallbladder]
device: cuda
limit: 0
out: runs/full
