// Small helpers for building the page. Text from the kernel is only ever set as text, never parsed as HTML.

const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const percent = (share) => `${100 * share}%`;

/** `element("div.bar", { title }, child)` is a div of the class `depseg-bar`. Children that are false are left out. */
export function element(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes.map((word) => `depseg-${word}`));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) node.setAttribute(key, value);
    else node[key] = value;
  }
  node.append(...children.filter(Boolean));
  return node;
}

export const keycap = (key) => key && element("kbd", {}, KEY_NAMES[key] ?? (key.length > 1 ? key : key.toUpperCase()));

export const swatch = (colour) => element("span.swatch", { style: `background: rgb(${colour})` });

/**
 * Give `parent` one child for each item. A child stays for as long as its item's key does: one that was replaced
 * under a pressed pointer would lose its click, and one that had the focus would hand the keys to the notebook.
 */
export function fill(parent, items, keyOf, create, update = () => {}) {
  const keys = items.map(keyOf);
  const kept = new Map();
  for (const child of [...parent.children]) {
    if (keys.includes(child.itemKey)) {
      kept.set(child.itemKey, child);
      continue;
    }
    if (child.contains(document.activeElement)) parent.closest(".depseg-app").focus({ preventScroll: true });
    child.remove();
  }
  items.forEach((item, at) => {
    const child = kept.get(keys[at]) ?? Object.assign(create(item, at), { itemKey: keys[at] });
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
    update(child, item);
  });
}
