// A force layout. Far nodes repel as one group (Barnes-Hut), so a step costs n log n.

const SPRING_LENGTH = 60;
const REPULSION = 330;
// Repulsion fades beyond this distance, or pages with no edge would drift far out.
const REACH = 120;
const GRAVITY = 0.03;
const COLD = 0.01;

function makeLayout(nodes, springs) {
  let heat = 1;
  for (const node of nodes) Object.assign(node, { vx: 0, vy: 0, springs: [] });
  for (const { from, to } of springs) {
    from.springs.push(to);
    to.springs.push(from);
  }
  placeNeighboursTogether(nodes);

  /** Gives false once the layout has settled. */
  return function step() {
    if (!nodes.length || heat < COLD) return false;
    const tree = groupOf(nodes);
    for (const node of nodes) repel(node, tree, heat);
    for (const { from, to } of springs) pull(from, to, heat);
    for (const node of nodes) {
      const gravity = GRAVITY * heat * Math.min(1, (100 / nodes.length) ** 0.3);
      node.x += node.vx = (node.vx - node.x * gravity) * 0.6;
      node.y += node.vy = (node.vy - node.y * gravity * 1.7) * 0.6;
    }
    heat *= 0.98;
    return true;
  };
}

/** A walk along the springs fills a disc sector by sector. The same wiki always gets the same picture. */
function placeNeighboursTogether(nodes) {
  const order = new Set();
  for (const start of nodes) {
    for (const stack = [start]; stack.length; ) {
      const node = stack.pop();
      if (order.has(node)) continue;
      order.add(node);
      for (const next of node.springs) stack.push(next);
    }
  }
  [...order].forEach((node, at) => {
    const angle = (2 * Math.PI * at) / nodes.length;
    const radius = 25 * Math.sqrt(nodes.length * (0.05 + ((at * 0.618) % 1)));
    Object.assign(node, { x: radius * Math.cos(angle), y: radius * Math.sin(angle) });
  });
}

function boundsOf(nodes) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of nodes) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

function groupOf(nodes) {
  const { left, top, right, bottom } = boundsOf(nodes);
  const group = { x: 0, y: 0, count: nodes.length, size: Math.max(right - left, bottom - top), parts: [] };
  const quarters = [[], [], [], []];
  for (const node of nodes) {
    group.x += node.x / nodes.length;
    group.y += node.y / nodes.length;
    quarters[(2 * node.x > left + right) + 2 * (2 * node.y > top + bottom)].push(node);
  }
  if (group.size > 1e-6) group.parts = quarters.filter((quarter) => quarter.length).map(groupOf);
  return group;
}

function repel(node, group, heat) {
  const dx = node.x - group.x;
  const dy = node.y - group.y;
  const squared = dx * dx + dy * dy;
  if (group.parts.length && group.size * group.size > 0.7 * squared) {
    for (const part of group.parts) repel(node, part, heat);
    return;
  }
  const force = (REPULSION * heat * group.count) / Math.max(squared, 25) / (1 + Math.sqrt(squared) / REACH);
  node.vx += dx * force;
  node.vy += dy * force;
}

/** The end with fewer springs does most of the moving. */
function pull(from, to, heat) {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const length = Math.hypot(dx, dy) || 1;
  const force = (heat * (length - SPRING_LENGTH)) / length / Math.min(from.springs.length, to.springs.length);
  const share = to.springs.length / (from.springs.length + to.springs.length);
  from.vx += dx * force * share;
  from.vy += dy * force * share;
  to.vx -= dx * force * (1 - share);
  to.vy -= dy * force * (1 - share);
}
