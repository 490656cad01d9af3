// The browser's half of `Canvas`; nbs/apps/widgets/canvas.ipynb describes the traits and the messages.
// Text from the kernel is only ever set as text, never parsed as HTML.

const IGNORE = 255;
const MAX_ZOOM = 32;
const TOOLS = [
  { name: "click", label: "Click", key: "s", help: "Click a thing, or drag a box round it, and SAM outlines it" },
  { name: "exclude", label: "Exclude", key: "x", help: "Click what the outline should leave out (or right-click)" },
  { name: "brush", label: "Brush", key: "b", help: "Paint the chosen class" },
  { name: "eraser", label: "Eraser", key: "e", help: "Make pixels unlabelled, so that nothing is learnt from them" },
];
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", Escape: "Esc", Enter: "Enter" };

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function element(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes.map((word) => `depseg-${word}`));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) node.setAttribute(key, value);
    else node[key] = value;
  }
  node.append(...children.filter(Boolean));
  return node;
}

const keycap = (key) => key && element("kbd", {}, KEY_NAMES[key] ?? (key.length > 1 ? key : key.toUpperCase()));
const swatch = (colour) => element("span.swatch", { style: `background: rgb(${colour})` });

/** A label map and its coloured picture. Boundaries are opaque, so that they show at any opacity. */
class Labels {
  constructor(width, height) {
    Object.assign(this, { width, height, ids: new Uint8Array(width * height).fill(IGNORE) });
    this.canvas = element("canvas", { width, height });
    this.pixels = new ImageData(width, height);
    this.inner = new Uint32Array(256);
    this.edge = new Uint32Array(256);
  }

  load(view) {
    for (let at = 0, start = 0; at < view.byteLength; at += 8) {
      const end = view.getUint32(at, true);
      this.ids.fill(view.getUint32(at + 4, true), start, end);
      start = end;
    }
  }

  apply(spans, id) {
    for (let at = 0; at < spans.length; at += 2) this.ids.fill(id, spans[at], spans[at + 1]);
  }

  setColours(classes, hidden, opacity) {
    this.inner.fill(0);
    this.edge.fill(0);
    for (const { id, colour } of classes.filter(({ id }) => !hidden.includes(id))) {
      const rgb = colour[0] | (colour[1] << 8) | (colour[2] << 16);
      this.inner[id] = rgb | (Math.round(255 * opacity) << 24);
      this.edge[id] = rgb | (255 << 24);
    }
  }

  colour(left = 0, top = 0, right = this.width, bottom = this.height) {
    const { width, height, ids, inner, edge } = this;
    const out = new Uint32Array(this.pixels.data.buffer);
    [left, right] = [left, right].map((x) => clamp(Math.round(x), 0, width));
    [top, bottom] = [top, bottom].map((y) => clamp(Math.round(y), 0, height));
    for (let y = top; y < bottom; y++) {
      const up = y > 0 ? width : 0;
      const down = y < height - 1 ? width : 0;
      for (let x = left, at = y * width + left; x < right; x++, at++) {
        const id = ids[at];
        const sides = (x > 0 && ids[at - 1] !== id) || (x < width - 1 && ids[at + 1] !== id);
        out[at] = sides || ids[at - up] !== id || ids[at + down] !== id ? edge[id] : inner[id];
      }
    }
    this.canvas.getContext("2d").putImageData(this.pixels, 0, 0, left, top, right - left, bottom - top);
  }

  /** The [start, end, ...] spans of the pixels that a round brush covers between two pixels. */
  sweep([x0, y0], [x1, y1], radius) {
    const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
    const rows = new Map();
    for (let step = 0; step <= steps; step++) {
      const x = Math.round(x0 + ((x1 - x0) * step) / steps);
      const y = Math.round(y0 + ((y1 - y0) * step) / steps);
      for (let rise = -Math.floor(radius); rise <= radius; rise++) {
        const reach = Math.floor(Math.sqrt(radius ** 2 - rise ** 2));
        const [low, high] = rows.get(y + rise) ?? [Infinity, -Infinity];
        rows.set(y + rise, [Math.min(low, x - reach), Math.max(high, x + reach + 1)]);
      }
    }
    return [...rows]
      .filter(([y]) => y >= 0 && y < this.height)
      .flatMap(([y, ends]) => ends.map((x) => y * this.width + clamp(x, 0, this.width)));
  }
}

