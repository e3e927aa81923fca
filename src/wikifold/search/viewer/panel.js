// The side panel and the filters. Words from the wiki only ever become text nodes.

const panel = document.getElementById("panel");
const searchBox = document.getElementById("search");
const SHORT_LIST = 12;
const HEADINGS = {
  "works-at": ["Works at", "People"],
  causes: ["Causes", "Caused by"],
  enables: ["Enables", "Enabled by"],
  prevents: ["Prevents", "Prevented by"],
  met: ["Met", "Met"],
  mentions: ["Mentions", "Mentioned by"],
};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const small = (...parts) => element("small", {}, parts.filter(Boolean).join(" · "));

function link(node) {
  const dot = element("span", { className: "dot" });
  dot.style.background = kindColour(node.kind);
  return element("button", { type: "button", onclick: () => pick(node) }, dot, node.name);
}

/** Rows are made only when shown, as a list may have thousands. */
function section(heading, items, rowOf, className = "", first = SHORT_LIST) {
  if (!items.length) return [];
  const list = element("ul", { className });
  (function extend(from, to) {
    list.append(...items.slice(from, to).map((item) => element("li", {}, ...rowOf(item))));
    if (to >= items.length) return;
    const more = element("button", { type: "button", className: "more" }, "Show more");
    more.onclick = () => {
      more.parentElement.remove();
      extend(to, to + 100);
    };
    list.append(element("li", {}, more));
  })(0, first);
  return [element("h2", {}, heading), list];
}

function overview() {
  const pages = nodes.filter((node) => node.page).length;
  const chainRow = (chain) => chain.flatMap((at) => [" → ", link(nodes[at])]).slice(1);
  return [
    element("h1", {}, data.title),
    small(counted(pages, "page"), counted(edges.length, "edge")),
    small("Click a dot for its timeline and all its edges. A ring has no page. Drag to move, scroll to zoom."),
    ...section("Most active", byWeight, (node) => [link(node)]),
    ...section("Causal chains", data.chains, chainRow),
  ];
}

function details(node) {
  const lineRow = ([note, text]) => {
    const [date, title, source] = data.notes[note];
    return [small(date, title), text, small(source)];
  };
  const edgeRow = (edge) => {
    const evidence = edge.evidence.map(([note, line]) => small(...data.notes[note], line));
    const head = element("summary", {}, link(otherEnd(edge, node)), small(counted(edge.notes, "source")));
    return [element("details", {}, head, ...evidence)];
  };
  const headingOf = (edge) => (HEADINGS[edge.relation] ?? [`→ ${edge.relation}`, `← ${edge.relation}`])[+(edge.to === node)];
  const latest = node.lines > node.timeline.length ? ` (latest ${node.timeline.length} of ${node.lines})` : "";
  return [
    element("h1", {}, node.name),
    small(node.page ?? "No page", ...node.aliases),
    ...section(`Timeline${latest}`, node.timeline, lineRow, "timeline", 4),
    ...[...new Set(Object.values(HEADINGS).flat())].flatMap((heading) =>
      section(heading, node.edges.filter((edge) => headingOf(edge) === heading), edgeRow),
    ),
  ];
}

/** Names first, then pages with a line that has every word. */
function matches(query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const holds = (text) => words.every((word) => text.includes(word));
  const shown = byWeight.filter(isShown);
  for (const node of shown) {
    node.names ??= folded([node.name, ...node.aliases].join(" "));
    node.texts ??= node.timeline.map(([, text]) => folded(text));
  }
  const named = shown.filter((node) => holds(node.names)).map((node) => [node]);
  const lines = shown.filter((node) => !holds(node.names)).map((n) => [n, n.timeline[n.texts.findIndex(holds)]]);
  return [...named, ...lines.filter(([, line]) => line)];
}

function show() {
  const { picked } = state;
  if (picked) {
    state.lit = new Set([picked, ...picked.edges.filter(isDrawn).map((edge) => otherEnd(edge, picked))]);
    panel.replaceChildren(...details(picked));
  } else if (searchBox.value.trim()) {
    const found = matches(searchBox.value);
    const list = section(counted(found.length, "result"), found, ([n, line]) => [link(n), small(line?.[1])]);
    state.lit = new Set(found.map(([node]) => node));
    panel.replaceChildren(...(found.length ? list : [small("Nothing found.")]));
  } else {
    state.lit = null;
    panel.replaceChildren(...overview());
  }
  panel.scrollTop = 0;
  view.follows = true;
  draw();
}

/** The address names the picked page, so that a link can open it and Back returns to the one before. */
function pick(node) {
  const hash = node ? `#${encodeURI(node.id)}` : "";
  if (hash !== location.hash) location.hash = hash;
  state.picked = node;
  show();
}

function followAddress() {
  state.picked = nodes.find((node) => `#${encodeURI(node.id)}` === location.hash) ?? null;
  show();
}

function addFilters(id, names, colourOf) {
  for (const name of names) {
    const box = element("input", { type: "checkbox", checked: true, name });
    box.style.accentColor = colourOf(name);
    box.onchange = () => {
      state.hidden[box.checked ? "delete" : "add"](name);
      show();
    };
    document.getElementById(id).append(element("label", {}, box, name));
  }
}

document.title = `${data.title}: graph`;
addFilters("kinds", kinds, kindColour);
addFilters("relations", new Set(edges.map((edge) => edge.relation)), relationColour);
searchBox.oninput = () => pick(null);
searchBox.onkeydown = ({ key, isComposing }) => {
  if (key === "Enter" && !isComposing && searchBox.value.trim()) pick(matches(searchBox.value)[0]?.[0] ?? null);
};
window.onkeydown = ({ key }) => key === "Escape" && pick(null);
window.onhashchange = followAddress;
startMap(pick);
followAddress();
