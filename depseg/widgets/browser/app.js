// The browser's half of `Canvas`. nbs/widgets/canvas.ipynb describes its traits, and view.ipynb its messages.

import { Buttons } from "./buttons.js";
import { Classes } from "./classes.js";
import { Details } from "./details.js";
import { Dialog } from "./dialog.js";
import { element } from "./dom.js";
import { Keys } from "./keys.js";
import { Link } from "./link.js";
import { Pointer } from "./pointer.js";
import { Stage } from "./stage.js";
import { Status } from "./status.js";
import { Tiles } from "./tiles.js";
import { Timeline } from "./timeline.js";
import { Tools } from "./tools.js";

/** Holds the parts, which reach each other through it, and tells each of them when its traits change. */
class App {
  constructor(model, parent) {
    this.model = model;
    this.link = new Link(model, () => this.showPending());
    this.stage = new Stage(this);
    this.pointer = new Pointer(this);
    this.keys = new Keys(this);
    this.tools = new Tools(this);
    this.classes = new Classes(this);
    this.buttons = new Buttons(this);
    this.dialog = new Dialog(this);
    this.details = new Details(this);
    this.timeline = new Timeline(this);
    this.tiles = new Tiles(this);
    this.status = new Status(this);
    this.root = this.layOut();
    this.root.onkeydown = (event) => this.keys.press(event);
    this.root.onkeyup = (event) => this.keys.release(event.key);
    this.root.onblur = () => this.keys.release();
    this.root.onclick = (event) => event.target.matches("input[type=text], select, option") || this.focus();
    this.root.onpointerenter = () => this.link.wake();
    parent.append(this.root);
  }

  layOut() {
    const { stage, tools, classes, status } = this;
    const { places } = this.buttons;
    const scroll = element("div.scroll", {}, classes.rows, classes.field, this.details.node);
    const side = element("div.side", {}, element("div.panel", {}, tools.looks, scroll, places.side));
    stage.node.append(status.alarm);
    return element(
      "div.app",
      { tabIndex: 0, "data-lm-suppress-shortcuts": "true" },
      element("div.bar.top", {}, places.tabs, status.progress, places.top),
      element("div.bar", {}, status.heading, places.frame),
      element("div.bar", {}, tools.node, places.tools),
      element("div.body", {}, stage.node, side),
      status.line,
      this.timeline.node,
      this.tiles.node,
      this.keys.node,
      this.dialog.node,
    );
  }

  get(name) {
    return this.model.get(name);
  }

  set(name, value) {
    this.model.set(name, value);
    this.model.save_changes();
  }

  get editable() {
    return this.get("mode") === "edit";
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  send(name, content, preview) {
    this.status.told = "";
    return this.link.send(name, content, preview);
  }

  /** A command has been sent, answered or lost. */
  showPending() {
    this.classes.show();
    this.stage.showLabels();
    this.status.show();
    this.timeline.sendLatest();
  }

  showMode() {
    this.root.dataset.mode = this.get("mode");
    this.keys.show();
    this.classes.show();
  }

  showColours() {
    this.tools.opacity.value = this.get("opacity");
    this.classes.show();
    this.stage.recolour();
    this.timeline.show();
    this.details.show();
  }

  /** Draw everything, follow the kernel, and return what stops that. */
  start() {
    const views = Object.entries({
      mode: () => this.showMode(),
      picture: () => this.stage.showPicture(),
      labels: () => this.stage.showLabels(),
      answered: () => this.link.acknowledge(),
      classes: () => this.showColours(),
      opacity: () => this.showColours(),
      hidden: () => this.showColours(),
      marks: () => this.stage.draw(),
      actions: () => this.buttons.show(),
      tiles: () => this.tiles.show(),
      tile: () => this.tiles.showChosen(),
      details: () => this.details.show(),
      timeline: () => this.timeline.show(),
      playhead: () => this.timeline.moveHead(),
      progress: () => this.status.showProgress(),
      status: () => this.status.show(),
    });
    for (const [name, show] of views) {
      this.model.on(`change:${name}`, show);
      show();
    }
    const check = () => setTimeout(() => this.link.wake(), 200);
    this.model.on("comm_live_update", check); // Jupyter's word that the kernel went, or came back
    const observer = new ResizeObserver(() => this.stage.draw());
    observer.observe(this.stage.canvas);
    return () => {
      observer.disconnect();
      this.model.off("comm_live_update", check);
      for (const [name, show] of views) this.model.off(`change:${name}`, show);
    };
  }
}

export default { render: ({ model, el }) => new App(model, el).start() };
