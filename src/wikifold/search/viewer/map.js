// The graph on a canvas: drawing, panning, zooming and picking.

const data = JSON.parse(document.getElementById("data").textContent);
const nodes = data.nodes.map((node) => ({ ...node, edges: [] }));
const edges = data.edges.map(([from, relation, to, notes, evidence]) => {
  return { from: nodes[from], relation, to: nodes[to], notes, evidence };
});

const KIND_COLOURS = { people: "#2f7fc1", entities: "#e08a1e", themes: "#1d9e77", factors: "#c9508f" };
const SPARE_COLOURS = ["#8462c9", "#a3992a", "#2aa7b8", "#b5563a", "#6f7f8f"];
const RELATION_COLOURS = { met: "#7f9db8", "works-at": "#e08a1e", mentions: "#58a98f" };
const ALWAYS_LABELLED = 8;
const kinds = [...new Set(nodes.map((node) => node.kind))];
const kindColour = (kind) => KIND_COLOURS[kind] ?? SPARE_COLOURS[kinds.indexOf(kind) % SPARE_COLOURS.length];
const relationColour = (relation) => RELATION_COLOURS[relation] ?? KIND_COLOURS.factors;
const otherEnd = (edge, node) => (edge.from === node ? edge.to : edge.from);

for (const edge of [...edges].sort((a, b) => b.notes - a.notes)) {
  edge.from.edges.push(edge);
  edge.to.edges.push(edge);
}
for (const node of nodes) {
  node.weight = node.lines + node.edges.filter((edge) => edge.relation !== "met").length;
  node.radius = Math.min(18, 4 + 1.7 * Math.sqrt(node.weight));
}
const byWeight = [...nodes].sort((a, b) => b.weight - a.weight);

// All ties at once are a hairball, so each node shows its strongest until it is picked.
const STRONGEST = { met: 3, mentions: 2 };
const backbone = new Set();
for (const node of nodes) {
  const room = { ...STRONGEST };
  for (const edge of node.edges) {
    if (!(edge.relation in room) || room[edge.relation]-- > 0) backbone.add(edge);
  }
}

const canvas = document.getElementById("map");
const pen = canvas.getContext("2d");
const view = { x: 0, y: 0, scale: 1, follows: true };
const state = { picked: null, hovered: null, lit: null, hidden: new Set() };
const isShown = (node) => !state.hidden.has(node.kind);
const isDrawn = (edge) => !state.hidden.has(edge.relation) && isShown(edge.from) && isShown(edge.to);
const isLit = (node) => !state.lit || state.lit.has(node);
const onScreen = (node) => [node.x * view.scale + view.x, node.y * view.scale + view.y];
const radiusOf = (node) => Math.max(1.5, node.radius * Math.min(1, view.scale ** 0.75));

function fit(some) {
  if (!some.length) return;
  const { left, top, right, bottom } = boundsOf(some);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight - 60];
  view.scale = Math.min(2, (0.8 * width) / (right - left), (0.9 * height) / (bottom - top));
  view.x = width / 2 - (view.scale * (left + right)) / 2;
  view.y = height / 2 - (view.scale * (top + bottom)) / 2;
}

function draw() {
  if (view.follows) fit(state.lit?.size ? [...state.lit] : nodes);
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const focus = state.hovered ?? state.picked;
  for (const edge of backbone) drawEdge(edge, state.lit ? 0.07 : Math.min(0.5, 0.2 + view.scale / 3));
  for (const edge of focus?.edges ?? []) drawEdge(edge, 0.85);
  for (const node of byWeight.filter(isShown)) drawNode(node);
  drawLabels([focus, ...byWeight.filter(isLit)].filter((node) => node && isShown(node)));
}

function drawEdge(edge, alpha) {
  if (!isDrawn(edge)) return;
  const [[x1, y1], [x2, y2]] = [onScreen(edge.from), onScreen(edge.to)];
  const isCausal = !(edge.relation in RELATION_COLOURS);
  pen.globalAlpha = isCausal && !state.lit ? 0.9 : alpha;
  pen.strokeStyle = relationColour(edge.relation);
  pen.lineWidth = Math.min(1, 0.5 + view.scale) * Math.min(3, 0.6 + 0.4 * Math.sqrt(edge.notes));
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.lineTo(x2, y2);
  if (isCausal && view.scale > 0.4) {
    const angle = Math.atan2(y2 - y1, x2 - x1);
    const back = (length, turn) => [x2 - length * Math.cos(angle + turn), y2 - length * Math.sin(angle + turn)];
    const tip = radiusOf(edge.to) + 1;
    pen.moveTo(...back(tip + 7, 0.28));
    pen.lineTo(...back(tip, 0));
    pen.lineTo(...back(tip + 7, -0.28));
  }
  pen.stroke();
}

