// Which view the address names, and the keys. Each view has an address, so links and Back work.

const main = document.querySelector("main");
const searchBox = document.getElementById("search");
const SEARCH = "#/search/";
const VIEWS = new Map([["", homeView], ["/", homeView], ["/pages", pagesView]]);
/** For each step of the browser's history, its view and where the reader was in it. */
const visits = new Map();
let visit = {};

function decoded(hash) {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return hash.slice(1);
  }
}

const isSearch = () => location.hash.startsWith(SEARCH);
const isMap = () => /^#\/map(\/|$)/.test(location.hash);
const query = () => (isSearch() ? decoded(location.hash).slice(SEARCH.length - 1) : "");

function viewAt(address) {
  if (isSearch()) return searchView(query());
  if (isMap()) return mapView(nodeWithId.get(address.slice("/map/".length)));
  if (/^\/tasks(\/|$)/.test(address)) return tasksView(nodeWithId.get(address.slice("/tasks/".length)));
  if (VIEWS.has(address)) return VIEWS.get(address)();
  const [, id, row] = nodeWithId.has(address) ? ["", address] : (address.match(/^(.*):(\d+)$/s) ?? []);
  return nodeWithId.has(id) ? pageView(nodeWithId.get(id), row) : missingView();
}

function show() {
  Object.assign(visit, { scroll: scrollY, focused: document.activeElement });
  if (!history.state) history.replaceState(Math.random(), "");
  const earlier = visits.get(history.state);
  const isBack = earlier?.hash === location.hash && !isMap();
  visit = isBack ? earlier : { hash: location.hash, view: viewAt(decoded(location.hash)) };
  visits.set(history.state, visit);
  main.replaceChildren(visit.view);
  const title = main.querySelector("h1").textContent;
  document.title = title === data.title ? title : `${title} · ${data.title}`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = location.hash.startsWith(link.hash) ? "page" : null;
  }
  scrollTo(0, visit.scroll ?? 0);
  return isBack;
}

function follow() {
  const isBack = show();
  searchBox.value = query();
  const address = decoded(location.hash);
  const line = [...main.querySelectorAll(".line")].findLast((row) => decoded(row.dataset.address) === address);
  if (line && !isBack) {
    line.classList.add("wanted");
    line.tabIndex = -1;
    line.scrollIntoView({ block: "center" });
  }
  const focus = isBack && main.contains(visit.focused) ? visit.focused : (line ?? main.querySelector("h1"));
  if (visits.size > 1) focus.focus({ preventScroll: true });
}

/** One search is one step of the history, however many keys it took. */
function search() {
  const hash = searchBox.value.trim() ? SEARCH + encodeURIComponent(searchBox.value) : "#/";
  if (isSearch()) history.replaceState(history.state, "", hash);
  else if (hash !== "#/") history.pushState(null, "", hash);
  show();
  document.getElementById("announcer").textContent = main.querySelector("h1").textContent;
}

const results = () => [...main.querySelectorAll(".results a")];

/** Gives whether the key meant something here. Every other key is left to the browser. */
function onKey({ key, target }) {
  const stops = [searchBox, ...results()];
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (key === "/" && target !== searchBox) {
    searchBox.focus();
    searchBox.select();
  } else if (key === "Escape" && isSearch()) {
    if (visits.size > 1) history.back();
    else location.hash = "#/";
  } else if (step && stops.includes(target) && stops[stops.indexOf(target) + step]) {
    stops[stops.indexOf(target) + step].focus();
  } else return false;
  return true;
}

history.scrollRestoration = "manual";
document.getElementById("home").textContent = data.title;
Object.assign(document.getElementById("narrowed"), { textContent: data.narrowed, hidden: !data.narrowed });
searchBox.addEventListener("input", search);
searchBox.form.addEventListener("submit", (event) => {
  event.preventDefault();
  // On a phone, the key that says Search should only put the keyboard away.
  if (matchMedia("(pointer: coarse)").matches) searchBox.blur();
  else results()[0]?.click();
});
addEventListener("keydown", (event) => {
  if (!(event.isComposing || event.ctrlKey || event.metaKey || event.altKey) && onKey(event)) event.preventDefault();
});
addEventListener("hashchange", follow);
follow();
