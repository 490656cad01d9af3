// What is drawn over the frame: SAM's prompts, the inspected pixel, instrument tracks and the brush.

const POINT_COLOURS = { true: "#1a9c45", false: "#d62839" };

/** Draw a path with a dark rim, so that it shows on any tissue. */
function outlined(context, trace, { fill, stroke = "#fff", width = 1.25 } = {}) {
  context.beginPath();
  trace();
  Object.assign(context, { strokeStyle: "#000a", lineWidth: width + 1.75, lineJoin: "round" }).stroke();
  if (fill) Object.assign(context, { fillStyle: fill }).fill();
  Object.assign(context, { strokeStyle: stroke, lineWidth: width }).stroke();
}

export function drawDisc(context, at, radius, fill) {
  outlined(context, () => context.arc(...at, radius, 0, 2 * Math.PI), { fill });
}

function drawPoint(context, [x, y], inside) {
  drawDisc(context, [x, y], 6, POINT_COLOURS[inside]);
  if (inside === null) return;
  Object.assign(context, { fillStyle: "#fff" }).fillRect(x - 3, y - 0.75, 6, 1.5);
  if (inside) context.fillRect(x - 0.75, y - 3, 1.5, 6);
}

function drawTrack(context, { track, colour, tip, trail }, place) {
  const stroke = `rgb(${colour})`;
  const trace = () => {
    for (const point of trail) context.lineTo(...place(point));
  };
  outlined(context, trace, { stroke, width: 2 });
  const [x, y] = place(tip);
  drawDisc(context, [x, y], 5, stroke);
  Object.assign(context, { font: "bold 14px system-ui", fillStyle: "#fff", strokeStyle: "#000", lineWidth: 3 });
  context.strokeText(track, x + 9, y - 9);
  context.fillText(track, x + 9, y - 9);
}

/** `place` takes a point of the frame to the canvas. */
export function drawMarks(context, marks, place) {
  for (const mark of marks) {
    const { point, box } = mark;
    if (box) {
      const [[left, top], [right, bottom]] = [place(box.slice(0, 2)), place(box.slice(2))];
      outlined(context, () => context.rect(left, top, right - left, bottom - top));
    }
    if (point) drawPoint(context, place([point[0] + 0.5, point[1] + 0.5]), point[2]);
    if (mark.track) drawTrack(context, mark, place);
  }
}
