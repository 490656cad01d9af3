videos:
  - {data: $DEPSEG_DATA/endovis-robotic, name: robot2.avi, every: 25, classes: [manipulator, shaft]}
  - data: $DEPSEG_DATA/cholecseg8k-clip
    name: video48_00561
    every: 10
    classes: [black background, abdominal wall, liver, gastrointestinal tract, fat, grasper, gallbladder]
encoder: facebook/dinov2-with-registers-small
preset: balanced
larger_encoder: facebook/dinov2-with-registers-base
larger_preset: accurate
sam: facebook/sam2.1-hiera-tiny
tracker: facebook/sam2.1-hiera-tiny
device: auto
limit: 0
out: runs/sample
