import { element, fill, keycap } from "./dom.js";

/** The kernel's actions, as buttons in their places. One with choices and no question is a menu. */
export class Buttons {
  constructor(app) {
    this.app = app;
    const places = ["tabs", "top", "frame", "tools", "side"];
    this.places = Object.fromEntries(places.map((place) => [place, element(`div.actions.${place}-actions`)]));
  }

  /** Do an action, for the frame and the labels that are on the screen. */
  act(action, answer) {
    const { app } = this;
    const { frame, version, labels } = app.stage;
    const content = { frame, version, label: app.classes.chosen };
    if (action.name === "fill" && content.label === null) {
      app.status.tell("Choose a class first");
    } else if (action.name === "confirm" && app.get("hidden").some((id) => labels?.ids.includes(id))) {
      app.set("hidden", []);
      app.status.tell("Not added: some classes were hidden. Look at them, then add the frame");
    } else if (action.question) {
      app.dialog.ask(action, (values) => app.send(action.name, { ...content, ...values }));
    } else {
      app.send(action.name, { ...content, ...answer });
    }
  }

  create({ label, key, choices, question }) {
    if (Object.keys(choices).length > 0 && !question) {
      const options = Object.entries(choices).map(([value, words]) => element("option", { value }, words));
      const menu = element("select", {}, ...options);
      menu.onchange = () => {
        this.act(menu.action, { choice: menu.value });
        this.app.focus();
      };
      return menu;
    }
    const button = element("button", {}, element("span", {}, label), keycap(key));
    button.onclick = (event) => {
      event.stopPropagation();
      this.app.focus();
      const repeated = event.detail > 1 && button.action.primary; // a double click must not confirm two frames
      if (!repeated) this.act(button.action);
    };
    return button;
  }

  update(node, action) {
    const { name, label, help, enabled, primary, pressed } = action;
    if (!enabled && node === document.activeElement) this.app.focus();
    Object.assign(node, { action, title: help, disabled: !enabled, ariaPressed: pressed || null });
    node.classList.toggle("depseg-primary", primary);
    node.dataset.action = name;
    if (node.tagName === "SELECT") node.value = label;
    else node.firstChild.textContent = label;
  }

  show() {
    for (const [place, node] of Object.entries(this.places)) {
      fill(
        node,
        this.app.get("actions").filter((action) => action.place === place),
        ({ name, key, choices }) => JSON.stringify([name, key, choices]),
        (action) => this.create(action),
        (child, action) => this.update(child, action),
      );
    }
  }
}
