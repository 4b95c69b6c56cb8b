// Pans and zooms a diagram, and lights up what touches the pointer.
const LARGEST_FIT = 1.15;
const READABLE = 0.7;
const LEGIBLE = 0.62;
const DRAG_PIXELS = 4;
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Canvas {
  constructor(frame) {
    this.frame = frame;
    this.svg = frame.querySelector("svg");
    this.parts = [...this.svg.querySelectorAll(".box, .arrow")];
    const { width, height } = this.svg.viewBox.baseVal;
    this.whole = { width, height };
    frame.style.setProperty("--height", `${height * Math.max(Math.min(frame.clientWidth / width, LARGEST_FIT), LEGIBLE) + 40}px`);
    frame.classList.add("ready");
    this.memory = `becausal-view:${location.pathname}:${width}x${height}`;
    this.view = JSON.parse(sessionStorage.getItem(this.memory));
    if (!this.view && this.fitted.scale < LEGIBLE) this.view = this.aroundTheEnd();
    new ResizeObserver(() => this.draw()).observe(this.svg);
    this.draw();
    this.listen();
    this.listenToDrags();
  }

  get fitted() {
    const { width, height } = this.whole;
    const scale = Math.min(this.svg.clientWidth / width, this.svg.clientHeight / height, LARGEST_FIT);
    return { x: width / 2, y: height / 2, scale };
  }

  // Where the whole would be too small to read, begin at the focus, or else at an outcome.
  aroundTheEnd() {
    const focus = new URLSearchParams(location.search).get("focus");
    const end = (this.parts.find(({ dataset }) => dataset.name === focus) ?? this.svg.querySelector(".outcome"))?.getBBox();
    if (!end) return null;
    const [across, down] = [this.svg.clientWidth / LEGIBLE / 2, this.svg.clientHeight / LEGIBLE / 2];
    const inside = (at, half, size) => (2 * half > size ? size / 2 : Math.min(Math.max(at, half), size - half));
    return { x: inside(end.x, across, this.whole.width), y: inside(end.y, down, this.whole.height), scale: LEGIBLE };
  }

  // The centre and the scale. No view of its own means the whole picture.
  get current() {
    return this.view ?? this.fitted;
  }

  draw() {
    const { x, y, scale } = this.current;
    const [width, height] = [this.svg.clientWidth / scale, this.svg.clientHeight / scale];
    if (width && height) this.svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
  }

  look(view) {
    const within = (value, most) => Math.min(Math.max(value, 0), most);
    this.view = view && { ...view, x: within(view.x, this.whole.width), y: within(view.y, this.whole.height) };
    sessionStorage.setItem(this.memory, JSON.stringify(this.view));
    this.draw();
  }

  pan(right, down) {
    const { x, y, scale } = this.current;
    this.look({ x: x - right / scale, y: y - down / scale, scale });
  }

  // What is under the pointer stays there.
  zoom(factor, pointer) {
    const { x, y, scale } = this.current;
    const next = Math.min(Math.max(scale * factor, this.fitted.scale * 0.7), 3);
    const box = this.svg.getBoundingClientRect();
    const right = pointer ? pointer.clientX - box.left - box.width / 2 : 0;
    const down = pointer ? pointer.clientY - box.top - box.height / 2 : 0;
    const shift = 1 / scale - 1 / next;
    this.look({ x: x + right * shift, y: y + down * shift, scale: next });
  }

  // An arrow with its two boxes, or a box with its arrows and theirs.
  touching(part) {
    const { name } = part.dataset;
    const arrows = name === undefined ? [part] : this.parts.filter(({ dataset }) => dataset.tail === name || dataset.head === name);
    const names = new Set([name, ...arrows.flatMap(({ dataset }) => [dataset.tail, dataset.head])]);
    return [...arrows, ...this.parts.filter((each) => each.matches(".box") && names.has(each.dataset.name))];
  }

  mark(parts, look) {
    const marked = new Set(parts);
    for (const part of this.parts) part.classList.toggle(look, marked.has(part));
  }

  select({ name, tail, head }) {
    const part = this.parts.find(({ dataset }) => dataset.name === name && dataset.tail === tail && dataset.head === head);
    this.mark(part ? [part] : [], "selected");
    this.mark(part ? this.touching(part) : [], "beside-selected");
    if (part) this.reveal(name === undefined ? this.touching(part) : [part]);
    return Boolean(part);
  }

  // Moves only if the parts are out of sight, or too small to read.
  reveal(parts) {
    const boxes = parts.map((part) => part.getBBox());
    const [left, top] = ["x", "y"].map((side) => Math.min(...boxes.map((box) => box[side])) - 20);
    const right = Math.max(...boxes.map((box) => box.x + box.width)) + 20;
    const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + 20;
    const seen = this.svg.viewBox.baseVal;
    const isSeen = left + 20 >= seen.x && top + 20 >= seen.y && right - 20 <= seen.x + seen.width && bottom - 20 <= seen.y + seen.height;
    if (isSeen && this.current.scale >= LEGIBLE) return;
    const room = Math.min(this.svg.clientWidth / (right - left), this.svg.clientHeight / (bottom - top));
    this.look({ x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.min(room, Math.max(this.current.scale, READABLE)) });
  }

  listen() {
    const { frame, svg } = this;
    frame.querySelector(".zoom").addEventListener("click", ({ target }) => {
      const { zoom } = target.dataset;
      if (zoom === "fit") this.look(null);
      else if (zoom) this.zoom(zoom === "in" ? 1.3 : 1 / 1.3);
    });
    frame.addEventListener("keydown", (event) => {
      if (!(event.key in PANS)) return;
      event.preventDefault();
      this.pan(...PANS[event.key].map((way) => way * 60));
    });
    svg.addEventListener("wheel", (event) => {
      // A picture in the middle of a page leaves the plain wheel to the page.
      if (!event.ctrlKey && !frame.matches(".selects")) return;
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(Math.min(event.deltaY, 40), -40) / 200), event);
    }, { passive: false });
    const point = (part) => {
      frame.classList.toggle("pointing", Boolean(part));
      this.mark(part ? this.touching(part) : [], "near");
    };
    svg.addEventListener("pointerover", ({ target, pointerType }) => pointerType === "mouse" && point(target.closest("a")));
    svg.addEventListener("pointerleave", () => point(null));
  }

  listenToDrags() {
    const { frame, svg } = this;
    const fingers = new Map();
    const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    let travelled = 0;
    svg.addEventListener("dragstart", (event) => event.preventDefault());
    svg.addEventListener("pointerdown", (event) => {
      if (event.button === 0) fingers.set(event.pointerId, event);
      travelled = 0;
    });
    addEventListener("pointermove", (event) => {
      const before = fingers.get(event.pointerId);
      if (!before) return;
      const other = [...fingers.values()].find((finger) => finger !== before);
      fingers.set(event.pointerId, event);
      travelled += apart(before, event);
      if (travelled <= DRAG_PIXELS) return;
      frame.classList.add("dragged");
      if (other) this.zoom(apart(event, other) / apart(before, other), other);
      else this.pan(event.clientX - before.clientX, event.clientY - before.clientY);
    });
    for (const name of ["pointerup", "pointercancel"]) {
      addEventListener(name, ({ pointerId }) => fingers.delete(pointerId) && frame.classList.remove("dragged"));
    }
    svg.addEventListener("click", (event) => travelled > DRAG_PIXELS && event.preventDefault());
  }
}
