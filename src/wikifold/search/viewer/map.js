// The map: pages and their ties, drawn on a canvas.

const RELATION_COLOURS = { met: "#7f9db8", "works-at": "#d9831a", mentions: "#58a98f" };
const ALWAYS_LABELLED = 8;
// All ties at once are a hairball, so each page shows its strongest until it is picked.
const STRONGEST = { met: 3, mentions: 2 };

const canvas = element("canvas", { tabIndex: 0, role: "img" });
canvas.ariaLabel = "The map. Arrow keys move it, and plus and minus zoom. Each page also lists its ties as links.";
const pen = canvas.getContext("2d");
const camera = { x: 0, y: 0, scale: 1, stretch: 1, follows: true };
const state = { picked: null, hovered: null, lit: null, hidden: new Set() };
const backbone = new Set();

const relationColour = (relation) => RELATION_COLOURS[relation] ?? "#c9508f";
const joinsPages = (edge) => !isPhrase(edge.from) && !isPhrase(edge.to);
const isShown = (node) => !isPhrase(node) && !state.hidden.has(node.kind);
const isDrawn = (edge) => !state.hidden.has(edge.relation) && isShown(edge.from) && isShown(edge.to);
const isLit = (node) => !state.lit || state.lit.has(node);
const onScreen = (node) => [node.x * camera.scale + camera.x, node.y * camera.stretch * camera.scale + camera.y];
const radiusOf = (node) => Math.max(1.5, Math.min(18, 4 + 1.7 * Math.sqrt(node.weight)) * Math.min(1, camera.scale ** 0.75));

/** Small maps settle before the first picture; large ones are shown on the way, while the map is open. */
let layoutStep;
function settle() {
  layoutStep ??= makeLayout(byWeight, strongestTies());
  let steps = Math.ceil(6000 / (byWeight.length + 1)) + (byWeight.length < 150) * 300;
  while (steps && layoutStep()) steps--;
  draw();
  if (!steps) requestAnimationFrame(() => canvas.isConnected && settle());
}

function strongestTies() {
  for (const node of byWeight) {
    const room = { ...STRONGEST };
    for (const edge of node.edges.filter(joinsPages)) {
      if (!(edge.relation in room) || room[edge.relation]-- > 0) backbone.add(edge);
    }
  }
  return [...backbone];
}

function fit(some) {
  const { left, top, right, bottom } = boundsOf(some);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const [across, down] = [(0.75 * width) / (right - left), (0.82 * height) / (bottom - top)];
  // The layout is round, so it is stretched to use a wide or a tall screen.
  camera.stretch = Math.min(1.8, Math.max(0.6, down / across));
  camera.scale = Math.min(2.5, across, down / camera.stretch);
  camera.x = width / 2 - (camera.scale * (left + right)) / 2;
  camera.y = height / 2 - (camera.scale * camera.stretch * (top + bottom)) / 2;
}

function draw() {
  if (!canvas.isConnected) return;
  if (camera.follows) fit([...(state.lit ?? byWeight)]);
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const focus = state.hovered ?? state.picked;
  for (const edge of backbone) drawEdge(edge, state.lit ? 0.07 : Math.min(0.5, 0.2 + camera.scale / 3));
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
  pen.setLineDash(edge.former ? [3, 4] : []);
  pen.lineWidth = Math.min(1, 0.5 + camera.scale) * Math.min(3, 0.6 + 0.4 * Math.sqrt(edge.notes));
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.lineTo(x2, y2);
  if (isCausal && camera.scale > 0.4) {
    const angle = Math.atan2(y2 - y1, x2 - x1);
    const back = (length, turn) => [x2 - length * Math.cos(angle + turn), y2 - length * Math.sin(angle + turn)];
    const tip = radiusOf(edge.to) + 1;
    pen.moveTo(...back(tip + 7, 0.28));
    pen.lineTo(...back(tip, 0));
    pen.lineTo(...back(tip + 7, -0.28));
  }
  pen.stroke();
  pen.setLineDash([]);
}

/** A ring has no page. */
function drawNode(node) {
  pen.globalAlpha = isLit(node) ? 1 : 0.13;
  pen.fillStyle = node.page ? kindColour(node.kind) : paint("--paper");
  pen.strokeStyle = node === state.picked ? paint("--ink") : kindColour(node.kind);
  pen.lineWidth = node === state.picked ? 2.5 : Math.min(1.5, 0.7 + camera.scale);
  pen.beginPath();
  pen.arc(...onScreen(node), radiusOf(node), 0, 2 * Math.PI);
  pen.fill();
  if (!node.page || node === state.picked) pen.stroke();
}

/** In the order given, leaving out any that would cover another label or, close up, a dot. */
function drawLabels(candidates) {
  Object.assign(pen, { globalAlpha: 1, font: "12px system-ui, sans-serif", lineWidth: 3, lineJoin: "round" });
  Object.assign(pen, { fillStyle: paint("--ink"), strokeStyle: paint("--paper"), textAlign: "center" });
  const most = state.lit || camera.scale > 0.6 || byWeight.length < 300 ? 150 : 30;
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
