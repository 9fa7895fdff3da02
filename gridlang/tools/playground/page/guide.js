// The help beside the editor: the tour, the phrases and the cheat sheet. guide.py makes their HTML
// from the manual, so none of it comes from a visitor.

import { element, made, setUsable } from "./dom.js";
import { attempt } from "./drafts.js";
import { PHRASES, TOUR } from "./settings.js";

const IS_HIDDEN = "gridlang:help-hidden";

export class Guide {
  #step = 0;

  // `open` and `run` take the name of a step or a phrase.
  constructor({ open, run }) {
    const go = (step) => TOUR[step] && open(TOUR[step].name);
    element("tour-back").onclick = () => go(this.#step - 1);
    element("tour-next").onclick = () => go(this.#step + 1);
    element("tour-open").onclick = () => (go(this.#step), element("tour-next").focus());
    element("search").oninput = ({ target }) => listPhrases(target.value, run);
    for (const tab of tabs()) tab.onclick = () => showTab(tab);
    element("help").onclick = () => setShown(element("guide").hidden, true);
    listPhrases("", run);
    setShown(!attempt(() => localStorage.getItem(IS_HIDDEN)));
  }

  // The tour follows what is opened, so a step stays on show while its program is edited.
  follow(choice) {
    const step = TOUR.findIndex(({ name }) => name === choice);
    this.#step = step < 0 ? this.#step : step;
    element("tour-text").innerHTML = TOUR[this.#step].html;
    element("tour-place").textContent = `Step ${this.#step + 1} of ${TOUR.length}`;
    element("tour-text").hidden = element("tour-place").hidden = step < 0;
    element("tour-back").hidden = element("tour-next").hidden = step < 0;
    element("tour-open").hidden = step >= 0;
    element("tour-open").textContent = this.#step ? `Go on with the tour, at step ${this.#step + 1}` : "Take the tour";
    element("tour-end").hidden = step < TOUR.length - 1;
    setUsable("tour-back", step > 0);
    setUsable("tour-next", step < TOUR.length - 1);
  }
}

const tabs = () => element("tabs").querySelectorAll("button");

function showTab(chosen) {
  for (const tab of tabs()) {
    tab.setAttribute("aria-pressed", tab === chosen);
    element(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

function setShown(isShown, isAsked = false) {
  element("guide").hidden = !isShown;
  element("help").setAttribute("aria-expanded", isShown);
  if (!isAsked) return;
  attempt(() => localStorage.setItem(IS_HIDDEN, isShown ? "" : "yes"));
  if (isShown) element("guide").scrollIntoView({ block: "nearest" });
}

// Those that have every word: first by their name, then by their usage, then by their text.
function matching(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (text) => words.every((word) => text.toLowerCase().includes(word));
  const ways = [
    ({ names }) => names.some((name) => name.toLowerCase().startsWith(words.join(" "))),
    ({ usage }) => has(usage),
    ({ usage, html }) => has(`${usage} ${html.replace(/<[^>]*>/g, "")}`),
  ];
  return [...new Set(ways.flatMap((way) => PHRASES.filter(way)))];
}

function listPhrases(query, run) {
  const found = matching(query);
  const items = found.flatMap((phrase, n) => {
    const startsSection = !query.trim() && phrase.section !== found[n - 1]?.section;
    const item = made(
      "details",
      { open: Boolean(query.trim()) && n === 0 },
      made("summary", {}, made("code", {}, phrase.usage)),
      made("div", { innerHTML: phrase.html }),
    );
    if (phrase.program) {
      const label = [made("code", {}, phrase.example), made("b", {}, "▶ Run")];
      item.append(made("button", { className: "example", onclick: () => run(phrase.name) }, ...label));
    }
    return startsSection ? [made("h3", {}, phrase.section), item] : [item];
  });
  element("phrase-list").replaceChildren(...(found.length ? items : [made("p", {}, "No phrase has these words.")]));
}
