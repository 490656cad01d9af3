import { clamp, element } from "./dom.js";

export const IGNORE = 255;

/** A label map and its coloured picture. Boundaries are opaque, so that they show at any opacity. */
export class Labels {
  constructor(width, height) {
    Object.assign(this, { width, height, ids: new Uint8Array(width * height).fill(IGNORE) });
    this.canvas = element("canvas", { width, height });
    this.pixels = new ImageData(width, height);
    this.inner = new Uint32Array(256);
    this.edge = new Uint32Array(256);
  }

  load(view) {
    for (let at = 0, start = 0; at < view.byteLength; at += 8) {
      const end = view.getUint32(at, true);
      this.ids.fill(view.getUint32(at + 4, true), start, end);
      start = end;
    }
  }

  apply(spans, id) {
    for (let at = 0; at < spans.length; at += 2) this.ids.fill(id, spans[at], spans[at + 1]);
  }

  setColours(classes, hidden, opacity) {
    this.inner.fill(0);
    this.edge.fill(0);
    for (const { id, colour } of classes.filter(({ id }) => !hidden.includes(id))) {
      const rgb = colour[0] | (colour[1] << 8) | (colour[2] << 16);
      this.inner[id] = rgb | (Math.round(255 * opacity) << 24);
      this.edge[id] = rgb | (255 << 24);
    }
  }

  colour(left = 0, top = 0, right = this.width, bottom = this.height) {
    const { width, height, ids, inner, edge } = this;
    const out = new Uint32Array(this.pixels.data.buffer);
    [left, right] = [left, right].map((x) => clamp(Math.round(x), 0, width));
    [top, bottom] = [top, bottom].map((y) => clamp(Math.round(y), 0, height));
    for (let y = top; y < bottom; y++) {
      const up = y > 0 ? width : 0;
      const down = y < height - 1 ? width : 0;
      for (let x = left, at = y * width + left; x < right; x++, at++) {
        const id = ids[at];
        const sides = (x > 0 && ids[at - 1] !== id) || (x < width - 1 && ids[at + 1] !== id);
        out[at] = sides || ids[at - up] !== id || ids[at + down] !== id ? edge[id] : inner[id];
      }
    }
    this.canvas.getContext("2d").putImageData(this.pixels, 0, 0, left, top, right - left, bottom - top);
  }

  /** The [start, end, ...] spans of the pixels that a round brush covers between two pixels. */
  sweep([x0, y0], [x1, y1], radius) {
    const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
    const rows = new Map();
    for (let step = 0; step <= steps; step++) {
      const x = Math.round(x0 + ((x1 - x0) * step) / steps);
      const y = Math.round(y0 + ((y1 - y0) * step) / steps);
      for (let rise = -Math.floor(radius); rise <= radius; rise++) {
        const reach = Math.floor(Math.sqrt(radius ** 2 - rise ** 2));
        const [low, high] = rows.get(y + rise) ?? [Infinity, -Infinity];
        rows.set(y + rise, [Math.min(low, x - reach), Math.max(high, x + reach + 1)]);
      }
    }
    return [...rows]
      .filter(([y]) => y >= 0 && y < this.height)
      .flatMap(([y, ends]) => ends.map((x) => y * this.width + clamp(x, 0, this.width)));
  }
}
