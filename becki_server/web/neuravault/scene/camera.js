// Moves the camera: it keeps some nodes in view until the user takes over.

import { Spherical, Vector3 } from "../vendor/3d-force-graph.js";

const FIELD_OF_VIEW = 42;
const NEAREST = 320;
const MARGIN = 24;
const TURN = 0.12;
// The sideways turn, the upward turn and the zoom.
const KEYS = {
  ArrowLeft: [-TURN, 0, 1],
  ArrowRight: [TURN, 0, 1],
  ArrowUp: [0, -TURN, 1],
  ArrowDown: [0, TURN, 1],
  "+": [0, 0, 0.85],
  "=": [0, 0, 0.85],
  "-": [0, 0, 1 / 0.85],
};

export class Camera {
  #lens;
  #controls;
  #subject;
  #shift;

  constructor(graph) {
    [this.#lens, this.#controls] = [graph.camera(), graph.controls()];
    this.#lens.fov = FIELD_OF_VIEW;
    this.#lens.position.set(0, 120, 900);
    this.#controls.minDistance = 30;
    this.#controls.addEventListener("start", () => (this.#subject = undefined));
  }

  /** How far away the point is that it looks at. */
  get range() {
    return this.#lens.position.distanceTo(this.#controls.target);
  }

  /** How many pixels one unit takes, at a distance of one. */
  focal(height) {
    return height / 2 / Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
  }

  /** `subject` gives `{nodes, centre}` for each frame, as they may still be moving. */
  follow(subject) {
    this.#subject = subject;
  }

  /** Says whether the key is one of its own. */
  press(key) {
    if (!Object.hasOwn(KEYS, key)) return false;
    const [sideways, upward, zoom] = KEYS[key];
    const { target } = this.#controls;
    const orbit = new Spherical().setFromVector3(this.#lens.position.clone().sub(target));
    orbit.set(orbit.radius * zoom, orbit.phi + upward, orbit.theta + sideways).makeSafe();
    this.#lens.position.setFromSpherical(orbit).add(target);
    this.#subject = undefined;
    return true;
  }

  /**
   * Goes `share` of the way that is left, and says whether any still is. `free` is the part of
   * the canvas, `whole`, that no panel covers.
   */
  glide(share, whole, free) {
    const middle = ({ x, y, width, height }) => new Vector3(x + width / 2, y + height / 2);
    const shift = middle(whole).sub(middle(free));
    this.#shift = this.#shift?.lerp(shift, share) ?? shift;
    const { width, height } = whole;
    this.#lens.setViewOffset(width, height, this.#shift.x, this.#shift.y, width, height);
    const isShifting = this.#shift.distanceTo(shift) > 0.5;

    const { nodes = [], centre } = this.#subject?.() ?? {};
    if (!nodes.length) return isShifting;
    const { target } = this.#controls;
    const goal = this.#framing(nodes, centre, this.focal(height), free);
    const backwards = this.#lens.position.clone().sub(target).normalize();
    const range = this.range * (goal.range / this.range) ** share;
    target.lerp(goal.target, share);
    this.#lens.position.copy(target).addScaledVector(backwards, range);
    const left = target.distanceTo(goal.target) + Math.abs(range - goal.range);
    return isShifting || left > range / 1_000;
  }

  /** The point to look at and the distance from which all of `nodes` fit, from the present side. */
  #framing(nodes, centre, focal, free) {
    const turn = this.#lens.quaternion.clone().invert();
    const seen = ({ x, y, z }) => new Vector3(x, y, z).applyQuaternion(turn);
    const points = nodes.map(seen);
    const [low, high] = [points[0].clone(), points[0].clone()];
    for (const point of points) [low.min(point), high.max(point)];
    const middle = centre ? seen(centre) : low.add(high).multiplyScalar(0.5);
    const [across, up] = [free.width, free.height].map((side) => Math.max(side / 2 - MARGIN, 40));
    let range = NEAREST;
    for (const point of points) {
      const { x, y, z } = point.sub(middle);
      range = Math.max(range, z + focal * Math.max(Math.abs(x) / across, Math.abs(y) / up));
    }
    return { target: middle.applyQuaternion(this.#lens.quaternion), range };
  }
}