/** The frame itself: zoom, pan, and what the pointer does. */
class Stage {
  constructor(app) {
    Object.assign(this, { app, zoom: 1, centre: [0.5, 0.5], pointer: null, gesture: null });
    this.canvas = element("canvas.picture", {
      onpointerdown: (event) => this.press(event),
      onpointermove: (event) => this.move(event),
      onpointerup: (event) => this.release(event),
      onpointercancel: () => this.release(null),
      onpointerleave: () => {
        this.pointer = null;
        this.draw();
      },
      oncontextmenu: (event) => {
        event.preventDefault();
        event.stopPropagation();
      },
    });
    this.canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.readout = element("span.readout");
    this.node = element("div.stage", {}, this.canvas, this.readout);
  }

  /** Frame pixel (x, y) has its corner at (left + x * scale, top + y * scale) of the canvas. */
  get placement() {
    const { clientWidth, clientHeight } = this.canvas;
    const { width, height } = this.app.labels;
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
    return x >= 0 && y >= 0 && x < this.app.labels.width && y < this.app.labels.height;
  }

  /** Move the frame so that its point (x, y) lies at `at` on the canvas. */
  pin([x, y], at) {
    const { scale } = this.placement;
    this.centre = [
      (x + (this.canvas.clientWidth / 2 - at[0]) / scale) / this.app.labels.width,
      (y + (this.canvas.clientHeight / 2 - at[1]) / scale) / this.app.labels.height,
    ];
    this.draw();
  }

  zoomBy(factor, at = this.pointer ?? [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2]) {
    if (!this.app.labels) return;
    const point = this.inFrame(at);
    this.zoom = clamp(this.zoom * factor, 1, MAX_ZOOM);
    this.pin(point, at);
  }