/** A ring has no page. */
function drawNode(node) {
  pen.globalAlpha = isLit(node) ? 1 : 0.13;
  pen.fillStyle = node.page ? kindColour(node.kind) : paint("--paper");
  pen.strokeStyle = node === state.picked ? paint("--ink") : kindColour(node.kind);
  pen.lineWidth = node === state.picked ? 2.5 : Math.min(1.5, 0.7 + view.scale);
  pen.beginPath();
  pen.arc(...onScreen(node), radiusOf(node), 0, 2 * Math.PI);
  pen.fill();
  if (!node.page || node === state.picked) pen.stroke();
}

/** In the order given, leaving out any that would cover another label or, close up, a dot. */
function drawLabels(candidates) {
  Object.assign(pen, { globalAlpha: 1, font: "12px system-ui, sans-serif", lineWidth: 3, lineJoin: "round" });
  Object.assign(pen, { fillStyle: paint("--ink"), strokeStyle: paint("--paper"), textAlign: "center" });
  const most = state.lit || view.scale > 0.6 || nodes.length < 300 ? 150 : 30;
  const isInView = ([x, y]) => x > 0 && y > 0 && x < canvas.clientWidth && y < canvas.clientHeight;
  const inView = [...new Set(candidates)].filter((node) => isInView(onScreen(node)));
  const dots = inView.length > 300 ? [] : inView.map((node) => [...onScreen(node), radiusOf(node)]);
  const taken = [];
  for (const node of inView) {
    const [x, y] = onScreen(node);
    const text = node.name.length > 32 ? `${node.name.slice(0, 31)}…` : node.name;
    const half = pen.measureText(text).width / 2 + 3;
    const gap = radiusOf(node) + 1;
    const isFree = ([cx, cy]) => !taken.some(([tx, ty, t]) => Math.abs(tx - cx) < t + half && Math.abs(ty - cy) < 14);
    const isClear = ([cx, cy]) => !dots.some(([dx, dy, r]) => Math.abs(dx - cx) < half + r && Math.abs(dy - cy) < r + 5);
    const places = [[x, y + gap + 8], [x, y - gap - 8], [x + gap + half, y], [x - gap - half, y]]
      .filter(([cx]) => cx > half && cx < canvas.clientWidth - half)
      .filter(isFree);
    const place = places.find(isClear) ?? (taken.length < ALWAYS_LABELLED ? places[0] : null);
    if (!place) continue;
    pen.strokeText(text, place[0], place[1] + 4);
    pen.fillText(text, place[0], place[1] + 4);
    if (taken.push([...place, half]) >= most) return;
  }
}

const pageStyle = getComputedStyle(document.documentElement);
const paint = (name) => pageStyle.getPropertyValue(name);

function nodeAt({ offsetX, offsetY }) {
  let [nearest, reach] = [null, 6];
  for (const node of nodes.filter(isShown)) {
    const [x, y] = onScreen(node);
    const distance = Math.hypot(x - offsetX, y - offsetY) - radiusOf(node);
    if (distance < reach) [nearest, reach] = [node, distance];
  }
  return nearest;
}

function zoom(factor, x, y) {
  const scale = Math.min(8, Math.max(0.02, view.scale * factor));
  const by = scale / view.scale;
  Object.assign(view, { scale, x: x - (x - view.x) * by, y: y - (y - view.y) * by, follows: false });
  draw();
}

function startMap(onPick) {
  let dragged = 0;
  canvas.onpointerdown = () => (dragged = 0);
  canvas.onpointermove = (event) => {
    const hovered = event.buttons ? state.hovered : nodeAt(event);
    if (event.buttons) {
      dragged += Math.hypot(event.movementX, event.movementY);
      Object.assign(view, { x: view.x + event.movementX, y: view.y + event.movementY, follows: false });
    } else if (hovered === state.hovered) return;
    state.hovered = hovered;
    canvas.style.cursor = hovered ? "pointer" : "";
    draw();
  };
  canvas.onpointerleave = () => {
    state.hovered = null;
    draw();
  };
  canvas.onclick = (event) => dragged < 5 && onPick(nodeAt(event));
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
  };
  window.onresize = draw;

  const step = makeLayout(nodes, [...backbone]);
  (function settle() {
    // Small graphs settle before the first picture; large ones are shown on the way.
    let steps = Math.ceil(30000 / (nodes.length + 1));
    while (steps && step()) steps--;
    draw();
    if (steps) document.body.dataset.settled = "true";
    else setTimeout(settle);
  })();
}
