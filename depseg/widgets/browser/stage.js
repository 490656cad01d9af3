import { clamp, element } from "./dom.js";
import { Labels } from "./labels.js";
import { drawDisc, drawMarks } from "./marks.js";

const MAX_ZOOM = 32;

/** The frame under its labels, zoomed and panned. `frame` and `version` are always those that are on the screen. */
export class Stage {
  constructor(app) {
    Object.assign(this, { app, zoom: 1, centre: [0.5, 0.5], labels: null, loading: null });
    this.canvas = element("canvas.picture");
    this.readout = element("span.readout");
    this.node = element("div.stage", {}, this.canvas, this.readout);
  }

  /** Frame pixel (x, y) has its corner at (left + x * scale, top + y * scale) of the canvas. */
  get placement() {
    const { clientWidth, clientHeight } = this.canvas;
    const { width, height } = this.labels;
    const scale = this.zoom * Math.min(clientWidth / width, clientHeight / height);
    const corner = (room, length, centre) =>
      length <= room ? (room - length) / 2 : clamp(room / 2 - centre * length, room - length, 0);
    const left = corner(clientWidth, width * scale, this.centre[0]);
    return { scale, left, top: corner(clientHeight, height * scale, this.centre[1]) };
  }

  onCanvas(event) {
    const box = this.canvas.getBoundingClientRect(); // unlike clientWidth, this includes any CSS scaling
    const ratio = this.canvas.clientWidth / box.width;
    return [(event.clientX - box.left) * ratio, (event.clientY - box.top) * ratio];
  }

  inFrame([x, y]) {
    const { scale, left, top } = this.placement;
    return [(x - left) / scale, (y - top) / scale];
  }

  pixel(at) {
    return this.inFrame(at).map(Math.floor);
  }

  contains([x, y]) {
    return x >= 0 && y >= 0 && x < this.labels.width && y < this.labels.height;
  }

  /** Move the frame so that its point (x, y) lies at `at` on the canvas. */
  pin([x, y], at) {
    const { scale } = this.placement;
    this.centre = [
      (x + (this.canvas.clientWidth / 2 - at[0]) / scale) / this.labels.width,
      (y + (this.canvas.clientHeight / 2 - at[1]) / scale) / this.labels.height,
    ];
    this.draw();
  }

  zoomBy(factor, at = this.app.pointer.at ?? [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2]) {
    if (!this.labels) return;
    const point = this.inFrame(at);
    this.zoom = clamp(this.zoom * factor, 1, MAX_ZOOM);
    this.pin(point, at);
  }

  async showPicture() {
    const { app } = this;
    const picture = app.get("picture");
    this.loading = picture;
    const bitmap = picture.jpeg && (await createImageBitmap(new Blob([picture.jpeg])));
    if (this.loading !== picture) return bitmap?.close(); // a newer one is on its way
    if (picture.frame !== this.frame && this.editable) {
      app.pointer.release(null);
      if (app.editable) this.zoom = 1;
    }
    this.bitmap?.close();
    Object.assign(this, { bitmap, picture, frame: picture.frame, editable: app.editable, loading: null });
    if (bitmap) this.resize(bitmap);
    else this.clear();
    this.showLabels();
    app.status.show();
  }

  resize({ width, height }) {
    if (width === this.labels?.width && height === this.labels.height) return;
    Object.assign(this, { labels: new Labels(width, height), zoom: 1 });
    this.node.style.aspectRatio = `${width} / ${height}`;
    this.app.tools.resize(Math.max(width, height) / 36);
  }

  clear() {
    this.labels = null;
    this.canvas.width = 0;
    delete this.app.root.dataset.frame;
  }

  get unanswered() {
    return this.app.link.pending.filter(({ frame }) => frame === this.frame);
  }

  /** The kernel's labels, with the strokes that it has not yet seen on top. */
  showLabels() {
    const { runs, frame, version } = this.app.get("labels");
    const current = this.app.get("picture") === this.picture; // not while the next one is being decoded
    if (!current || !this.labels || frame !== this.frame) return;
    this.version = version;
    this.labels.load(runs);
    for (const stroke of [...this.unanswered, this.app.pointer.gesture]) {
      if (stroke?.spans) this.labels.apply(stroke.spans, this.app.classes.idOf(stroke.label));
    }
    this.app.root.dataset.frame = frame;
    this.recolour();
  }

  recolour() {
    const { app } = this;
    this.labels?.setColours(app.classes.all, app.get("hidden"), app.get("opacity"));
    this.labels?.colour();
    this.draw();
  }

  draw() {
    this.request ??= requestAnimationFrame(() => {
      this.request = null;
      if (this.labels && this.canvas.clientWidth) this.render();
    });
  }

  render() {
    const { app, canvas, labels } = this;
    const { scale, left, top } = this.placement;
    const context = canvas.getContext("2d");
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    context.scale(canvas.width / canvas.clientWidth, canvas.height / canvas.clientHeight);
    const area = [left, top, labels.width * scale, labels.height * scale];
    context.drawImage(this.bitmap, ...area);
    context.imageSmoothingEnabled = scale < 3;
    if (!app.keys.held.has("h")) {
      context.drawImage(labels.canvas, ...area);
      const marks = [...app.get("marks"), ...this.unanswered, ...app.pointer.marks];
      drawMarks(context, marks, ([x, y]) => [left + x * scale, top + y * scale]);
    }
    this.renderCursor(context, scale);
    this.showReadout();
  }

  renderCursor(context, scale) {
    const { pointer, tools, classes } = this.app;
    const brushing = tools.painting && !pointer.panning;
    if (pointer.at && brushing) {
      const colour = tools.tool === "brush" && classes.find(classes.idOf(classes.chosen))?.colour;
      drawDisc(context, pointer.at, (tools.brush * scale) / 2, colour && `rgba(${colour}, 0.35)`);
    }
    if (pointer.panning) this.canvas.style.cursor = "grabbing";
    else this.canvas.style.cursor = brushing && tools.brush * scale > 8 ? "none" : "crosshair";
  }

  showReadout() {
    const { app, labels } = this;
    const under = app.pointer.at && this.pixel(app.pointer.at);
    this.readout.textContent = "";
    if (!under || !this.contains(under)) return;
    const name = app.classes.find(labels.ids[under[1] * labels.width + under[0]])?.name;
    const zoom = this.zoom > 1 ? ` at ${this.zoom.toFixed(1)}×` : "";
    this.readout.textContent = `${name ?? (app.editable ? "unlabelled" : "")} (${under.join(", ")})${zoom}`.trim();
  }
}