  wheel(event) {
    if (!event.ctrlKey && !this.app.root.matches(":focus-within")) return; // the notebook is being scrolled past
    event.preventDefault();
    this.zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.onCanvas(event));
  }

  press(event) {
    const { app } = this;
    if (!app.labels || this.gesture) return;
    event.preventDefault();
    app.focus();
    this.canvas.setPointerCapture(event.pointerId);
    const at = (this.pointer = this.onCanvas(event));
    const start = { at, point: this.inFrame(at), pixel: this.pixel(at), frame: app.frame, id: app.chosen };
    const other = event.button === 2 || event.shiftKey || event.altKey;
    if (event.button === 1 || app.held.has(" ") || !app.editable) {
      this.gesture = { ...start, kind: "pan" };
    } else if (app.painting) {
      this.gesture = { ...start, kind: "paint", spans: [], id: app.tool === "eraser" || other ? IGNORE : app.chosen };
      this.paint(start.pixel);
    } else {
      this.gesture = { ...start, kind: "prompt", inside: app.tool === "click" && !other };
    }
    this.draw();
  }

  paint(to) {
    const { gesture, app } = this;
    const [from, margin] = [gesture.pixel, app.brush / 2 + 2];
    const spans = app.labels.sweep(from, to, app.brush / 2);
    app.labels.apply(spans, gesture.id);
    gesture.spans.push(...spans);
    gesture.pixel = to;
    const corner = (pick, grow) => [0, 1].map((axis) => pick(from[axis], to[axis]) + grow);
    app.labels.colour(...corner(Math.min, -margin), ...corner(Math.max, margin));
  }

  move(event) {
    if (!this.app.labels) return;
    const at = (this.pointer = this.onCanvas(event));
    const { gesture } = this;
    if (gesture) gesture.dragged ||= Math.hypot(at[0] - gesture.at[0], at[1] - gesture.at[1]) > 6;
    if (gesture?.kind === "pan") this.pin(gesture.point, at);
    if (gesture?.kind === "paint") {
      for (const part of [...(event.getCoalescedEvents?.() ?? []), event]) this.paint(this.pixel(this.onCanvas(part)));
    }
    this.draw();
  }

  release(event) {
    const { gesture, app } = this;
    if (!gesture) return;
    this.gesture = null;
    const { frame, id, inside } = gesture;
    const [x, y] = gesture.pixel;
    if (gesture.kind === "paint") {
      app.send("paint", { frame, id }, { spans: Uint32Array.from(gesture.spans) });
    } else if (event && gesture.dragged && inside) {
      const box = [...gesture.point, ...this.inFrame(this.onCanvas(event))];
      app.send("box", { frame, id, box }, { box });
    } else if (event && !gesture.dragged && this.contains(gesture.pixel)) {
      if (gesture.kind === "prompt") app.send("click", { frame, id, x, y, inside }, { point: [x, y, inside] });
      else if (!app.editable) app.send("inspect", { x, y });
    }
    this.draw();
  }

  draw() {
    this.request ??= requestAnimationFrame(() => {
      this.request = null;
      if (this.app.labels && this.canvas.clientWidth) this.render();
    });
  }

  render() {
    const { app, canvas } = this;
    const { scale, left, top } = this.placement;
    const context = canvas.getContext("2d");
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    context.scale(canvas.width / canvas.clientWidth, canvas.height / canvas.clientHeight);
    const place = [left, top, app.labels.width * scale, app.labels.height * scale];
    context.drawImage(app.bitmap, ...place);
    context.imageSmoothingEnabled = scale < 3;
    if (!app.held.has("h")) context.drawImage(app.labels.canvas, ...place);
    this.renderMarks(context, (x, y) => [left + x * scale, top + y * scale], scale);

    const under = this.pointer && this.pixel(this.pointer);
    const id = under && this.contains(under) ? app.labels.ids[under[1] * app.labels.width + under[0]] : null;
    const name = app.get("classes").find((entry) => entry.id === id)?.name ?? (app.editable ? "unlabelled" : "");
    const zoom = this.zoom > 1 ? ` at ${this.zoom.toFixed(1)}×` : "";
    this.readout.textContent = id === null ? "" : `${name} (${under.join(", ")})${zoom}`.trim();
    const panning = app.held.has(" ") || (this.gesture?.kind === "pan" && this.gesture.dragged);
    canvas.style.cursor = panning ? "grabbing" : app.painting && app.brush * scale > 8 ? "none" : "crosshair";
  }

  renderMarks(context, onCanvas, scale) {
    const { app, gesture, pointer } = this;
    const outline = (trace, fill) => {
      context.beginPath();
      trace();
      Object.assign(context, { strokeStyle: "#000a", lineWidth: 3 }).stroke();
      if (fill) Object.assign(context, { fillStyle: fill }).fill();
      Object.assign(context, { strokeStyle: "#fff", lineWidth: 1.25 }).stroke();
    };
    const disc = (at, radius, fill) => outline(() => context.arc(...at, radius, 0, 2 * Math.PI), fill);
    const marks = [...app.get("marks"), ...app.unanswered];
    if (gesture?.inside && gesture.dragged && pointer) marks.push({ box: [...gesture.point, ...this.inFrame(pointer)] });
    for (const { point, box } of marks) {
      if (box) outline(() => context.rect(...onCanvas(...box), (box[2] - box[0]) * scale, (box[3] - box[1]) * scale));
      if (!point) continue;
      const [x, y] = onCanvas(point[0] + 0.5, point[1] + 0.5);
      disc([x, y], 6, { true: "#1a9c45", false: "#d62839" }[point[2]]);
      if (point[2] === null) continue;
      Object.assign(context, { fillStyle: "#fff" }).fillRect(x - 3, y - 0.75, 6, 1.5);
      if (point[2]) context.fillRect(x - 0.75, y - 3, 1.5, 6);
    }
    if (pointer && app.painting && !app.held.has(" ")) {
      const colour = app.tool === "brush" && app.get("classes").find(({ id }) => id === app.chosen)?.colour;
      disc(pointer, (app.brush * scale) / 2, colour && `rgba(${colour}, 0.35)`);
    }
  }
}

