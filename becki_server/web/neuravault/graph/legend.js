// What each sort of line means.

import { byId, drawing, element, fill } from "../dom.js";
import { LINES } from "../looks.js";

export function showLegend() {
  const item = ({ name, colour, dash, hasArrow }) => {
    const path = `M0 5h26${hasArrow ? "M11 2l6 3-6 3z" : ""}`;
    const style = { stroke: colour, fill: colour, "stroke-dasharray": dash?.join(" ") ?? "none" };
    return element("li", {}, drawing(26, 10, path, style), name);
  };
  fill(byId("legend"), Object.values(LINES).map(item));
}
