import { clamp, element, keycap } from "./dom.js";

export const TOOLS = [
  { name: "click", label: "Click", key: "s", help: "Click a thing, or drag a box round it, and SAM outlines it" },
  { name: "exclude", label: "Exclude", key: "x", help: "Click what the outline should leave out (or right-click)" },
  { name: "brush", label: "Brush", key: "b", help: "Paint the chosen class" },
  { name: "eraser", label: "Eraser", key: "e", help: "Make pixels unlabelled, so that nothing is learnt from them" },
];

function slider(properties, change) {
  return element("input", { type: "range", oninput: ({ target }) => change(Number(target.value)), ...properties });
}

/** The chosen tool and the brush's size, and the controls for how the frame looks. */
export class Tools {
  constructor(app) {
    this.app = app;
    this.buttons = TOOLS.map(({ name, label, key, help }) =>
      element("button", { title: help, onclick: () => this.pick(name) }, label, keycap(key)),
    );
    this.size = slider({ min: 0, max: 8, step: 0.1 }, (power) => this.resize(2 ** power));
    this.node = element("div.tools", {}, ...this.buttons, element("label.slider", {}, "Size", this.size));

    this.opacity = slider({ min: 0, max: 1, step: 0.05 }, (value) => app.set("opacity", value));
    const fit = { title: "Show the whole frame", onclick: () => app.stage.zoomBy(0) };
    const opacity = element("label.slider", {}, "Opacity", this.opacity);
    this.looks = element("div.looks", {}, opacity, element("button", fit, "Fit", keycap("f")));
    this.pick("click");
    this.resize(24);
  }

  get painting() {
    return this.app.editable && (this.tool === "brush" || this.tool === "eraser");
  }

  pick(name) {
    this.tool = name;
    for (const [at, button] of this.buttons.entries()) button.ariaPressed = TOOLS[at].name === name;
    this.app.stage.draw();
  }

  /** Whoever chooses a class means to add some of it. */
  pickAdding() {
    this.pick({ eraser: "brush", exclude: "click" }[this.tool] ?? this.tool);
  }

  resize(diameter) {
    this.brush = clamp(Math.round(diameter), 1, 256);
    Object.assign(this.size, { value: Math.log2(this.brush), title: `${this.brush} pixels` });
    this.app.stage.draw();
  }
}
