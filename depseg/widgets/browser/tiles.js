import { element, fill } from "./dom.js";

const dataAddress = (jpeg) => {
  const bytes = new Uint8Array(jpeg.buffer, jpeg.byteOffset, jpeg.byteLength);
  return `data:image/jpeg;base64,${btoa(String.fromCharCode(...bytes))}`;
};

/** The row of small pictures under the frame. */
export class Tiles {
  constructor(app) {
    Object.assign(this, { app, node: element("div.tiles") });
  }

  create({ key }) {
    const parts = [element("img", { alt: "", draggable: false }), element("b"), element("span"), element("small")];
    return element("button.tile", { "data-key": key, onclick: () => this.app.send("open", { key }) }, ...parts);
  }

  update(tile, { label, note, state, jpeg, video }) {
    const [image, origin, caption, small] = tile.children;
    const address = jpeg && dataAddress(jpeg);
    if (!address) image.removeAttribute("src");
    else if (image.src !== address) image.src = address;
    origin.textContent = video;
    caption.textContent = label;
    small.textContent = note;
    tile.title = `${video} ${label}`.trim();
    tile.dataset.state = state;
  }

  show() {
    fill(
      this.node,
      this.app.get("tiles"),
      ({ key }) => key,
      (item) => this.create(item),
      (tile, item) => this.update(tile, item),
    );
    this.showChosen();
  }

  showChosen() {
    const { node } = this;
    for (const tile of node.children) {
      const chosen = tile.dataset.key === this.app.get("tile");
      if (chosen && tile.ariaCurrent !== "true") {
        node.scrollLeft = tile.offsetLeft - (node.clientWidth - tile.offsetWidth) / 2;
      }
      tile.ariaCurrent = chosen;
    }
  }
}
