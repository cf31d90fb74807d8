export const byId = (id) => document.getElementById(id);

/** Strings among the children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves the page alone if nothing changes, which matters for what is set at every frame. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
