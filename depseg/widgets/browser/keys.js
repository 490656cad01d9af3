import { element, keycap } from "./dom.js";
import { TOOLS } from "./tools.js";

const DOUBLE_PRESS = 500; // milliseconds
const VIEWING_KEYS = [
  ["Wheel", "zoom"],
  ["Hold H", "hide labels"],
];
const MODE_KEYS = {
  edit: [
    ["0–9 ↑ ↓", "class"],
    ["Drag", "box"],
    ["Right-click", "exclude or erase"],
    ["[ ]", "brush size"],
    ["Space+drag", "pan"],
  ],
  view: [
    ["Shift ← →", "one second"],
    ["0–9", "show or hide a class"],
    ["Drag", "pan"],
  ],
  inspect: [
    ["Click", "explain a pixel"],
    ["Drag", "pan"],
  ],
};

/** A key as actions name it, or null for one that is the browser's or the notebook's, such as Ctrl+Enter. */
function keyName(event) {
  const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
  if (key === "z" || key === "y") return event.shiftKey ? "y" : key;
  const typed = event.getModifierState("AltGraph"); // as [ and ] are, on many keyboards
  if (!typed && (event.ctrlKey || event.metaKey || event.altKey)) return null;
  return event.shiftKey && key.length > 1 ? `Shift+${key}` : key;
}

/** The keyboard, and the line that lists its less obvious uses. */
export class Keys {
  constructor(app) {
    Object.assign(this, { app, held: new Set(), lastEnter: -Infinity, node: element("div.keys") });
  }

  show() {
    const entries = [...MODE_KEYS[this.app.get("mode")], ...VIEWING_KEYS];
    const asleep = element("span.asleep", {}, "Click in the widget to use the keys and the wheel");
    this.node.replaceChildren(...entries.map(([key, text]) => element("span", {}, keycap(key), text)), asleep);
  }

  hold(key) {
    this.held.add(key);
    this.app.stage.draw();
  }

  release(key) {
    if (key) this.held.delete(key.toLowerCase());
    else this.held.clear();
    this.app.stage.draw();
  }

  /** What a key does, or undefined. */
  meaning(key) {
    const { stage, tools, classes, buttons, link, editable } = this.app;
    const behind = link.commands.length > 0; // an undo straight after a stroke comes before the kernel enables it
    const action = this.app.get("actions").find((entry) => entry.key === key && (entry.enabled || behind));
    const tool = editable && TOOLS.find((entry) => entry.key === key);
    if (action) return () => buttons.act(action);
    if (tool) return () => tools.pick(tool.name);
    if (/^\d$/.test(key)) return () => classes.use(classes.all[key]);
    return {
      " ": () => this.hold(key),
      h: () => this.hold(key),
      f: () => stage.zoomBy(0),
      "+": () => stage.zoomBy(1.5),
      "=": () => stage.zoomBy(1.5),
      "-": () => stage.zoomBy(1 / 1.5),
      "[": () => tools.resize(Math.floor(tools.brush / 1.25)),
      "]": () => tools.resize(Math.ceil(tools.brush * 1.25)),
      ArrowUp: () => classes.step(-1),
      ArrowDown: () => classes.step(1),
    }[key];
  }

  press(event) {
    const { dialog, pointer } = this.app;
    // An Enter that is held, or pressed twice, must not confirm a frame that has only just come up.
    const again = event.key === "Enter" && (event.repeat || event.timeStamp - this.lastEnter < DOUBLE_PRESS);
    if (event.key === "Enter" && !event.shiftKey) this.lastEnter = event.timeStamp;
    if (dialog.open) {
      if (event.key === "Escape") dialog.close();
      return;
    }
    const key = keyName(event);
    const forControl = event.target.tagName === "BUTTON" && (key === "Enter" || key === " ");
    if (!key || again || forControl || event.target.matches("input[type=text], select")) return;
    const meaning = this.meaning(key);
    if (!meaning) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === "Enter") pointer.release(null); // a stroke that is on the screen belongs to what is confirmed
    meaning();
  }
}
