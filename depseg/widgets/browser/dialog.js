import { element } from "./dom.js";

/** A question over the widget. While it is open, no key reaches the tools. */
export class Dialog {
  constructor(app) {
    this.app = app;
    this.node = element("div.veil", { hidden: true });
    this.node.onclick = (event) => {
      event.stopPropagation();
      if (event.target === this.node) this.close();
    };
  }

  get open() {
    return !this.node.hidden;
  }

  close() {
    this.app.focus();
    this.node.hidden = true;
    this.node.replaceChildren();
  }

  /** `accept` gets the form's values by name. */
  show(question, fields, verb, accept) {
    const submit = element("button.primary", { type: "submit" }, verb);
    const cancel = element("button", { type: "button", onclick: () => this.close() }, "Cancel");
    const answers = element("div.answers", {}, cancel, submit);
    const form = element(
      "form.dialog",
      { role: "dialog", tabIndex: -1 },
      element("p", {}, question),
      ...fields,
      answers,
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      const values = Object.fromEntries(new FormData(form));
      this.close();
      accept(values);
    };
    this.node.replaceChildren(form);
    this.node.hidden = false;
    const text = form.querySelector("input[type=text]");
    (text ?? submit).focus({ preventScroll: true });
    text?.select();
  }

  /** Ask an action's question, with its choices if it has any. */
  ask({ question, choices, options, label }, accept) {
    const list = (name, answers) =>
      element(
        "div.choices",
        {},
        ...Object.entries(answers).map(([value, words], at) =>
          element("label", {}, element("input", { type: "radio", name, value, checked: at === 0 }), words),
        ),
      );
    this.show(question, [list("choice", choices), list("option", options)], label, accept);
  }
}
