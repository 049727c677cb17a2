// Which node the mouse or a finger means. Nodes are small, so the nearest within reach counts.

const REACH = { mouse: 8, other: 20 };
// A press that moves farther than this turns the graph, and is no click.
const DRAG = 6;

export function nearest(spots, { clientX, clientY, pointerType }) {
  let [best, least] = [undefined, REACH[pointerType] ?? REACH.other];
  for (const { node, x, y, radius } of spots) {
    const away = Math.hypot(x - clientX, y - clientY) - radius / 2;
    if (away < least) [best, least] = [node, away];
  }
  return best;
}

/** Each callback gets the event, and `onHover` nothing when the pointer has left. */
export function watchPointer(surface, { onHover, onClick }) {
  let press;
  surface.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? event : undefined;
  });
  surface.addEventListener("pointermove", (event) => {
    const moved = press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (moved > DRAG) press = undefined;
    onHover(event.buttons ? undefined : event);
  });
  surface.addEventListener("pointerleave", () => onHover());
  surface.addEventListener("pointerup", (event) => {
    if (press) onClick(event);
    press = undefined;
  });
}
