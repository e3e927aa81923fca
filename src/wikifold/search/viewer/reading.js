// The views that are read: the front page, the list of pages, the tasks, and one page.

const RELATED = [
  ["met", "Met", "Met"],
  ["causes", "Causes", "Caused by"],
  ["enables", "Enables", "Enabled by"],
  ["prevents", "Prevents", "Prevented by"],
];

const pagesOf = (kind) => pages.filter((page) => page.kind === kind);

function emptyView(title) {
  const why = data.narrowed
    ? "No page falls within this part of the wiki. Make it again with fewer limits."
    : data.shared
      ? "This wiki had no pages yet when this copy was made."
      : "This wiki has no pages yet. Commit a note to its inbox and approve the pages that it proposes, " +
        "then run “wikifold graph” again.";
  return view([heading(title), lead(why)]);
}

function homeView() {
  if (!pages.length) return emptyView(data.title);
  const lines = pages.flatMap((page) => page.timeline).sort(newestFirst);
  const sizes = [counted(pages.length, "page"), lines.length && `last entry on ${day(lines[0].note.date)}`];
  const busiest = (kind) => byWeight.filter((node) => node.page && node.kind === kind);
  return view(
    [
      heading(data.title),
      lead(joined(sizes, ", "), "."),
      section("Open tasks", tasks, taskRow, "tasks", 3),
      timeline("Latest", lines, 5, true),
    ],
    kinds.map((kind) => section(kindName(kind, true), busiest(kind), pageLink, "", 6)),
  );
}

function pagesView() {
  if (!pages.length) return emptyView("Pages");
  const listed = (kind) => section(kindName(kind, true), pagesOf(kind).sort(byName), pageLink, "names", 60);
  return view([heading("Pages"), kinds.map(listed)]);
}

function tasksView() {
  const groups = [
    ["Overdue", tasks.filter(isOverdue)],
    ["Coming up", tasks.filter((task) => task.due && !isOverdue(task))],
    ["No date", tasks.filter((task) => !task.due)],
  ];
  return view([
    heading("Open tasks"),
    lead(tasks.length ? `${counted(tasks.length, "task")}, as of ${day(data.made)}.` : "No task is open."),
    groups.map(([title, some]) => section(title, some, taskRow, "tasks", 30)),
  ]);
}

const missingView = () =>
  view([heading("No such page"), lead("It may have been renamed or left out of this copy. Try the search.")]);

/** `wanted` is the row of a line that must be in sight. */
function pageView(node, wanted) {
  const all = wanted ? Infinity : undefined;
  const number = nodes.indexOf(node);
  const own = tasks.filter((task) => task.owners.includes(number) || task.pages.includes(number));
  const kind = small([dot(node), kindName(node.kind, false)], !node.page && "has no page yet");
  const withSource = (line) => lineRow(line, cited(line.note));
  const now = [
    section("What changed", changesOf(node), changeRow, "rows", 3),
    section("Open tasks", own, taskRow, "tasks", 4),
  ].filter(Boolean);
  return view(
    [
      element("div", { className: "kind" }, kind),
      heading(node.name),
      standing(node),
      node.aliases.length > 0 && small(`Also known as ${node.aliases.join(", ")}`),
      now.length > 0 && element("div", { className: "now" }, now),
      node.about.map(([title, lines]) => section(title || "About", lines, withSource, "rows", all ?? 30)),
      timeline("Timeline", node.timeline, all ?? 20),
      node.page && !linesOf(node).length && lead("Nothing is written on this page yet."),
      element("footer", {}, small(anchor(`#/map/${encodeURI(node.id)}`, "Show on the map"), fileLink(node))),
    ],
    [staff(node), backlinks(node), related(node)],
  );
}

/** What holds now where a line of this page was replaced or replaces another, newest first. */
function changesOf(node) {
  const outdated = node.timeline.flatMap((line) => [line, ...(line.replaces ?? [])]).filter((line) => line.replaced);
  const moves = node.timeline.filter((line) => node.edges.some((e) => e.from === node && e.change === line.row));
  const changes = [
    ...outdated.map(({ replaced, successor }) => ({ ...replaced, line: successor })),
    ...moves.map((line) => ({ now: line.text, date: line.note.date, line })),
  ];
  const standing = changes.filter(({ now, line }) => !line?.replaced?.words.some((words) => words.includes(now)));
  const isFirst = (change, at) => standing.findIndex(({ now }) => change.now.includes(now)) === at;
  return standing.filter(isFirst).sort((a, b) => b.date.localeCompare(a.date));
}

function changeRow({ now, was, date, line }) {
  return [paragraph(now), small(line ? anchor(lineAddress(line), day(date)) : day(date), was && `Before: ${was}`)];
}

const fileLink = (node) => node.page && anchor(fileAddress(node.page), "Open the Markdown file");

/** Where someone works now, and then where they used to. */
function standing(node) {
  const jobs = node.edges.filter((edge) => edge.relation === "works-at" && edge.from === node);
  const said = (edge) => [edge.role && `${edge.role} at `, nameLink(edge.to)];
  const [now, before] = [false, true].map((former) => jobs.filter((job) => Boolean(job.former) === former));
  const sentences = [
    now.length && [!now[0].role && "Works at ", joined(now.map(said), ", "), "."],
    before.length && ["Formerly ", !before[0].role && "at ", joined(before.map(said), ", "), "."],
  ];
  return jobs.length > 0 && lead(joined(sentences, " "));
}

function staff(node) {
  const jobs = node.edges.filter((edge) => edge.relation === "works-at" && edge.to === node);
  const row = (job) => [pageLink(job.from), small(job.role)];
  const unpaged = ([name, role, note]) => [dot({ kind: "people" }), name, small(role, cited(notes[note]))];
  const people = section("People", jobs.filter((job) => !job.former), row);
  if (people && data.shared) people.append(element("small", {}, "Only people who have a page are listed."));
  return [
    people,
    section("People without a page", node.unpaged ?? [], unpaged),
    section("Formerly here", jobs.filter((job) => job.former), row),
  ];
}

function backlinks(node) {
  const byPage = new Map();
  for (const line of node.backlinks.sort(newestFirst)) {
    byPage.set(line.node, [...(byPage.get(line.node) ?? []), line]);
  }
  const row = ([other, lines]) => [
    anchor(lineAddress(lines[0]), dot(other), other.name),
    small(counted(lines.length, "mention"), lines[0].note?.date && day(lines[0].note.date)),
  ];
  return section("Mentioned on", [...byPage], row);
}

function related(node) {
  const row = (edge) => {
    const other = otherEnd(edge, node);
    return [
      isPhrase(other) ? `“${other.name}”` : pageLink(other),
      small(edge.notes > 1 && counted(edge.notes, "note"), cited(notes[edge.note])),
    ];
  };
  const titled = new Map(RELATED.flatMap(([, ...titles]) => titles.map((title) => [title, []])));
  for (const edge of node.edges) {
    if (["works-at", "mentions"].includes(edge.relation)) continue;
    const titles = RELATED.find(([relation]) => relation === edge.relation) ?? ["", `${edge.relation} →`, `← ${edge.relation}`];
    const title = titles[edge.from === node ? 1 : 2];
    titled.set(title, [...(titled.get(title) ?? []), edge]);
  }
  return [...titled].map(([title, some]) => section(title, some, row, "", 6));
}
