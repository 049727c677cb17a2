// The one way to build the page. A string becomes a text node, so nobody's words become markup.

export const byId = (id) => document.getElementById(id);

/** `name` may have classes, as in "p.quiet". A property with a hyphen is an attribute. */
export function element(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) made.setAttribute(key, value);
    else made[key] = value;
  }
  return fill(made, ...children);
}

/** Children may be nested in arrays, and false or missing ones are left out. */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return parent;
}

/** As `fill`, unless it would read the same: new buttons take the keyboard's place away. */
export function refill(parent, ...children) {
  const made = element("div", {}, ...children);
  if (made.textContent !== parent.textContent) fill(parent, [...made.childNodes]);
}

/** A screen reader would say a status again each time that it is set. */
export function say(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}

export function drawing(width, height, path, attributes = {}) {
  const make = (tag, given) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [key, value] of Object.entries(given)) made.setAttribute(key, value);
    return made;
  };
  const svg = make("svg", {
    viewBox: `0 0 ${width} ${height}`,
    "aria-hidden": true,
    ...attributes,
  });
  return fill(svg, make("path", { d: path }));
}

/** `choices` are pairs of a value and its name. What was chosen stays so, if it is still there. */
export function offer(select, choices) {
  const values = choices.map(([value]) => value);
  const isSame =
    values.length === select.length && values.every((own, at) => own === select[at].value);
  if (isSame) return;
  const chosen = select.value;
  select.replaceChildren(...choices.map(([value, name]) => new Option(name, value)));
  if (values.includes(chosen)) select.value = chosen;
}
