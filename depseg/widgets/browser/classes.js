import { element, fill, keycap, swatch } from "./dom.js";
import { IGNORE } from "./labels.js";

const tidy = (name) => name.trim().replace(/\s+/g, " ");

/**
 * The class list. A class is known by its `label`: its id, or its name while the kernel has yet to give it one.
 * A new class can therefore be painted at once, however busy the kernel is.
 */
export class Classes {
  constructor(app) {
    Object.assign(this, { app, chosen: null, started: false });
    this.rows = element("div.classes");
    this.field = element("input.new", { type: "text", maxLength: 80, placeholder: "+ New class" });
    this.field.ariaLabel = "New class";
    this.field.onblur = () => document.hasFocus() && this.add();
    this.field.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "Enter") this.add(); // the focus stays, for the next name
      if (event.key === "Escape") {
        this.field.value = "";
        app.focus();
      }
    };
  }

  /** The kernel's classes, then those on their way to it, which are white and take ids from the far end. */
  get all() {
    const known = this.app.get("classes").map((entry) => ({ ...entry, label: entry.id }));
    const coming = this.app.link.pending.filter(({ name }) => name === "add_class");
    const white = [255, 255, 255];
    return [
      ...known,
      ...coming.map(({ text }, at) => ({ id: IGNORE - 1 - at, name: text, label: text, colour: white })),
    ];
  }

  find(id) {
    return this.all.find((entry) => entry.id === id);
  }

  idOf(label) {
    if (typeof label === "number") return label;
    return this.all.find(({ name }) => name.toLowerCase() === label?.toLowerCase())?.id ?? IGNORE;
  }

  add() {
    const text = tidy(this.field.value);
    this.field.value = "";
    if (text && this.app.send("add_class", { text })) this.choose(text);
  }

  choose(label) {
    const { app } = this;
    if (label === undefined) return;
    const outlining = app.get("marks").length > 0 || app.stage.unanswered.length > 0;
    if (label !== this.chosen && outlining) app.send("finish", { frame: app.stage.frame });
    if (app.get("hidden").includes(label)) this.toggle(label);
    this.chosen = label;
    app.tools.pickAdding();
    this.show();
  }

  /** What a click or a number key does to a class: choose it for painting, or else show or hide it. */
  use(entry) {
    if (this.app.editable) this.choose(entry?.label);
    else if (entry) this.toggle(entry.id);
  }

  step(by) {
    const { all } = this;
    if (this.app.editable) this.use(all[all.findIndex(({ label }) => label === this.chosen) + by]);
  }

  toggle(id) {
    const hidden = this.app.get("hidden");
    this.app.set("hidden", hidden.includes(id) ? hidden.filter((other) => other !== id) : [...hidden, id]);
  }

  edit({ id, name }) {
    const { app } = this;
    const option = (value, text) => element("option", { value }, text);
    const others = app.get("classes").filter((other) => other.id !== id);
    const merges = others.map((other) => option(other.id, `Merge it into ${other.name}`));
    const removal = option("remove", "Remove it, and leave its pixels unlabelled");
    const text = element("input", { type: "text", name: "text", value: name, maxLength: 80, ariaLabel: "Class name" });
    const fate = element("select", { name: "fate", ariaLabel: "What becomes of it" }, option("keep", "Keep it"));
    fate.append(...merges, removal);
    fate.onchange = () => {
      text.disabled = fate.value !== "keep";
    };
    app.dialog.show(`Change ${name} in every frame. You can undo this.`, [text, fate], "Change", (values) => {
      if (values.fate === "remove") app.send("remove_class", { label: id });
      else if (values.fate !== "keep") app.send("remove_class", { label: id, into: Number(values.fate) });
      else if (tidy(values.text) !== name) app.send("rename_class", { label: id, text: values.text });
    });
  }

  row(entry, position) {
    const { id, name, colour, note } = entry;
    const edit = (event) => {
      event.stopPropagation();
      if (this.app.editable && entry.label === id) this.edit(entry);
    };
    const button = { title: name, onclick: () => this.use(entry), ondblclick: edit };
    return element(
      "div.class",
      {},
      element("input", { type: "checkbox", title: `Show ${name}`, onchange: () => this.toggle(id) }),
      element("button.name", button, swatch(colour), element("span", {}, name)),
      element("button.pencil", { title: "Rename, merge or remove", ariaLabel: `Change ${name}`, onclick: edit }, "✎"),
      note && element("span.note", { title: note.help, "data-state": note.state }, note.text),
      position < 10 && keycap(String(position)),
    );
  }

  show() {
    const { all } = this;
    if (!this.started && all.length > 0) Object.assign(this, { started: true, chosen: (all[1] ?? all[0]).label });
    // The chosen class may have got its id, or be gone. Then no other takes its place, to be painted by mistake.
    this.chosen = this.find(this.idOf(this.chosen))?.label ?? null;
    fill(
      this.rows,
      all,
      (entry, position) => JSON.stringify([entry, position]),
      (entry, position) => this.row(entry, position),
      (row, { id, label }) => {
        row.ariaCurrent = this.app.editable && label === this.chosen;
        row.firstChild.checked = !this.app.get("hidden").includes(id);
      },
    );
  }
}
