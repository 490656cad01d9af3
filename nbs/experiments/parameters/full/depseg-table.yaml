data: $DEPSEG_DATA/CholecSeg8k-full
split: by-clip
encoder: timm/vit_large_patch16_dinov3.lvd1689m
preset: large
sam: facebook/sam2.1-hiera-large
depth: depth-anything/Depth-Anything-V2-Large-hf
grid: 32
tuned_grid: 32
qualities: [0.8, 0.6, 0.4, 0.2]
stabilities: [0.95, 0.85, 0.7, 0.5]
trial_frames: 100
pictures: 4
mask2former: {backbone: facebook/mask2former-swin-large-ade-semantic}
training: {}
device: cuda
limit: 0
out: runs/full
