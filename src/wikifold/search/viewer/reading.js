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
      section("Open tasks", nearestFirst(tasks), taskRow, "tasks", 3),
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

/** With `owner`, only what that page owes. */
function tasksView(owner) {
  const owedBy = new Map();
  for (const task of tasks) {
    for (const node of task.owners.map((number) => nodes[number]).filter(Boolean)) {
      owedBy.set(node, [...(owedBy.get(node) ?? []), task]);
    }
  }
  const shown = nearestFirst(owner ? (owedBy.get(owner) ?? []) : tasks);
  const groups = [
    ["Coming up", shown.filter((task) => task.due && !isOverdue(task))],
    ["Overdue", shown.filter(isOverdue)],
    ["No date", shown.filter((task) => !task.due)],
  ];
  const ownerRow = ([node, own]) => anchor(`#/tasks/${encodeURI(node.id)}`, dot(node), `${node.name} (${own.length})`);
  return view(
    [
      heading(owner ? `Open tasks of ${owner.name}` : "Open tasks"),
      lead(shown.length ? `${counted(shown.length, "task")}, as of ${day(data.made)}.` : "No task is open."),
      data.shared && small("Only tasks that stand on a page are in this copy."),
      groups.map(([title, some]) => section(title, some, taskRow, "tasks", 30)),
    ],
    section("By owner", [...owedBy].sort(([, a], [, b]) => b.length - a.length), ownerRow, "", 12),
  );
}

const missingView = () =>
  view([heading("No such page"), lead("It may have been renamed or left out of this copy. Try the search.")]);

/** `wanted` is the row of a line that must be in sight. */
function pageView(node, wanted) {
  const all = wanted ? Infinity : undefined;
  const kind = small([dot(node), kindName(node.kind, false)], !node.page && "has no page yet");
  const withSource = (line) => lineRow(line, cited(line.note));
  const now = [section("Decisions and changes", node.now, standingRow, "rows", 3), ...openTasks(node)].filter(Boolean);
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

function standingRow(now) {
  return [paragraph(now.text), small(placeLink(now, day(now.date)), now.before && `Before: ${now.before}`)];
}

/** Both ways. An organisation owes what its people owe. */
function openTasks(node) {
  const employed = node.edges.filter((edge) => edge.relation === "works-at" && edge.to === node && !edge.former && !edge.joining);
  const side = new Set([node, ...employed.map((edge) => edge.from)]);
  const owes = (task) => task.owners.some((owner) => side.has(nodes[owner]));
  const concerns = (task) => !owes(task) && task.pages.some((page) => side.has(nodes[page]));
  const isParty = ["people", "entities"].includes(node.kind);
  return [
    section("Owes", nearestFirst(tasks.filter(owes)), taskRow, "tasks", 3),
    section(isParty ? "Owed by others" : "Open tasks", nearestFirst(tasks.filter(concerns)), taskRow, "tasks", 3),
  ];
}

const fileLink = (node) => node.page && anchor(fileAddress(node.page), "Open the Markdown file");

/** Where someone works now, and then where they used to. */
function standing(node) {
  const jobs = node.edges.filter((edge) => edge.relation === "works-at" && edge.from === node);
  const said = (edge) => [edge.role && `${edge.role} at `, nameLink(edge.to), edge.leaving && ", but leaving"];
  const now = jobs.filter((job) => !job.former && !job.joining);
  const [next, before] = ["joining", "former"].map((state) => jobs.filter((job) => job[state]));
  const sentences = [
    now.length && [!now[0].role && "Works at ", joined(now.map(said), ", "), "."],
    next.length && ["Joining ", joined(next.map((job) => nameLink(job.to)), ", "), "."],
    before.length && ["Formerly ", !before[0].role && "at ", joined(before.map(said), ", "), "."],
  ];
  return jobs.length > 0 && lead(joined(sentences, " "));
}

function staff(node) {
  const jobs = node.edges.filter((edge) => edge.relation === "works-at" && edge.to === node);
  const row = (job) => [pageLink(job.from), small(job.role, job.leaving && "leaving", job.joining && "joining")];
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
