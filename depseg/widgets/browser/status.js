import { element, percent } from "./dom.js";

const LOOKING = ["open", "open_label", "previous", "next", "seek", "finish", "tab_label", "tab_review"]; // these save nothing

/** The title and its badge, the line under the frame, a long job's progress, and the notice that the kernel is gone. */
export class Status {
  constructor(app) {
    Object.assign(this, { app, told: "" });
    this.heading = element("div.heading");
    this.line = element("div.status", { role: "status" });
    this.progress = element("div.progress");
    this.alarm = element("div.alarm", { role: "alert", hidden: true });
  }

  /** Say something of the browser's own, until the next command. */
  tell(text) {
    this.told = text;
    this.show();
  }

  /** The kernel's badge holds only when the kernel has dealt with everything that is on the screen. */
  get badge() {
    const { link, editable } = this.app;
    const { badge, state } = this.app.get("status");
    if (link.gone) return { badge: editable && link.lost ? "Not saved" : "Disconnected", state: "failed" };
    if (!editable || link.commands.every(({ name }) => LOOKING.includes(name))) return { badge, state };
    return link.late ? { badge: "Not saved yet", state: "failed" } : { badge: "Saving…", state: "new" };
  }

  get message() {
    const { hint, notice, error } = this.app.get("status");
    if (this.told || error) return element("span.error", {}, this.told || error);
    return notice ? element("span.notice", {}, notice) : element("span.hint", {}, hint);
  }

  show() {
    const { link, stage, root, editable } = this.app;
    const { title, busy, working } = this.app.get("status");
    const { badge, state } = this.badge;
    const chip = badge ? [element("span.badge", { "data-state": state }, badge)] : [];
    this.heading.replaceChildren(element("strong", { title }, title), ...chip);
    const waiting = link.gone ? "" : busy || (link.late && "Waiting for the kernel");
    this.line.replaceChildren(this.message, ...(waiting ? [element("span.busy", {}, waiting)] : []));
    stage.node.dataset.waiting = waiting || this.app.get("progress").text || "";
    root.ariaBusy = !link.gone && Boolean(working || link.pending.length || stage.loading);

    const changes = link.lost > 1 ? `${link.lost} changes were` : "change was";
    const loss = editable && link.lost ? `Your last ${changes} not saved. ` : "";
    this.alarm.textContent = `The kernel has stopped or restarted. ${loss}Run this cell again to go on.`;
    this.alarm.hidden = !link.gone;
    root.dataset.gone = link.gone;
  }

  showProgress() {
    const { text, share } = this.app.get("progress");
    const bar = share !== undefined && element("div.meter", {}, element("div", { style: `width: ${percent(share)}` }));
    this.progress.replaceChildren(...[text && element("span", { title: text }, text), bar].filter(Boolean));
    this.show();
  }
}
