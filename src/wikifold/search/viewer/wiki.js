// The wiki's data, with numbers turned into references, and the address of each view.

const data = JSON.parse(document.getElementById("data").textContent);
const notes = data.notes.map(([date, title, file]) => ({ date, title, file }));
const nodes = data.nodes.map((node) => ({ ...node, edges: [], backlinks: [] }));
const pages = nodes.filter((node) => node.page);
const nodeWithId = new Map(nodes.map((node) => [node.id, node]));
const edges = data.edges.map((edge) => ({ ...edge, from: nodes[edge.from], to: nodes[edge.to] }));
const tasks = data.tasks.map((task) => ({ ...task, note: notes[task.note] }));

const linesOf = (node) => [...node.about.flatMap(([, lines]) => lines), ...node.timeline];
const otherEnd = (edge, node) => (edge.from === node ? edge.to : edge.from);
/** A cause or an effect that is only some words of a sentence. */
const isPhrase = (node) => node.kind === "factors";
/** A line's `parts` are words, or [words, the number of a page or a web address]. */
const textOf = (parts) => parts.map((part) => (Array.isArray(part) ? part[0] : part)).join("");

for (const node of nodes) {
  for (const line of linesOf(node)) {
    Object.assign(line, { node, note: notes[line.note], text: textOf(line.parts) });
    const named = line.parts.filter(Array.isArray).map(([, target]) => nodes[target]);
    for (const other of new Set(named)) other?.backlinks.push(line);
  }
}
for (const edge of edges.sort((a, b) => b.notes - a.notes)) {
  edge.from.edges.push(edge);
  edge.to.edges.push(edge);
}
for (const node of nodes) node.weight = node.timeline.length + node.edges.filter((e) => e.relation !== "met").length;

const byWeight = nodes.filter((node) => !isPhrase(node)).sort((a, b) => b.weight - a.weight);
const byName = ((order) => (a, b) => order.compare(a.name, b.name))(new Intl.Collator());
const newestFirst = (a, b) => (b.note?.date ?? "").localeCompare(a.note?.date ?? "");

const KIND_NAMES = new Map([
  ["people", ["Person", "People"]],
  ["entities", ["Organisation", "Organisations"]],
  ["themes", ["Theme", "Themes"]],
]);
const COLOURS = ["#2f7fc1", "#d9831a", "#1d9e77", "#8462c9", "#a3992a", "#2aa7b8", "#b5563a", "#6f7f8f"];
const allKinds = [...new Set([...KIND_NAMES.keys(), ...byWeight.map((node) => node.kind)])];
const kinds = allKinds.filter((kind) => byWeight.some((node) => node.kind === kind));
const kindColour = (kind) => COLOURS[allKinds.indexOf(kind) % COLOURS.length];
const kindName = (kind, plural) => KIND_NAMES.get(kind)?.[+plural] ?? kind[0].toUpperCase() + kind.slice(1);

const addressOf = (node) => `#${encodeURI(node.id)}`;
const lineAddress = (line) => `${addressOf(line.node)}:${line.row}`;
/** Nothing if the page is not in this part of the wiki. */
const placeAddress = ({ page, row }) => nodes[page] && lineAddress({ node: nodes[page], row });
const fileAddress = (path) => data.root + path.split("/").map(encodeURIComponent).join("/");
