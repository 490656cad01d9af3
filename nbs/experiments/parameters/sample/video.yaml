data: $DEPSEG_DATA
split: shots
clip_data: $DEPSEG_DATA/cholecseg8k-clip
clip: video48_00561
encoder: facebook/dinov2-with-registers-small
preset: balanced
classes: [black background, abdominal wall, liver, gastrointestinal tract, fat, grasper, gallbladder]
device: auto
limit: 0
out: runs/sample
