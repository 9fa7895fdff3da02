// Fills the panels round the grid: source, variables, output and the error.

const ending = run.steps.at(-1);
const lineKey = (source, number) => `${source}:${number}`;

function ownLines({ source, lines }) {
  if (!lines) return [];
  return Array.from({ length: lines[1] - lines[0] + 1 }, (_, n) => lineKey(source, lines[0] + n));
}

const causingLines = (step) => (step.causes ?? []).map((number) => lineKey(0, number));

// For each line, where its steps are in `run.steps`.
const runsOfLine = new Map();
run.steps.forEach((step, place) => {
  for (const key of new Set([...ownLines(step), ...causingLines(step)])) {
    if (!runsOfLine.has(key)) runsOfLine.set(key, []);
    runsOfLine.get(key).push(place);
  }
});

// How many steps each line has in the whole run, of which the page may have only some.
const countOfLine = new Map(run.facts.counts.map(([source, number, count]) => [lineKey(source, number), count]));

function highlightedLines(tokens) {
  const lines = [element("code")];
  for (const [kind, text] of tokens) {
    text.split("\n").forEach((piece, number) => {
      if (number) lines.push(element("code"));
      lines.at(-1).append(kind ? element("span", kind, piece) : piece);
    });
  }
  if (!lines.at(-1).textContent) lines.pop();
  return lines;
}

const sourcePanel = {
  lines: new Map(),
  marked: [],

  build(jump) {
    run.sources.forEach(({ name, tokens }, source) => {
      if (source) byId("source").append(element("h2", "", name));
      highlightedLines(tokens).forEach((code, number) => {
        const key = lineKey(source, number + 1);
        const line = byId("source").appendChild(element("div", "line"));
        const indent = code.textContent.match(/^\s*/)[0].replaceAll("\t", "    ").length;
        line.style.setProperty("--indent", `${indent}ch`);
        line.append(element("span", "gutter", number + 1), code);
        this.lines.set(key, line);
        const kept = runsOfLine.get(key)?.filter((place) => !run.steps[place].ending).length ?? 0;
        if (countOfLine.has(key)) {
          const count = countOfLine.get(key);
          const badge = line.appendChild(element(kept ? "button" : "span", "runs", `×${numeral(count)}`));
          badge.title = counted(count, "step") + (kept < count ? `, of which the page has ${numeral(kept)}` : "");
        }
        if (!runsOfLine.has(key)) return;
        line.classList.add("stepping");
        line.title = "Go to this line's next run; with Shift, to its previous one";
        line.onclick = (event) => jump(key, event.shiftKey ? -1 : 1);
      });
    });
  },

  mark(step) {
    for (const line of this.marked) line.classList.remove("current", "failing", "cause");
    const find = (keys) => keys.flatMap((key) => this.lines.get(key) ?? []);
    const [own, causes] = [find(ownLines(step)), find(causingLines(step))];
    for (const line of causes) line.classList.add("cause");
    for (const line of own) line.classList.add(step.error ? "failing" : "current");
    this.marked = [...own, ...causes];
    if (own.length) this.reveal(own[0]);
  },

  // Not `scrollIntoView`, which would also scroll a page that this one is embedded in.
  reveal({ offsetTop, offsetHeight }) {
    const panel = byId("source");
    const spare = clamp((panel.clientHeight - offsetHeight) / 2, 0, 30);
    const lowest = offsetTop + offsetHeight + spare - panel.clientHeight;
    panel.scrollTop = Math.min(Math.max(panel.scrollTop, lowest), offsetTop - spare);
  },
};

// On a small screen a value longer than this comes after the others, and is cut until it is tapped.
const SHORT_VALUE = 16;

function showVariables(step, previous) {
  const old = new Map(previous?.variables ?? []);
  const entries = (step.variables ?? []).map(([name, value]) => {
    const entry = element("div", previous && old.get(name) !== value ? "fresh" : "");
    entry.classList.toggle("long", value.length > SHORT_VALUE);
    entry.append(element("dt", "", name), element("dd", "", value));
    return entry;
  });
  byId("variables").replaceChildren(...entries);
  byId("function").textContent = step.function ? `in ${step.function}` : "";
}

// The output is kept in blocks of whole lines, so that a step touches only the last of them.
const BLOCK_CHARACTERS = 400;

const outputPanel = {
  characters: [...run.facts.output], // Python counts these, and not UTF-16's units
  starts: [0], // of each block
  printed: 0,

  build() {
    this.characters.forEach((character, at) => {
      if (character === "\n" && at - this.starts.at(-1) >= BLOCK_CHARACTERS) this.starts.push(at + 1);
    });
  },

  show({ printed }) {
    if (printed === this.printed) return;
    const { children } = byId("output");
    const count = this.starts.findLastIndex((start) => start < printed) + 1;
    while (children.length > count) children[children.length - 1].remove();
    for (let number = Math.max(children.length - 1, 0); number < count; number++) {
      const block = children[number] ?? byId("output").appendChild(element("div"));
      block.textContent = this.characters.slice(this.starts[number], Math.min(this.starts[number + 1] ?? printed, printed)).join("");
    }
    if (run.facts.outputIsCut && printed === this.characters.length) byId("output").lastChild.append("\n… (the page leaves out the rest)");
    byId("output").scrollTop = byId("output").scrollHeight;
    this.printed = printed;
  },
};

function showError(step) {
  byId("error").hidden = !step.error;
  byId("error").textContent = step.error ?? "";
}

function showSummary() {
  const { total, selected, capped } = run.facts;
  const kept = run.steps.length - 1;
  const steps = kept === total ? counted(total, "step") : `${numeral(kept)} of ${counted(total, "step")}`;
  const end = { finished: "", failed: ", then an error", interrupted: ", then stopped" }[ending.ending];
  byId("outcome").textContent = steps + end;
  byId("outcome").classList.toggle("bad", Boolean(end));
  byId("notice").hidden = !capped;
  byId("notice").textContent =
    `This run is too long for one page, which has the first ${numeral(kept)} of ${counted(selected, "step")} ` +
    "and then the end. Pick others with --steps, --lines or --every.";
}
