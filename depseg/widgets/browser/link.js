const PATIENCE = 3000; // milliseconds until an answer is late

/** The line to the kernel: which commands it has not answered, and whether it is there at all. */
export class Link {
  constructor(model, changed) {
    Object.assign(this, { model, changed, client: Math.random().toString(36).slice(2), number: 0 });
    this.pending = [];
    this.gone = false;
    this.lost = 0; // how many commands went down with it
  }

  /** Send a command, and say whether it went. `preview` is drawn until the kernel reports that it has got that far. */
  send(name, content = {}, preview = {}) {
    const { client } = this;
    const number = ++this.number;
    this.pending.push({ ...content, ...preview, name, number, sent: Date.now() });
    try {
      this.model.send({ ...content, name, client, number }, undefined, preview.spans ? [preview.spans.buffer] : []);
      Object.assign(this, { gone: false, lost: 0 });
      setTimeout(() => this.late && this.changed(), PATIENCE + 100);
    } catch {
      Object.assign(this, { gone: true, lost: this.lost + this.commands.length, pending: [] });
    }
    this.changed();
    return !this.gone;
  }

  /** Find out whether the kernel is still there, and let it look for files that have changed. */
  wake() {
    this.send("wake");
  }

  acknowledge() {
    const done = this.model.get("answered")[this.client] ?? 0;
    this.pending = this.pending.filter(({ number }) => number > done);
    this.changed();
  }

  /** What the person has asked for, and the kernel has not yet done. */
  get commands() {
    return this.pending.filter(({ name }) => name !== "wake");
  }

  get late() {
    return this.pending.length > 0 && Date.now() - this.pending[0].sent > PATIENCE;
  }
}
