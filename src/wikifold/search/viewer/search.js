// Search over every name, line and note title.

// Letters that Unicode does not take apart into a plain one and an accent.
const SPELLED = { ø: "o", æ: "ae", œ: "oe", ß: "ss", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ħ: "h", ς: "σ" };
const SPELLED_LETTER = new RegExp(`[${Object.keys(SPELLED).join("")}]`, "g");
const UNSPACED = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Hangul}";
const GAP_IN_A_NAME = new RegExp(`([${UNSPACED}])[\\s・]+(?=[${UNSPACED}])`, "gu");

/** Without case, accents, width, quotation marks and the gaps in a name such as 佐藤 花子. */
function folded(text) {
  const bare = text.replace(/['"`´‘’ʼ“”„«»]/g, "");
  if (/^[ -~]*$/.test(bare)) return bare.toLowerCase();
  return bare
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(SPELLED_LETTER, (letter) => SPELLED[letter])
    .replace(/[‐-―−]/g, "-")
    .replace(GAP_IN_A_NAME, "$1")
    .normalize("NFC");
}

const wordsOf = (query) => query.split(/\s+/).map((word) => folded(word).replace(/[?!,.]+$/, "")).filter(Boolean);

/** Pages by name, then lines: those that still hold first, and among them the newest. */
function matches(words) {
  const holds = (text) => words.every((word) => text.includes(word));
  for (const node of byWeight) {
    node.names ??= folded([node.name, ...node.aliases].join(" | "));
    node.staff ??= folded((node.unpaged ?? []).map(([name]) => name).join(" | "));
  }
  const opens = (node) => node.names.startsWith(words[0]) + (folded(node.name) === words.join(" "));
  const named = byWeight.filter((node) => holds(node.names)).sort((a, b) => opens(b) - opens(a));
  const employers = byWeight.filter((node) => !holds(node.names) && holds(node.staff));
  const lines = pages.flatMap(linesOf).filter((line) => {
    line.words ??= folded(`${line.text} | ${line.note?.title ?? ""}`);
    return words.some((word) => line.words.includes(word)) && holds(`${line.words} | ${line.node.names}`);
  });
  lines.sort((a, b) => Boolean(a.replaced) - Boolean(b.replaced) || newestFirst(a, b));
  return [...[...named, ...employers].map((node) => ({ node })), ...alike(lines).map(([line]) => line)];
}

function highlighted(text, words) {
  const isHit = (piece) => words.some((word) => folded(piece).includes(word));
  const pieces = text.split(new RegExp(`((?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}'’])+)`, "u"));
  return pieces.map((piece, at) => (at % 2 && isHit(piece) ? element("mark", {}, piece) : piece));
}

function searchView(query) {
  const words = wordsOf(query);
  const found = words.length ? matches(words) : [];
  const row = ({ node, ...line }) => {
    const name = [dot(node), highlighted(node.name, words)];
    if (!line.parts) return anchor(addressOf(node), name, small(kindName(node.kind, false), ...node.aliases));
    const { title = "", date } = line.note ?? {};
    const text = struck(line, (start, end) => highlighted(line.text.slice(start, end), words));
    const details = small(replacement(line), date && day(date), title && highlighted(title, words));
    return anchor(lineAddress({ node, ...line }), name, text, details);
  };
  return view([
    heading(found.length ? counted(found.length, "result") : "Nothing found"),
    !found.length && lead("Every word must be in one name, line or note title. Try fewer or shorter words."),
    list(found, row, "results", 30),
  ]);
}
