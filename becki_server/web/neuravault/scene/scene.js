// The picture. 3d-force-graph lays it out and owns the renderer, camera and controls. It would make
// a mesh of every node and edge, so it draws none: three meshes here draw them all.

import { byId } from "../dom.js";
import { ForceGraph3D, Vector3 } from "../vendor/3d-force-graph.js";
import { Bodies, LIGHT } from "./bodies.js";
import { Camera } from "./camera.js";
import { Haze } from "./haze.js";
import { Labels } from "./labels.js";
import { NO_LAYOUT, seed, setForces, springs } from "./layout.js";
import { nearest, watchPointer } from "./pointer.js";
import { Stars, pixelsOf } from "./stars.js";
import { Threads } from "./threads.js";

const BACKGROUND = "#0e0d14";
const GLIDE_MS = 190;
// Ticks times nodes that are laid out in one go. The rest take a frame each.
const WARM_UP = 45_000;

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Scene {
  #sky = byId("sky");
  #stage = byId("stage");
  #labels = new Labels(byId("labels"));
  #uniforms = { bodies: {}, focal: {}, range: {}, depth: {} };
  #haze = new Haze(this.#uniforms);
  #threads = new Threads(this.#uniforms);
  #stars = new Stars(this.#uniforms);
  #bodies = new Bodies([]);
  #layout = NO_LAYOUT;
  #graph;
  #camera;
  #shown = new Set();
  #framed = [];
  #marked = { lit: new Set(), chosen: undefined, hovered: undefined };
  #spots = [];
  #frame;
  #drawnAt;

  /** `onClick` gets a node, or nothing for a click on the background. */
  constructor(onClick) {
    const graph = new ForceGraph3D(this.#sky, {
      controlType: "orbit",
      rendererConfig: { alpha: false, antialias: false, depth: false },
    })
      .pauseAnimation()
      .backgroundColor(BACKGROUND)
      .showNavInfo(false)
      .enablePointerInteraction(false)
      .enableNodeDrag(false)
      .nodeVisibility(false)
      .linkVisibility(false)
      .onEngineStop(() => (this.#layout.isSettled = true));
    setForces(graph);
    graph.scene().add(this.#haze, this.#threads, this.#stars);
    [this.#graph, this.#camera] = [graph, new Camera(graph)];
    this.showAll();
    this.#listen(onClick);
  }

  setGraph(nodes, edges) {
    this.#layout = seed(nodes, edges, this.#layout);
    const { ticks } = this.#layout;
    const atOnce = Math.min(ticks, Math.floor(WARM_UP / (nodes.length + 1)));
    this.#graph
      .warmupTicks(atOnce)
      .cooldownTicks(ticks - atOnce)
      .graphData({ nodes, links: springs(nodes, edges) });
    this.#bodies = new Bodies(nodes, this.#bodies);
    this.#uniforms.bodies.value = this.#bodies.texture;
    this.#stars.set(this.#bodies);
    this.#threads.set(this.#bodies, edges);
    this.#wake();
  }

  /** `framed` is what "all" means to the camera, so that it keeps still as time plays. */
  show(shown, framed, clusters) {
    [this.#shown, this.#framed] = [shown, framed];
    this.#haze.set(this.#bodies, clusters);
    this.#wake();
  }

  /** Dims all else, unless `lit` is empty. */
  light(lit, chosen) {
    Object.assign(this.#marked, { lit, chosen });
    this.#wake();
  }

  flyTo(nodes, centre) {
    const present = (node) => this.#layout.nodes.get(node?.id);
    // A neighbour in another project would keep the camera far off.
    const near = nodes.filter((node) => !centre?.anchor || node.anchor === centre.anchor);
    this.#camera.follow(() => ({
      nodes: near.map(present).filter(Boolean),
      centre: present(centre),
    }));
    this.#wake();
  }

  showAll() {
    this.#camera.follow(() => ({ nodes: this.#framed }));
    this.#wake();
  }

  #listen(onClick) {
    const nodeAt = (event) =>
      event && (nearest(this.#spots, event) ?? this.#labels.at(event.clientX, event.clientY));
    watchPointer(this.#sky, {
      onClick: (event) => onClick(nodeAt(event)),
      onHover: (event) => {
        const hovered = nodeAt(event);
        if (hovered === this.#marked.hovered) return;
        this.#marked.hovered = hovered;
        this.#sky.classList.toggle("on-node", Boolean(hovered));
        this.#wake();
      },
    });
    this.#stage.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Home") this.showAll();
      else if (!this.#camera.press(event.key)) return;
      event.preventDefault();
      this.#wake();
    });
    this.#graph.controls().addEventListener("change", this.#wake);
    this.#graph.renderer().domElement.addEventListener("webglcontextrestored", this.#wake);
    new ResizeObserver(this.#wake).observe(this.#stage);
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width) this.#graph.width(contentRect.width).height(contentRect.height);
      // The library resizes in a timer of its own, and that wipes the canvas.
      setTimeout(this.#wake, 20);
    }).observe(this.#sky);
  }

  /** Frames are drawn only from a change until all is still again. */
  #wake = () => {
    this.#frame ??= requestAnimationFrame(this.#draw);
    this.#sky.ariaBusy = true;
  };

  #draw = (now) => {
    this.#frame = undefined;
    const [whole, free] = [this.#sky, this.#stage].map((own) => own.getBoundingClientRect());
    if (!whole.width) return;

    const { isSettled } = this.#layout;
    const elapsed = now - (this.#drawnAt ?? now - 16);
    // Without motion, nothing moves until its place is known, and then it is there.
    const share = calm.matches ? Number(isSettled) : 1 - Math.exp(-elapsed / GLIDE_MS);
    const moves = [
      this.#bodies.glide(share, this.#lightOf),
      this.#camera.glide(share, whole, free),
    ];
    const { range } = this.#camera;
    const focal = this.#camera.focal(whole.height);
    this.#uniforms.range.value = range;
    this.#uniforms.focal.value = focal;
    this.#uniforms.depth.value = 0.25 * range;
    this.#graph.controls().enableDamping = !calm.matches;
    this.#graph.resumeAnimation().pauseAnimation();
    this.#spots = this.#project(whole, focal);
    this.#labels.place(this.#spots, free, this.#marked);

    if (!isSettled || moves.includes(true)) this.#wake();
    this.#drawnAt = this.#frame && now;
    this.#sky.ariaBusy = Boolean(this.#frame);
  };

  #lightOf = (node) => {
    const { lit } = this.#marked;
    if (!this.#shown.has(node)) return LIGHT.hidden;
    if (!lit.size || node.kind === "project") return LIGHT.plain;
    return lit.has(node) ? LIGHT.lit : LIGHT.dimmed;
  };

  /** Where each node that is shown lies in the window. */
  #project({ left, top, width, height }, focal) {
    const lens = this.#graph.camera();
    const point = new Vector3();
    const spots = [];
    for (const node of this.#shown) {
      const body = this.#bodies.of(node);
      const away = -point.fromArray(body).applyMatrix4(lens.matrixWorldInverse).z;
      const { x, y } = point.applyMatrix4(lens.projectionMatrix);
      if (away <= 0 || !body[3] || Math.abs(x) > 1 || Math.abs(y) > 1) continue;
      spots.push({
        node,
        x: left + ((1 + x) * width) / 2,
        y: top + ((1 - y) * height) / 2,
        radius: pixelsOf(node, focal / away),
      });
    }
    return spots;
  }
}
