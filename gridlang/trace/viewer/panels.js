// The text round the grid: source, variables, output and captions.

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
        if (!runsOfLine.has(key)) return;
        line.classList.add("stepping");
        line.title = "Go to this line's next run; with Shift, to its previous one";
        line.append(element("button", "runs", `×${numeral(runsOfLine.get(key).length)}`));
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
    own[0]?.scrollIntoView({ block: "nearest" });
  },
};

function showVariables(step, previous) {
  const old = new Map(previous?.variables ?? []);
  const entries = (step.variables ?? []).map(([name, value]) => {
    const entry = element("div", previous && old.get(name) !== value ? "fresh" : "");
    entry.append(element("dt", "", name), element("dd", "", value));
    return entry;
  });
  byId("variables").replaceChildren(...entries);
  byId("function").textContent = step.function ? `in ${step.function}` : "";
}

const outputCharacters = [...run.facts.output]; // Python counts these, and not UTF-16's units

function showOutput(step) {
  const isCut = run.facts.outputIsCut && step.printed === outputCharacters.length;
  const panel = byId("output");
  const text = outputCharacters.slice(0, step.printed).join("");
  const shown = text + (isCut ? "\n… (the page leaves out the rest)" : "");
  if (panel.textContent === shown) return;
  panel.textContent = shown;
  panel.scrollTop = panel.scrollHeight;
}

function showCaptions(step, scene) {
  const { picture, before } = scene ?? {};
  const shape = ({ height, width }) => `${height} × ${width}`;
  const was = before && shape(before) !== shape(picture) ? `, was ${shape(before)}` : "";
  const [changed, region] = scene ? [total(scene.changed), total(scene.region)] : [0, 0];
  const ends = { finished: "the run has ended", failed: "when the run failed", interrupted: "when the run was stopped" };
  byId("name").textContent = picture?.name ?? "";
  byId("size").textContent = picture ? shape(picture) + was : "";
  byId("note").textContent = scene ? (ends[step.ending] ?? (step.note || (before ? "" : "new"))) : "";
  byId("changed").textContent = `${numeral(changed)} changed`;
  byId("region").textContent = `${numeral(region)} acted on`;
  byId("changed-key").hidden = !changed;
  byId("region-key").hidden = !region;
  byId("blank").hidden = Boolean(picture?.cells.length);
  byId("blank").textContent = picture ? "This grid has no cells."
    : step.omitted ? "The grid is too large for the page." : "The run made no grid.";
  byId("error").hidden = !step.error;
  byId("error").textContent = step.error ?? "";
  byId("pointed").textContent = "";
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
