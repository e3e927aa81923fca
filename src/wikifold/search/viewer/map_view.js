// The map's view: its legend, and moving it by mouse, fingers and keys.

const TIE_NAMES = { met: "Met", "works-at": "Works at", mentions: "Mentions" };
const caption = element("div", { ariaLive: "polite" });
const fingers = new Map();
let dragged = 0;

function mapView(node) {
  if (!pages.length) return emptyView("Map");
  const ties = [...new Set(edges.filter(joinsPages).map((edge) => edge.relation))];
  const button = (words, ariaLabel, onclick) => element("button", { type: "button", ariaLabel, onclick }, words);
  const chain = (steps) => paragraph(joined(steps.map((at) => nameLink(nodes[at])), " → "));
  camera.follows = true;
  pick(node && !isPhrase(node) ? node : null);
  queueMicrotask(settle); // Once the canvas is in the document and has a size.
  return element(
    "div",
    { className: "view map" },
    heading("Map"),
    element(
      "div",
      { className: "legend" },
      kinds.map((kind) => toggle(kind, kindName(kind, true), kindColour(kind))),
      ties.map((tie) => toggle(tie, TIE_NAMES[tie] ?? kindName(tie, true), relationColour(tie))),
    ),
    canvas,
    element(
      "div",
      { className: "under" },
      caption,
      button("+", "Zoom in", () => zoom(1.5)),
      button("−", "Zoom out", () => zoom(1 / 1.5)),
      button("Fit", "Fit the map", () => (camera.follows = true) && draw()),
    ),
    section("Chains of causes, in the words used", data.chains, chain, "rows"),
  );
}

function toggle(name, words, colour) {
  const box = element("input", { type: "checkbox", checked: !state.hidden.has(name) });
  box.style.accentColor = colour;
  box.addEventListener("change", () => {
    state.hidden[box.checked ? "delete" : "add"](name);
    pick(state.picked);
    draw();
  });
  return element("label", {}, box, words);
}

function pick(node) {
  state.picked = node;
  state.lit = node && new Set([node, ...node.edges.filter(isDrawn).map((edge) => otherEnd(edge, node))]);
  const ties = node && small(kindName(node.kind, false), counted(state.lit.size - 1, "tie"));
  const help = `Pick a dot to see its ties.${byWeight.length > pages.length ? " A ring has no page." : ""}`;
  caption.replaceChildren(...(node ? [pageLink(node), ties] : [small(help)]));
}

function nodeAt({ offsetX, offsetY, pointerType }) {
  let [nearest, reach] = [null, pointerType === "touch" ? 18 : 6];
  for (const node of byWeight.filter(isShown)) {
    const [x, y] = onScreen(node);
    const distance = Math.hypot(x - offsetX, y - offsetY) - radiusOf(node);
    if (distance < reach) [nearest, reach] = [node, distance];
  }
  return nearest;
}

function pan(dx, dy) {
  Object.assign(camera, { x: camera.x + dx, y: camera.y + dy, follows: false });
  draw();
}

function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const by = Math.min(8, Math.max(0.02, camera.scale * factor)) / camera.scale;
  camera.scale *= by;
  pan((x - camera.x) * (1 - by), (y - camera.y) * (1 - by));
}

/** One finger drags. With two, the map zooms about the one that stays. */
function drag({ pointerId, offsetX: x, offsetY: y }) {
  const [lastX, lastY] = fingers.get(pointerId);
  const other = [...fingers].find(([id]) => id !== pointerId)?.[1];
  fingers.set(pointerId, [x, y]);
  dragged += Math.hypot(x - lastX, y - lastY);
  const apart = (px, py) => Math.hypot(px - other[0], py - other[1]) || 1;
  if (other) zoom(apart(x, y) / apart(lastX, lastY), ...other);
  else pan(x - lastX, y - lastY);
}

function hover(node) {
  if (node === state.hovered) return;
  state.hovered = node;
  canvas.style.cursor = node ? "pointer" : "";
  draw();
}

const MAP_KEYS = new Map([
  ["ArrowLeft", () => pan(60, 0)],
  ["ArrowRight", () => pan(-60, 0)],
  ["ArrowUp", () => pan(0, 60)],
  ["ArrowDown", () => pan(0, -60)],
  ["+", () => zoom(1.5)],
  ["=", () => zoom(1.5)],
  ["-", () => zoom(1 / 1.5)],
]);

const MAP_EVENTS = {
  pointerdown(event) {
    if (event.button) return;
    if (!fingers.size) dragged = 0;
    fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
    canvas.setPointerCapture(event.pointerId);
  },
  pointermove: (event) => (fingers.has(event.pointerId) ? drag(event) : hover(nodeAt(event))),
  // Else Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  touchmove: (event) => event.preventDefault(),
  lostpointercapture: (event) => fingers.delete(event.pointerId),
  pointerleave: () => hover(null),
  /** The first click on a dot shows its ties, and the second opens its page. */
  click(event) {
    const node = nodeAt(event);
    if (dragged > 8) return;
    if (node && node === state.picked) return void (location.hash = addressOf(node));
    history.replaceState(history.state, "", node ? `#/map/${encodeURI(node.id)}` : "#/map");
    camera.follows = false;
    pick(node);
    draw();
  },
  wheel(event) {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
  },
  keydown(event) {
    if (!MAP_KEYS.has(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    MAP_KEYS.get(event.key)();
  },
};

for (const [name, handler] of Object.entries(MAP_EVENTS)) canvas.addEventListener(name, handler);
addEventListener("resize", draw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
