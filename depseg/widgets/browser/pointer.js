import { IGNORE } from "./labels.js";

/** What the pointer does on the stage: pan, paint, prompt SAM, or inspect a pixel. */
export class Pointer {
  constructor(app) {
    Object.assign(this, { app, stage: app.stage, at: null, gesture: null });
    const { canvas } = this.stage;
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = (event) => this.release(event);
    canvas.onpointercancel = () => this.release(null);
    canvas.onpointerleave = () => {
      this.at = null;
      this.stage.draw();
    };
    canvas.oncontextmenu = (event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  get panning() {
    return this.app.keys.held.has(" ") || (this.gesture?.kind === "pan" && this.gesture.dragged);
  }

  /** The box that is being dragged, if one is. */
  get marks() {
    const { gesture, at } = this;
    return gesture?.inside && gesture.dragged && at ? [{ box: [...gesture.point, ...this.stage.inFrame(at)] }] : [];
  }

  wheel(event) {
    if (!event.ctrlKey && !this.app.root.matches(":focus-within")) return; // the notebook is being scrolled past
    event.preventDefault();
    this.stage.zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.stage.onCanvas(event));
  }

  /** The gesture that a press begins, or null if it cannot begin one. */
  gestureFor(event) {
    const { editable, tools, classes, keys, link, status } = this.app;
    const other = event.button === 2 || event.shiftKey || event.altKey;
    if (event.button === 1 || keys.held.has(" ") || !editable) return { kind: "pan" };
    if (link.gone || this.stage.loading) return null;
    if (tools.painting && (tools.tool === "eraser" || other)) return { kind: "paint", spans: [], label: IGNORE };
    if (classes.chosen === null) {
      status.tell("Choose a class first");
      return null;
    }
    if (tools.painting) return { kind: "paint", spans: [], label: classes.chosen };
    return { kind: "prompt", inside: tools.tool === "click" && !other, label: classes.chosen };
  }

  press(event) {
    const { stage } = this;
    if (!stage.labels || this.gesture) return;
    event.preventDefault();
    this.app.focus(); // first, so that a class whose name was being typed is added and chosen
    const gesture = this.gestureFor(event);
    if (!gesture) return;
    stage.canvas.setPointerCapture(event.pointerId);
    const at = stage.onCanvas(event);
    this.at = at;
    this.gesture = { ...gesture, at, point: stage.inFrame(at), pixel: stage.pixel(at), frame: stage.frame };
    if (gesture.kind === "paint") this.paint(this.gesture.pixel);
    stage.draw();
  }

  paint(to) {
    const { gesture, app } = this;
    const { labels } = this.stage;
    const from = gesture.pixel;
    const radius = app.tools.brush / 2;
    const spans = labels.sweep(from, to, radius);
    labels.apply(spans, app.classes.idOf(gesture.label));
    gesture.spans.push(...spans);
    gesture.pixel = to;
    const corner = (pick, margin) => [0, 1].map((axis) => pick(from[axis], to[axis]) + margin);
    labels.colour(...corner(Math.min, -radius - 2), ...corner(Math.max, radius + 2));
  }

  move(event) {
    const { gesture, stage } = this;
    if (!stage.labels) return;
    const at = stage.onCanvas(event);
    this.at = at;
    if (gesture) gesture.dragged ||= Math.hypot(at[0] - gesture.at[0], at[1] - gesture.at[1]) > 6;
    if (gesture?.kind === "pan") stage.pin(gesture.point, at);
    if (gesture?.kind === "paint") {
      for (const part of [...(event.getCoalescedEvents?.() ?? []), event])
        this.paint(stage.pixel(stage.onCanvas(part)));
    }
    stage.draw();
  }

  /** End the gesture. With no `event` it was cut short: what is painted stays, and a prompt is dropped. */
  release(event) {
    const { gesture, stage, app } = this;
    if (!gesture) return;
    this.gesture = null;
    const { frame, label, inside } = gesture;
    const [x, y] = gesture.pixel;
    if (gesture.kind === "paint") {
      app.send("paint", { frame, label }, { spans: Uint32Array.from(gesture.spans) });
    } else if (event && gesture.dragged && inside) {
      const box = [...gesture.point, ...stage.inFrame(stage.onCanvas(event))];
      app.send("box", { frame, label, box });
    } else if (event && !gesture.dragged && stage.contains(gesture.pixel)) {
      if (gesture.kind === "prompt") app.send("click", { frame, label, x, y, inside }, { point: [x, y, inside] });
      else if (app.get("mode") === "inspect") app.send("inspect", { x, y });
    }
    stage.draw();
  }
}
