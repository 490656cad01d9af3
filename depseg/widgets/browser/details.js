import { element, swatch } from "./dom.js";

/** The small tables beside the frame. */
export class Details {
  constructor(app) {
    Object.assign(this, { app, node: element("div.details") });
  }

  row({ cells, class_id, bold, opens }) {
    const line = element("tr", {}, ...cells.map((text, at) => element(bold.includes(at) ? "td.best" : "td", {}, text)));
    const colour = this.app.classes.find(class_id)?.colour;
    if (colour) line.firstChild.prepend(swatch(colour));
    if (opens) {
      line.classList.add("depseg-link");
      line.onclick = () => this.app.send("open_label", { key: opens });
    }
    return line;
  }

  table({ head, rows, note }) {
    const heading = element("tr", {}, ...head.map((text) => element("th", {}, text)));
    const caption = note && element("caption", {}, note);
    return element("table", {}, caption, heading, ...rows.map((row) => this.row(row)));
  }

  show() {
    this.node.replaceChildren(...this.app.get("details").map((table) => this.table(table)));
  }
}
