// The pieces that views are made of. Words from the wiki only ever become text nodes.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const joined = (parts, joint) => parts.filter(Boolean).flatMap((part) => [joint, part]).slice(1);
const small = (...parts) => parts.some(Boolean) && element("small", {}, joined(parts, " · "));
const lead = (...words) => element("p", { className: "lead" }, words);
const anchor = (href, ...words) => element("a", { href }, words);
const heading = (words) => element("h1", { tabIndex: -1, dir: "auto" }, words);
const view = (article, aside = []) =>
  element("div", { className: "view" }, element("article", {}, article), element("aside", {}, aside));

const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const day = (date) => (isNaN(new Date(date)) ? date : DAYS.format(new Date(date)).replaceAll(" ", "\u00a0"));
const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);
const isOverdue = (task) => Boolean(task.due) && task.due < today();

function dot(node) {
  const made = element("span", { className: node.page ? "dot" : "dot ring" });
  made.style.color = kindColour(node.kind);
  return made;
}

const nameLink = (node) => (isPhrase(node) ? node.name : anchor(addressOf(node), node.name));
const pageLink = (node) => anchor(addressOf(node), dot(node), node.name);
const noteLink = (note, words) => (note.file ? anchor(fileAddress(note.file), words) : words);
const placeLink = (place, words) => (placeAddress(place) ? anchor(placeAddress(place), words) : words);
const cited = (note) => note && noteLink(note, [note.title !== note.date && note.title, day(note.date)].filter(Boolean).join(", ") || note.file);

/** Rows are made only when shown, as a list may have thousands. */
function list(items, rowOf, className = "", first = 10) {
  const rows = element("ul", { className });
  const more = element("button", { type: "button", className: "more" });
  function extend(count) {
    const shown = rows.children.length;
    rows.append(...items.slice(shown, shown + count).map((item) => element("li", {}, rowOf(item))));
    more.textContent = `Show more (${(items.length - rows.children.length).toLocaleString("en")})`;
    more.hidden = rows.children.length === items.length;
    return rows.children[shown];
  }
  more.addEventListener("click", () => Object.assign(extend(200), { tabIndex: -1 }).focus());
  extend(first);
  return [rows, more];
}

function section(title, items, ...shown) {
  return items.length > 0 && element("section", {}, element("h2", {}, title), list(items, ...shown));
}

const paragraph = (...words) => element("p", { className: "words", dir: "auto" }, words);

/** A line's words, with what no longer holds struck out. `between` gives the words from one place to another. */
function struck({ text, replaced }, between) {
  const outdated = (replaced?.words ?? []).map((words) => [text.indexOf(words), words.length]);
  const pieces = [];
  let at = 0;
  for (const [start, length] of outdated.sort(([a], [b]) => a - b)) {
    if (start >= at) pieces.push(between(at, start), element("s", {}, between(start, (at = start + length))));
  }
  return paragraph(pieces, between(at, text.length));
}

function linkedBetween(parts, start, end) {
  let at = 0;
  return parts.map((part) => {
    const [whole, target] = [part].flat();
    const words = whole.slice(Math.max(0, start - at), Math.max(0, end - at));
    at += whole.length;
    return words && target !== undefined ? anchor(nodes[target] ? addressOf(nodes[target]) : target, words) : words;
  });
}

const replacement = ({ replaced }) => replaced && `${replaced.whole ? "Replaced" : "Partly replaced"} on ${day(replaced.date)}`;

function lineRow(line, ...details) {
  const mark = line.replaced && placeLink(line.replaced, replacement(line));
  const words = struck(line, (start, end) => linkedBetween(line.parts, start, end));
  const row = element("div", { className: "line" }, words, small(mark, ...details));
  row.dataset.address = lineAddress(line);
  return row;
}

/** One entry for each note, newest first. A sentence that stands on several pages is shown once. */
function timeline(title, lines, first, showsPages = false) {
  const meetings = new Map();
  for (const line of lines) {
    if (!meetings.has(line.note)) meetings.set(line.note, []);
    meetings.get(line.note).push(line);
  }
  const withPages = (own) => alike(own).map((same) => lineRow(same[0], ...same.map((l) => nameLink(l.node))));
  const entry = ([note, own]) => [
    element("time", { dateTime: note.date }, day(note.date)),
    element(
      "div",
      {},
      note.title && element("h3", { dir: "auto" }, note.title),
      showsPages ? withPages(own) : own.map((line) => lineRow(line)),
      note.file && small(noteLink(note, note.file)),
    ),
  ];
  return section(title, [...meetings], entry, "timeline", first);
}

/** Groups the copies of each sentence. A theme's copy may open with whom it is about. */
function alike(lines) {
  const groups = new Map();
  for (const line of lines) {
    const key = `${line.note?.date} ${line.text.replace(/^[^–]{1,60} – /, "")}`;
    groups.set(key, [...(groups.get(key) ?? []), line]);
  }
  return [...groups.values()];
}

function taskRow(task) {
  const late = isOverdue(task) && element("span", { className: "late" }, `Overdue since ${day(task.due)}`);
  const owners = task.owners.map((owner) => (nodes[owner] ? nameLink(nodes[owner]) : owner));
  const due = late || (task.due && `Due ${day(task.due)}`);
  const later = (words, said) =>
    said && small([noteLink(notes[said.note], `${words} ${day(notes[said.note].date)}`), `: ${said.text}`]);
  return [
    paragraph(task.text),
    small(owners.length && joined(owners, ", "), due, cited(task.note)),
    later("Changed on", task.moved),
    later("Perhaps done by", task.hint),
  ];
}

/** What is due soonest, or was due last, matters most. A task with no date counts from its note. */
function nearestFirst(some) {
  const distance = (task) => Math.abs(new Date(task.due || task.note.date) - new Date(today()));
  return some.map((task) => [distance(task), task]).sort(([a], [b]) => a - b).map(([, task]) => task);
}