/** A run's class areas, stacked, under its confidence. Dragging along it scrubs. */
class Timeline {
  constructor(app) {
    this.app = app;
    this.canvas = element("canvas.lanes");
    this.head = element("div.playhead");
    this.ticks = element("div.ticks");
    const seek = (event) => {
      const box = this.canvas.getBoundingClientRect();
      const share = clamp((event.clientX - box.left) / box.width, 0, 1);
      this.head.style.left = `${100 * share}%`;
      app.send("seek", { share });
    };
    this.node = element("div.timeline", {}, this.canvas, this.head, this.ticks);
    this.node.onpointerdown = (event) => {
      this.node.setPointerCapture(event.pointerId);
      this.dragging = true;
      seek(event);
    };
    this.node.onpointermove = (event) => this.dragging && seek(event);
    this.node.onlostpointercapture = () => (this.dragging = false);
  }

  moveHead() {
    if (!this.dragging) this.head.style.left = `${100 * this.app.get("playhead")}%`;
  }

  render() {
    const { areas, confidence, ticks } = this.app.get("timeline");
    this.node.hidden = !areas;
    if (!areas) return;
    const shown = this.app.get("classes").map(({ id }) => !this.app.get("hidden").includes(id));
    const tallest = Math.max(1e-6, ...areas.map((row) => row.reduce((sum, area, at) => sum + area * shown[at], 0)));
    const [low, high] = [Math.min(...confidence), Math.max(...confidence)];
    const context = Object.assign(this.canvas, { width: areas.length, height: 152 }).getContext("2d");
    areas.forEach((row, x) => {
      const bar = 6 + (34 * (confidence[x] - low)) / (high - low || 1);
      Object.assign(context, { fillStyle: "#8889" }).fillRect(x, 44 - bar, 1, bar);
      let floor = 152;
      this.app.get("classes").forEach(({ colour }, at) => {
        const height = (104 * row[at] * shown[at]) / tallest;
        Object.assign(context, { fillStyle: `rgb(${colour})` }).fillRect(x, (floor -= height), 1, height);
      });
    });
    const legend = `Grey: confidence, ${low.toFixed(2)} to ${high.toFixed(2)}. Colours: class areas. Drag to scrub`;
    this.ticks.replaceChildren(...[ticks[0], legend, ticks[1]].map((text) => element("span", {}, text)));
  }
}

/** The stage with its toolbars, class list, tiles and status line. */
class App {
  constructor(model, parent) {
    Object.assign(this, { model, tool: "click", brush: 24, chosen: null, held: new Set(), pending: [], stamp: 0 });
    this.editable = model.get("editable");
    this.stage = new Stage(this);
    this.timeline = new Timeline(this);
    this.urls = [];
    for (const part of ["heading", "actions", "edits", "classes", "details", "tiles", "status"]) {
      this[part] = element(`div.${part}`);
    }
    this.status.role = "status";
    const toolbar = this.toolbar();
    this.root = element(
      "div.app",
      { tabIndex: 0, "data-lm-suppress-shortcuts": "true", onkeydown: (event) => this.keyDown(event) },
      element("div.bar", {}, this.heading, ...(this.editable ? [] : toolbar), this.actions),
      this.editable && element("div.bar", {}, ...toolbar),
      element("div.body", {}, this.stage.node, element("div.side", {}, element("div.scroll", {}, ...this.sidebar()))),
      this.status,
      this.timeline.node,
      this.tiles,
      this.shortcuts(),
    );
    this.root.onkeyup = (event) => this.held.delete(event.key.toLowerCase()) && this.stage.draw();
    this.root.onblur = () => {
      this.held.clear();
      this.stage.draw();
    };
    this.root.onclick = (event) => event.target.type !== "text" && this.focus();
    parent.append(this.root);
  }

  get(name) {
    return this.model.get(name);
  }

