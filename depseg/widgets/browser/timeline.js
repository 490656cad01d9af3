import { clamp, element, percent } from "./dom.js";

const LANES = { height: 120, confidence: 30, areas: 86 }; // in the canvas's own pixels

/** A video's class areas, stacked, under its confidence, with its hidden stretches and tracks. Dragging scrubs. */
export class Timeline {
  constructor(app) {
    Object.assign(this, { app, dragging: false, wanted: null });
    this.canvas = element("canvas.lanes");
    this.spans = element("div.spans");
    this.tracks = element("div.tracks");
    this.head = element("div.playhead");
    this.ticks = element("div.ticks");
    this.node = element("div.timeline", {}, this.canvas, this.spans, this.tracks, this.head, this.ticks);
    this.node.onpointerdown = (event) => {
      this.node.setPointerCapture(event.pointerId);
      this.dragging = true;
      this.seek(event);
    };
    this.node.onpointermove = (event) => this.dragging && this.seek(event);
    this.node.onlostpointercapture = () => {
      this.dragging = false;
    };
  }

  seek(event) {
    const box = this.canvas.getBoundingClientRect();
    this.wanted = clamp((event.clientX - box.left) / box.width, 0, 1);
    this.head.style.left = percent(this.wanted);
    this.sendLatest();
  }

  /** One place at a time goes to the kernel, so a long drag leaves no backlog. */
  sendLatest() {
    const share = this.wanted;
    if (share === null || this.app.link.pending.some(({ name }) => name === "seek")) return;
    this.wanted = null;
    this.app.send("seek", { share });
  }

  moveHead() {
    if (!this.dragging) this.head.style.left = percent(this.app.get("playhead"));
  }

  drawLanes({ ids, areas, confidence }) {
    const hidden = this.app.get("hidden");
    const colours = ids.map((id) => this.app.classes.find(id)?.colour ?? [128, 128, 128]);
    const visible = areas.map((row) => row.map((area, at) => (hidden.includes(ids[at]) ? 0 : area)));
    const tallest = Math.max(1e-6, ...visible.map((row) => row.reduce((sum, area) => sum + area, 0)));
    const known = confidence.filter((value) => value !== null);
    const [low, high] = [Math.min(...known), Math.max(...known)];
    const context = Object.assign(this.canvas, { width: areas.length, height: LANES.height }).getContext("2d");
    visible.forEach((row, x) => {
      if (confidence[x] === null) return;
      const bar = LANES.confidence * (0.15 + (0.85 * (confidence[x] - low)) / (high - low || 1));
      Object.assign(context, { fillStyle: "#8889" }).fillRect(x, LANES.confidence - bar, 1, bar);
      let floor = LANES.height;
      row.forEach((area, at) => {
        const height = (LANES.areas * area) / tallest;
        floor -= height;
        Object.assign(context, { fillStyle: `rgb(${colours[at]})` }).fillRect(x, floor, 1, height);
      });
    });
  }

  show() {
    const timeline = this.app.get("timeline");
    this.node.hidden = !timeline.areas;
    if (!timeline.areas) return;
    this.drawLanes(timeline);
    const place = ({ start, end }) => `left: ${percent(start)}; width: ${percent(end - start)}`;
    const span = (entry) => element("div", { style: place(entry), title: entry.help, "data-kind": entry.kind });
    const bar = (entry) =>
      element("div", { style: `${place(entry)}; background: rgb(${entry.colour})`, title: entry.help });
    this.node.dataset.outdated = timeline.outdated ?? false;
    this.spans.replaceChildren(...timeline.spans.map(span));
    this.tracks.replaceChildren(...timeline.tracks.map((lane) => element("div", {}, ...lane.map(bar))));
    this.ticks.replaceChildren(...timeline.captions.map((text) => element("span", {}, text)));
  }
}
