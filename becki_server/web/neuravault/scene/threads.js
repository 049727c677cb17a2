// The edges, and the faint tie from each entry to its project.

import { COLOURS, LINES } from "../looks.js";
import { READ_BODY } from "./bodies.js";
import { Sheet, rgb } from "./sheet.js";

const STRENGTHS = { similar: 0.72, supersedes: 0.9, link: 0.6, mentions: 0.8 };
// Past this many lines each is fainter, or together they would be a white blot.
const CROWD = 3_000;

const vertexShader = `${READ_BODY}
  attribute vec3 ends;
  attribute vec4 tint;
  attribute vec3 stroke;
  varying vec4 colour;
  varying vec3 pattern;
  varying vec3 place;

  void main() {
    vec4 from = bodyAt(ends.x), to = bodyAt(ends.y);
    float t = position.x;
    vec3 span = to.xyz - from.xyz;
    vec3 bow = ends.z * cross(span, vec3(0.2, 0.3, 0.93));
    vec4 seen = modelViewMatrix * vec4(from.xyz + span * t + bow * t * (1.0 - t), 1.0);
    vec3 heading = mat3(modelViewMatrix) * (span + bow * (1.0 - 2.0 * t));
    vec3 side = normalize(cross(heading, seen.xyz) + 1e-6);

    float light = min(from.w, to.w);
    float lit = max(light - 1.0, 0.0);
    float width = (stroke.z > 0.0 ? 5.0 : 1.5) * step(0.01, light);
    seen.xyz += side * position.y * width * -seen.z / focal;
    gl_Position = projectionMatrix * seen;

    vec3 middle = (modelViewMatrix * vec4(from.xyz + 0.5 * span, 1.0)).xyz;
    float across = length(cross(mat3(modelViewMatrix) * span, normalize(middle)));
    float pixels = across * focal / -middle.z;
    place = vec3((t - 0.5) * pixels, position.y * width, pixels);
    pattern = stroke;
    float strength = tint.a * min(light, 1.0) * clearness(-seen.z) * nearness(-seen.z);
    colour = vec4(tint.rgb, mix(strength, max(strength, 0.85), lit));
  }`;

const fragmentShader = `
  varying vec4 colour;
  varying vec3 pattern;
  varying vec3 place;

  void main() {
    float cover = smoothstep(1.15 + 0.3 * pattern.z, 0.05, abs(place.y));
    if (pattern.x > 0.0) {
      float period = pattern.x + pattern.y;
      cover *= clamp(0.5 * pattern.x + 0.5 - abs(mod(place.x, period) - 0.5 * period), 0.0, 1.0);
    }
    float head = pattern.z * min(4.5, 0.16 * place.z);
    float arrow = min(0.42 * (head - place.x) - abs(place.y), place.x + head);
    cover = max(cover, pattern.z * clamp(arrow + 0.5, 0.0, 1.0));
    gl_FragColor = vec4(colour.rgb, 0.6) * colour.a * cover;
  }`;

export class Threads extends Sheet {
  constructor(uniforms) {
    super({ vertexShader, fragmentShader }, uniforms, 1);
  }

  set(bodies, edges) {
    const ends = (from, to, bow) => [bodies.indexes.get(from.id), bodies.indexes.get(to.id), bow];
    const thinning = (count) => Math.min(1, Math.sqrt(CROWD / count));
    const counts = {};
    for (const { type } of edges) counts[type] = (counts[type] ?? 0) + 1;

    const tie = (node) => ({
      steps: 6,
      ends: ends(node.anchor, node, 0.45),
      tint: [...rgb(COLOURS.violet), 0.2 * thinning(40 * node.anchor.members.length)],
      stroke: [0, 0, 0],
    });
    const line = ({ source, target, type }) => {
      const { colour, dash = [0, 0], hasArrow } = LINES[type];
      const isAcross = source.anchor !== target.anchor;
      // An entity is in no project, so its lines fade by their number alone.
      const fading =
        type === "mentions"
          ? thinning(20 * counts[type])
          : thinning(counts[type]) * (isAcross ? 0.34 : 1);
      const strength = STRENGTHS[type] * fading;
      return {
        steps: isAcross ? 16 : 4,
        ends: ends(source, target, isAcross ? 0.5 : 0.25),
        tint: [...rgb(colour), strength],
        stroke: [...dash, hasArrow ? 1 : 0],
      };
    };
    this.setStrips([...bodies.nodes.filter((node) => node.anchor).map(tie), ...edges.map(line)]);
  }
}