  set(name, value) {
    this.model.set(name, value);
    this.model.save_changes();
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  get painting() {
    return this.editable && (this.tool === "brush" || this.tool === "eraser");
  }

  get unanswered() {
    return this.pending.filter(({ frame }) => frame === this.frame);
  }

  /** Send a command. `preview` is drawn until the kernel reports that it has got that far. */
  send(name, content = {}, preview = {}) {
    const stamp = (this.stamp = Math.max(this.stamp + 1, Date.now()));
    this.pending.push({ ...content, ...preview, stamp });
    this.model.send({ name, stamp, ...content }, undefined, preview.spans ? [preview.spans.buffer] : []);
    this.showStatus();
    clearTimeout(this.patience);
    this.patience = setTimeout(() => this.showStatus(), 3100);
  }

  act(name) {
    this.send(name, { frame: this.frame, version: this.version, id: this.chosen });
  }

  slider(label, properties, change) {
    const input = element("input", { type: "range", oninput: () => change(Number(input.value)), ...properties });
    return [input, element("label.slider", {}, label, input)];
  }

  toolbar() {
    this.tools = TOOLS.map(({ name, label, key, help }) =>
      element("button", { title: help, onclick: () => this.pickTool(name) }, label, keycap(key)),
    );
    let size, opacity;
    [this.sizeInput, size] = this.slider("Size", { min: 0, max: 8, step: 0.1 }, (power) => this.resize(2 ** power));
    [this.opacityInput, opacity] = this.slider("Opacity", { min: 0, max: 1, step: 0.05 }, (value) =>
      this.set("opacity", value),
    );
    const fit = { title: "Show the whole frame", onclick: () => this.stage.zoomBy(0) };
    const fitButton = element("button", fit, "Fit", keycap("f"));
    const editing = this.editable ? [element("div.tools", {}, ...this.tools), size] : [];
    return [...editing, this.edits, element("div.looks", {}, opacity, fitButton)];
  }

  nameField(properties, accept) {
    const input = element("input", { type: "text", maxLength: 80, ...properties });
    input.onkeydown = (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      if (event.key === "Escape") input.value = properties.value ?? "";
      this.focus();
    };
    input.onblur = () => accept(input.value.trim(), input);
    return input;
  }

  sidebar() {
    const add = this.nameField({ placeholder: "+ New class", "aria-label": "New class" }, (text, input) => {
      if (text) this.send("add_class", { text });
      input.value = "";
    });
    return [this.details, this.classes, this.editable && add];
  }

  shortcuts() {
    const viewing = [["Wheel", "zoom"], [this.editable ? "Space+drag" : "Drag", "pan"], ["Hold H", "hide labels"]];
    const editing = [["0–9 ↑ ↓", "class"], ["Drag", "box"], ["Right-click", "exclude or erase"], ["[ ]", "brush size"]];
    const entries = [...(this.editable ? editing : []), ...viewing];
    const asleep = element("span.asleep", {}, "Click in the widget to use the keys and the wheel");
    return element("div.keys", {}, ...entries.map(([key, text]) => element("span", {}, keycap(key), text)), asleep);
  }

  pickTool(name) {
    this.tool = name;
    this.tools.forEach((button, at) => (button.ariaPressed = TOOLS[at].name === name));
    this.stage.draw();
  }

  resize(diameter) {
    this.brush = clamp(Math.round(diameter), 1, 256);
    Object.assign(this.sizeInput, { value: Math.log2(this.brush), title: `${this.brush} pixels` });
    this.stage.draw();
  }

  choose(id) {
    if (id === undefined) return;
    const outlining = this.get("marks").length || this.unanswered.length;
    if (id !== this.chosen && outlining) this.act("finish");
    if (this.get("hidden").includes(id)) this.toggle(id);
    this.chosen = id;
    for (const row of this.classes.children) row.ariaCurrent = row.dataset.id === String(id);
    this.pickTool({ eraser: "brush", exclude: "click" }[this.tool] ?? this.tool);
  }

  toggle(id) {
    const hidden = this.get("hidden");
    this.set("hidden", hidden.includes(id) ? hidden.filter((other) => other !== id) : [...hidden, id]);
  }

  keyDown(event) {
    if (event.target.type === "text" || event.key === "Tab" || event.altKey) return;
    if (event.target.tagName === "BUTTON" && (event.key === "Enter" || event.key === " ")) return;
    let key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    if (key === "z" && event.shiftKey) key = "y";
    if ((event.ctrlKey || event.metaKey) && key !== "z" && key !== "y") return;
    const ids = this.get("classes").map(({ id }) => id);
    const stale = this.pending.length > 0; // an undo straight after a stroke comes before the kernel enables it
    const action = this.get("actions").find((entry) => entry.key === key && (entry.enabled || stale));
    const tool = this.editable && TOOLS.find((entry) => entry.key === key);
    const hold = () => this.held.add(key) && this.stage.draw();
    const others = {
      " ": hold,
      h: hold,
      f: () => this.stage.zoomBy(0),
      "+": () => this.stage.zoomBy(1.5),
      "=": () => this.stage.zoomBy(1.5),
      "-": () => this.stage.zoomBy(1 / 1.5),
      "[": () => this.resize(Math.floor(this.brush / 1.25)),
      "]": () => this.resize(Math.ceil(this.brush * 1.25)),
      ArrowUp: () => this.editable && this.choose(ids[ids.indexOf(this.chosen) - 1]),
      ArrowDown: () => this.editable && this.choose(ids[ids.indexOf(this.chosen) + 1]),
    };
    if (action) (event.repeat && action.primary) || this.act(action.name); // a held key must not confirm frames unseen
    else if (tool) this.pickTool(tool.name);
    else if (/^\d$/.test(key) && key < ids.length) this.editable ? this.choose(ids[key]) : this.toggle(ids[key]);
    else if (key in others) others[key]();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  async showPicture() {
    const picture = this.get("picture");
    if (!picture.jpeg) return;
    const bitmap = await createImageBitmap(new Blob([picture.jpeg]));
    if (picture.serial !== this.get("picture").serial) return bitmap.close(); // a newer one is on its way
    const { width, height } = bitmap;
    const resized = width !== this.labels?.width || height !== this.labels.height;
    if (this.editable && picture.frame !== this.frame) this.stage.release(null);
    if (resized || (this.editable && picture.frame !== this.frame)) this.stage.zoom = 1;
    if (resized) {
      this.labels = new Labels(width, height);
      this.stage.node.style.aspectRatio = `${width} / ${height}`;
      this.resize(Math.max(width, height) / 36);
    }
    this.bitmap?.close();
    Object.assign(this, { bitmap, picture, frame: picture.frame });
    this.showLabels();
  }

  /** The kernel's labels, with the strokes that it has not yet seen on top. */
  showLabels() {
    const { runs, frame, version, stamp = 0 } = this.get("labels");
    this.pending = this.pending.filter((entry) => entry.stamp > stamp);
    this.showStatus();
    if (this.picture?.serial !== this.get("picture").serial || frame !== this.frame || !runs) return;
    this.version = version;
    this.labels.load(runs);
    for (const stroke of [...this.unanswered, this.stage.gesture]) {
      if (stroke?.spans) this.labels.apply(stroke.spans, stroke.id);
    }
    this.root.dataset.frame = frame;
    this.recolour();
  }

  recolour() {
    this.opacityInput.value = this.get("opacity");
    for (const row of this.classes.children) row.firstChild.checked = !this.get("hidden").includes(+row.dataset.id);
    this.labels?.setColours(this.get("classes"), this.get("hidden"), this.get("opacity"));
    this.labels?.colour();
    this.stage.draw();
  }

  classRow({ id, name, colour }, position) {
    const label = element("button.name", { title: name }, swatch(colour), element("span", {}, name));
    label.onclick = () => (this.editable ? this.choose(id) : this.toggle(id));
    const rename = () => {
      const field = this.nameField({ value: name, "aria-label": "Class name" }, (text) => {
        if (text && text !== name) this.send("rename_class", { id, text });
        field.onblur = null;
        field.replaceWith(label);
      });
      label.replaceWith(field);
      field.focus();
      field.select();
    };
    const pencil = { title: `Rename ${name}`, onclick: (event) => rename(event.stopPropagation()) };
    if (this.editable) label.ondblclick = rename;
    return element(
      "div.class",
      { "data-id": id },
      element("input", { type: "checkbox", title: `Show ${name}`, onchange: () => this.toggle(id) }),
      label,
      this.editable && element("button.pencil", pencil, "✎"),
      position < 10 && keycap(String(position)),
    );
  }

  showClasses() {
    const known = [...this.classes.children].map((row) => Number(row.dataset.id));
    const ids = this.get("classes").map(({ id }) => id);
    const fresh = known.length ? ids.find((id) => !known.includes(id)) : (ids[1] ?? ids[0]);
    this.classes.replaceChildren(...this.get("classes").map((entry, position) => this.classRow(entry, position)));
    if (this.editable) this.choose(fresh ?? this.chosen ?? undefined);
    this.recolour();
  }

  /** Buttons and tiles are updated in place: one that was replaced under a pressed pointer would lose its click. */
  showActions() {
    this.buttons ??= new Map();
    for (const { name, label, key, help, enabled, primary, edit } of this.get("actions")) {
      if (!this.buttons.has(name)) {
        const onclick = (event) => (primary && event.detail > 1) || this.act(name);
        const button = element(primary ? "button.primary" : "button", { title: help, onclick }, label, keycap(key));
        (edit ? this.edits : this.actions).append(button);
        this.buttons.set(name, button);
      }
      this.buttons.get(name).disabled = !enabled;
    }
  }

  showTiles() {
    const [tiles, stale] = [this.get("tiles"), this.urls.splice(0)];
    while (this.tiles.children.length > tiles.length) this.tiles.lastChild.remove();
    tiles.forEach(({ key, label, note, state, jpeg }, at) => {
      const parts = [element("img", { alt: "", draggable: false }), element("span"), element("small")];
      const tile = this.tiles.children[at] ?? this.tiles.appendChild(element("button.tile", {}, ...parts));
      const [image, caption, small] = tile.children;
      if (jpeg) this.urls.push((image.src = URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" }))));
      [caption.textContent, small.textContent, tile.title] = [label, note, label];
      Object.assign(tile.dataset, { key, state });
      tile.onclick = () => this.send("open", { key });
    });
    setTimeout(() => stale.forEach(URL.revokeObjectURL), 2000);
    this.showChosenTile();
  }

  showChosenTile() {
    for (const tile of this.tiles.children) {
      const [was, is] = [tile.ariaCurrent === "true", tile.dataset.key === this.get("tile")];
      tile.ariaCurrent = is;
      if (is && !was) this.tiles.scrollLeft = tile.offsetLeft - (this.tiles.clientWidth - tile.offsetWidth) / 2;
    }
  }

  showDetails() {
    const colours = new Map(this.get("classes").map(({ id, colour }) => [id, colour]));
    const cells = (tag, texts) => texts.map((text) => element(tag, { title: text }, text));
    const table = ({ head, rows }) => {
      const lines = rows.map(([id, ...texts]) => {
        const line = element("tr", {}, ...cells("td", texts));
        if (colours.has(id)) line.firstChild.prepend(swatch(colours.get(id)));
        return line;
      });
      return element("table", {}, element("tr", {}, ...cells("th", head)), ...lines);
    };
    this.details.replaceChildren(...this.get("details").map(table));
  }

  showStatus() {
    const { title, badge, state, hint, busy, error } = this.get("status");
    const late = this.pending.length && Date.now() - this.pending[0].stamp > 3000;
    const waiting = busy || (late && "Waiting for the kernel. If it was restarted, run this cell again");
    const chip = badge && element("span.badge", { "data-state": state }, badge);
    this.heading.replaceChildren(element("strong", { title }, title), chip || "");
    const message = error ? element("span.error", {}, error) : element("span.hint", {}, hint);
    this.status.replaceChildren(message, waiting ? element("span.busy", {}, waiting) : "");
    this.stage.node.dataset.waiting = busy ?? "";
    this.root.ariaBusy = Boolean(busy || this.pending.length);
  }

  /** Draw everything, follow the kernel, and return what stops that. */
  start() {
    const views = Object.entries({
      picture: () => this.showPicture(),
      labels: () => this.showLabels(),
      classes: () => this.showClasses(),
      opacity: () => this.recolour(),
      hidden: () => this.timeline.render(this.recolour()),
      marks: () => this.stage.draw(),
      actions: () => this.showActions(),
      tiles: () => this.showTiles(),
      tile: () => this.showChosenTile(),
      details: () => this.showDetails(),
      timeline: () => this.timeline.render(),
      playhead: () => this.timeline.moveHead(),
      status: () => this.showStatus(),
    });
    for (const [name, show] of views) {
      this.model.on(`change:${name}`, show);
      show();
    }
    this.resize(this.brush);
    this.root.dataset.editable = this.editable;
    const observer = new ResizeObserver(() => this.stage.draw());
    observer.observe(this.stage.canvas);
    return () => {
      observer.disconnect();
      for (const [name, show] of views) this.model.off(`change:${name}`, show);
      this.urls.forEach(URL.revokeObjectURL);
    };
  }
}

export default { render: ({ model, el }) => new App(model, el).start() };
